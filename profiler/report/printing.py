"""The report in tables, for a terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Column as Cells
from rich.table import Table
from rich.text import Text
from rich.theme import Theme

from profiler.report.bill import (
    ADVICE_TITLE,
    BILL_TITLE,
    advice_columns,
    bill_columns,
    explained,
    gaps_in,
    part_columns,
    shown_parts,
)
from profiler.report.calls import REPEAT_COLUMNS, group_columns, jump_columns
from profiler.report.charts import context_chart, context_title
from profiler.report.columns import TONES, Column, Item, Layout
from profiler.report.findings import line_type_columns
from profiler.report.gather import Report
from profiler.report.health import TRIAL_COLUMNS, health_chart, net_saving_line, trial_title
from profiler.report.words import amount, counted, literal, money
from profiler.usage.summary import Summary

WIDEST = 120
CHART_HEIGHT = 11


def print_report(report: Report, is_whole: bool) -> None:
    """Unless it `is_whole`, the report has only the totals and the tables that were asked for."""
    console = Console(theme=Theme(TONES), highlight=False, markup=False, emoji=False)
    summary, health = report.summary, report.health
    console.width = width = min(console.width, WIDEST)

    def heading(title: str) -> None:
        console.print(Text(), literal(title, "bold"), sep="\n")

    def table(title: str, columns: Sequence[Column[Item]], items: Sequence[Item] | None) -> None:
        if items:
            heading(title)
            layout = Layout(columns, width)
            rows = [layout.header(), Text("─" * width), *map(layout.row, items)]
            console.print(*rows, sep="\n")

    console.print(_headline(summary))
    for warning in filter(None, [gaps_in(summary), *(concern.message for concern in health.concerns)]):
        console.print(Text(), literal("Warning: ", "warn") + literal(warning), sep="\n")
    if is_whole:
        table(BILL_TITLE, part_columns(summary.bill), shown_parts(summary.bill))
    if is_whole and summary.advice:
        heading(f"{ADVICE_TITLE} (each is an estimate, and they overlap)")
        layout = Layout(advice_columns(summary.bill), width)
        console.print(layout.header(), Text("─" * width), sep="\n")
        for advice in summary.advice:
            console.print(layout.row(advice), *(Padding.indent(line, 2) for line in explained(advice)))
        console.print(literal("`termprune suggest` replays your calls to find more.", "muted"))
    for name, billed in report.bills.items():
        table(f"By {name}", bill_columns(name, billed), billed)
    for level, groups in report.groups.items():
        table(f"By {level}", group_columns(level, groups), groups)
    kinds = report.line_types or []
    remark = " (~ is estimated from a sample)" if any(kind.estimated for kind in kinds) else ""
    table(f"Noisiest line types{remark}", line_type_columns(kinds), kinds)
    table("Read or run again, unchanged", REPEAT_COLUMNS, report.repeats)
    if line := report.context:
        heading(context_title(line) + (" (▲ compaction)" if line.compactions else ""))
        console.print(context_chart(line, width, CHART_HEIGHT))
        table("Largest jumps", jump_columns(line.jumps, ""), line.jumps)
    if is_whole and health.saving.saved:
        heading("Health, over the whole log")
        console.print(net_saving_line(health.saving), health_chart(health.days, width, CHART_HEIGHT), sep="\n")
    if is_whole and health.trial:
        table(trial_title(health.trial), TRIAL_COLUMNS, health.trial.comparisons)


def _headline(summary: Summary) -> Table:
    sums, bill = summary.totals, summary.bill
    grid = Table.grid(Cells(no_wrap=True), Cells(justify="right", no_wrap=True), Cells(), padding=(0, 1))

    def row(name: str, figure: str, tone: str, meaning: str) -> None:
        grid.add_row(literal(name, "bold"), literal(figure, tone), literal(meaning))

    def saving(name: str, tokens: int, dollars: float | None, tone: str, meaning: str) -> None:
        if dollars is None:
            row(name, amount(tokens), tone, f"tokens {meaning}")
        else:
            row(name, money(dollars), tone, f"and {amount(tokens)} tokens {meaning}")

    if bill.cost is not None:
        row("Bill", money(bill.cost), "accent", f"at list prices, for {counted(bill.requests, 'model request')}")
    calls = f"{counted(sums.calls, 'call')} in {counted(summary.sessions, 'session')}"
    row("Tokens", amount(sums.tokens), "accent", f"of tool output, estimated, from {calls}")
    saving("Saved", sums.saved, sums.saved_usd, "good", "by pruning so far, less what was fetched back")
    saving("Prunable", sums.prunable, sums.prunable_usd, "warn", "by the built-in rules")
    return grid
