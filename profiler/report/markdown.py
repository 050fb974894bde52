"""The report for other people: figures and public names, with no project, session, path, argument or output."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from profiler.report.bill import ADVICE_TITLE, BILL_TITLE, shown_parts
from profiler.report.gather import Report
from profiler.report.public_names import public_command, public_model, public_tool
from profiler.report.words import amount, counted, money, percent, printable
from termprune.log.bills import BillGroup
from termprune.log.totals import Group, share

TABLES = ("model", "day", "tool", "command")
_CALLS = {"Calls": "calls", "Tokens": "tokens", "Prunable": "prunable", "Saved": "saved", "Cost": "cost"}
_REQUESTS = {"Requests": "requests", "Input tokens": "input", "Output tokens": "output", "Cost": "cost"}


def to_markdown(report: Report, top: int) -> str:
    sessions, unbilled, sums, bill, advice = report.summary
    parts = [(part.name, money(part.cost), percent(share(part.cost, bill.cost))) for part in shown_parts(bill)]
    # How a change is made can name a file, a skill or a server.
    changes = [(each.title, money(each.saved_usd), percent(share(each.saved_usd, bill.cost))) for each in advice]
    unpriced = f" It leaves out {counted(len(bill.unpriced_models), 'model')} without a price."
    cost = f"{money(bill.cost)} at list prices, for {counted(sessions - unbilled, 'session')}"
    lines = [
        "# termprune report\n",
        f"- **Bill:** {'not known' if bill.cost is None else cost}.{unpriced if bill.unpriced_models else ''}",
        f"- **Tool output:** {amount(sums.tokens)} tokens, from {counted(sums.calls, 'call')}"
        f" in {counted(sessions, 'session')}.",
        f"- **Saved by pruning:** {_saving(sums.saved, sums.saved_usd)}.",
        f"- **Prunable:** {_saving(sums.prunable, sums.prunable_usd)}.",
        *_table(BILL_TITLE, ["Part", "Cost", "Share"], parts),
        *_table(ADVICE_TITLE, ["Change", "Would save", "Of bill"], changes),
        *_merged("Model", _REQUESTS, report.bills.get("model", []), public_model, top),
        *_merged("Day", _REQUESTS, report.bills.get("day", []), str, top),
        *_merged("Kind of tool", _CALLS, report.groups.get("tool", []), public_tool, top),
        *_merged("Command", _CALLS, report.groups.get("command", []), public_command, top),
        "\nTokens of tool output and savings are estimates. The changes overlap, so their savings do not add up.",
    ]
    return "\n".join(lines)


def _saving(tokens: int, dollars: float | None) -> str:
    return f"{amount(tokens)} tokens" + ("" if dollars is None else f", {money(dollars)}")


def _merged(
    title: str, fields: dict[str, str], groups: Sequence[Group | BillGroup], public: Callable[[str], str], top: int
) -> list[str]:
    """Adds up the groups that have the same public name."""
    merged: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for group in groups:
        figures = {field: getattr(group, field) for field in fields.values()}
        merged[public(group.key)].update({field: value for field, value in figures.items() if value is not None})
    rows = [
        [name, *((money if field == "cost" else amount)(sums.get(field)) for field in fields.values())]
        for name, sums in sorted(merged.items(), key=lambda item: -item[1]["tokens"])[:top]
    ]
    return _table(f"By {title.lower()}", [title, *fields], rows)


def _table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    def line(cells: Iterable[str]) -> str:
        return "| " + " | ".join(re.sub(r"[\\`*_\[\]<>|&!@#~]", r"\\\g<0>", printable(cell)) for cell in cells) + " |"

    ruler = "|---|" + "---:|" * (len(header) - 1)
    return [f"\n## {title}\n", line(header), ruler, *map(line, rows)] if rows else []
