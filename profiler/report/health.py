"""The pruning rate beside the signs of harm, the net saving, and the trial."""

from collections.abc import Sequence
from datetime import date

from rich.text import Text

from profiler.health.days import Day
from profiler.health.trial import Comparison, Trial
from profiler.report.charts import AXIS_WIDTH, columns, with_axis
from profiler.report.columns import Column, name_column
from profiler.report.words import UNKNOWN, amount, counted, literal, money, percent
from termprune.log.savings import NetSaving

LEGEND_WIDTH = 14
WIDEST_DAY = 15
WIDEST_MONEY = 7


def health_chart(days: Sequence[Day], width: int, height: int) -> Text:
    """Draws each day's rate above that day's signs of harm. Before any pruning, it draws the possible rate."""
    if not days:
        return literal("No terminal calls yet.", "muted")
    room = max(3, width - LEGEND_WIDTH - AXIS_WIDTH)
    days = days[-(room // 3) :]
    step = min(WIDEST_DAY, room // len(days))

    def counts(name: str, values: Sequence[int], tone: str) -> Text:
        cells = (
            literal(_fitting(value, step - 1).center(step - 1) + " ", tone if value else "muted") for value in values
        )
        return Text.assemble(name.ljust(LEGEND_WIDTH + AXIS_WIDTH), *cells)

    pruning = any(day.saved for day in days)
    rates = [day.rate if pruning else day.possible_rate for day in days]
    table = [
        counts("Rate, %", [round(100 * rate) for rate in rates], "accent"),
        counts("Fetched back", [day.fetches for day in days], "warn"),
        counts("Re-run at once", [day.reruns for day in days], "warn"),
        counts("Tasks failed", [day.failures for day in days], "bad"),
        counts("Tasks done", [day.successes for day in days], "good"),
    ]
    if any(day.shrunk_fetches for day in days):
        table.insert(2, counts("Old result fetched", [day.shrunk_fetches for day in days], "warn"))
    if step > WIDEST_MONEY and any(day.saved_usd for day in days):
        saved = (
            literal(money(day.saved_usd).center(step - 1) + " ", "good" if day.saved_usd > 0 else "muted")
            for day in days
        )
        table.insert(1, Text.assemble("Saved".ljust(LEGEND_WIDTH + AXIS_WIDTH), *saved))
    top = min(1.0, max(0.1, *rates))
    heights = [rate if part < step - 1 else 0 for rate in rates for part in range(step)]
    plot = with_axis(columns(heights, top, max(2, height - len(table) - 1), {}, "chart"), percent(top))
    legends = ["Pruning rate" if pruning else "Possible rate", *[""] * (len(plot) - 1)]
    dates = [date.fromisoformat(day.day) for day in days]
    ruler = "".join(when.strftime("%b %d" if step > 7 else "%d").center(step - 1) + " " for when in dates)
    return Text("\n", no_wrap=True).join(
        [
            *(Text(legend.ljust(LEGEND_WIDTH)) + line for legend, line in zip(legends, plot, strict=True)),
            literal(dates[0].strftime("From %b %Y").ljust(LEGEND_WIDTH + AXIS_WIDTH) + ruler, "muted"),
            *table,
        ]
    )


def _fitting(count: int, width: int) -> str:
    return "·" if not count else str(count) if len(str(count)) <= width else "+" * width


def net_saving_line(saving: NetSaving) -> Text:
    if not (saving.saved or saving.fetched or saving.spent):
        return literal("Nothing has been pruned yet, so nothing has been saved.", "muted")
    summariser = f" − {amount(saving.spent)} summariser" if saving.spent else ""
    return Text.assemble(
        ("Net saving", "bold"),
        ("" if saving.net_usd is None else f" {money(saving.net_usd)}", "good" if saving.net >= 0 else "bad"),
        f": {amount(saving.saved)} tokens pruned − {amount(saving.fetched)} fetched − {amount(saving.rerun)} re-run",
        f"{summariser} = ",
        (amount(saving.net), "good" if saving.net >= 0 else "bad"),
    )


def trial_title(trial: Trial) -> str:
    return f"Trial: {counted(trial.pruned_sessions, 'session')} pruned, {trial.held_out_sessions:,} held out"


def _measure(row: Comparison, value: float | None, sign: bool = False) -> str:
    if value is None:
        return UNKNOWN
    plain = amount if abs(value) >= 100 else "{:.1f}".format
    text = percent(value) if row.measure == "success" else money(value) if row.measure == "bill" else plain(value)
    return f"+{text}" if sign and value > 0 else text


def _interval(row: Comparison) -> str:
    return UNKNOWN if row.low is None else f"{_measure(row, row.low, True)} to {_measure(row, row.high, True)}"


TRIAL_COLUMNS: list[Column[Comparison]] = [
    name_column("Per session", 12, lambda row: row.measure),
    Column("Pruned", 7, lambda row: _measure(row, row.pruned), field="pruned"),
    Column("Held out", 8, lambda row: _measure(row, row.held_out), field="held_out"),
    Column("Difference", 10, lambda row: _measure(row, row.difference, True), 1, field="difference"),
    Column("95% interval", 18, _interval, field="low"),
    Column("Verdict", 20, lambda row: literal(row.verdict, "accent" if "when" in row.verdict else "muted")),
]
