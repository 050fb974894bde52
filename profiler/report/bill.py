"""How the headline figures, the bill and the advice are shown."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from rich.text import Text

from profiler.report.charts import AXIS_WIDTH, columns, span_labels, with_axis
from profiler.report.columns import Column, bar_column, name_column, number_column
from profiler.report.words import UNKNOWN, amount, counted, literal, money, percent
from profiler.usage.summary import Advice, Summary
from termprune.log.bills import Bill, BillGroup, Part
from termprune.log.totals import share

BILL_TITLE, ADVICE_TITLE = "Where the money goes", "What to change, best first"
WIDEST_DAY = 6


class Headline(NamedTuple):
    figure: str
    name: str
    detail: str
    tone: str


def headlines(summary: Summary) -> list[Headline]:
    """Gives savings in dollars where the bill is known, and else in tokens."""
    sums, bill, billed = summary.totals, summary.bill, summary.sessions - summary.unbilled_sessions

    def saving(name: str, tokens: int, dollars: float | None, tone: str) -> Headline:
        if dollars is None:
            return Headline(amount(tokens), name, "tokens", tone)
        return Headline(money(dollars), name, f"{amount(tokens)} tokens", tone)

    cost = Headline(money(bill.cost), "list price", f"of {counted(billed, 'session')}", "accent")
    return [
        *([] if bill.cost is None else [cost]),
        Headline(amount(sums.tokens), "tokens, est.", f"from {counted(sums.calls, 'call')}", "accent"),
        saving("saved", sums.saved, sums.saved_usd, "good"),
        saving("prunable", sums.prunable, sums.prunable_usd, "warn"),
    ]


def gaps_in(summary: Summary) -> str:
    """Says what the dollars leave out."""
    bill, sums = summary.bill, summary.totals
    gaps = []
    if sums.calls and not bill.requests:
        gaps.append("No bill yet: `termprune import` reads the usage in your agents' histories.")
    elif summary.unbilled_sessions:
        gaps.append(f"Dollars leave out {counted(summary.unbilled_sessions, 'session')} with no usage reported.")
    if bill.unpriced_models:
        gaps.append(f"No price for {', '.join(bill.unpriced_models)}: see `prices` in config.yaml.")
    return " ".join(gaps)


def shown_parts(bill: Bill) -> list[Part]:
    return [part for part in bill.parts if part.cost >= (bill.cost or 0) / 10_000]


def part_columns(bill: Bill) -> list[Column[Part]]:
    return [
        Column("Part", 20, lambda part: part.name.capitalize(), numeric=False),
        number_column("Cost", "cost", 0, money, "accent"),
        Column("Share", 5, lambda part: percent(share(part.cost, bill.cost)), field="cost"),
        bar_column(bill.parts, lambda part: part.cost),
        name_column("What it is", 28, lambda part: literal(part.meaning, "muted")),
    ]


def advice_columns(bill: Bill) -> list[Column[Advice]]:
    def saving(advice: Advice) -> Text:
        text = f"{amount(advice.saved_tokens)} tokens" if advice.saved_usd is None else money(advice.saved_usd)
        return literal(text, "good")

    return [
        name_column("Change", 30, lambda advice: advice.title),
        Column("Would save", 12, saving, field="saved_usd"),
        Column("Of bill", 7, lambda advice: percent(share(advice.saved_usd, bill.cost)), 1, field="saved_usd"),
    ]


def explained(advice: Advice) -> list[Text]:
    return [literal("How: ", "bold") + literal(advice.how), literal(f"Assumes: {advice.assumes}", "muted")]


def bill_columns(level: str, groups: Sequence[BillGroup]) -> list[Column[BillGroup]]:
    return [
        name_column(level.capitalize(), 24 if level == "model" else 10, lambda group: group.key or f"(no {level})"),
        number_column("Cost", "cost", 0, lambda cost: "no price" if cost is None else money(cost), "accent", 8),
        bar_column(groups, lambda group: group.cost or 0, 2),
        number_column("Requests", "requests", 3),
        number_column("Input tokens", "input", 1),
        number_column("From cache", "cache_read", 4),
        number_column("Output tokens", "output", 1),
    ]


def cost_chart(days: Sequence[BillGroup], width: int, height: int) -> Text:
    """Draws a column for each of the last days that fit, idle days included."""
    costs = {date.fromisoformat(day.key): day.cost for day in days if day.cost}
    if not costs:
        return literal(UNKNOWN, "muted")
    room, last = max(2, width - AXIS_WIDTH - 2), max(costs)
    count = min((last - min(costs)).days + 1, room // 2)
    shown = [last - timedelta(back) for back in reversed(range(count))]
    step = min(WIDEST_DAY, room // count)
    heights = [costs.get(day, 0) if part < step - 1 else 0 for day in shown for part in range(step)]
    top = f"${max(heights):.2f}" if max(heights) < 9.995 else f"${amount(max(heights))}"
    plot = with_axis(columns(heights, max(heights), max(2, height - 1), {}, "chart"), top)
    return Text("\n", no_wrap=True).join([*plot, span_labels(f"{shown[0]:%b %d}", f"{last:%b %d}", len(heights))])
