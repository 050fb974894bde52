"""The report in tables, for a terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text
from rich.theme import Theme

from profiler.report.charts import context_chart, context_title
from profiler.report.columns import REPEAT_COLUMNS, TONES, Column, Item, Layout, group_columns, jump_columns
from profiler.report.findings import line_type_columns
from profiler.report.gather import Report
from profiler.report.health import TRIAL_COLUMNS, health_chart, net_saving_line, trial_title
from profiler.report.words import amount, counted, literal, money, part_of_input, percent
from termprune.log.totals import Totals, share

WIDEST = 120
CHART_HEIGHT = 11


def print_report(report: Report, with_health: bool) -> None:
    console = Console(theme=Theme(TONES), highlight=False, markup=False, emoji=False)
    health = report.health
    console.width = width = min(console.width, WIDEST)

    def heading(title: str) -> None:
        console.print(Text(), literal(title, "bold"), sep="\n")

    def table(title: str, columns: Sequence[Column[Item]], items: Sequence[Item] | None) -> None:
        if items:
            heading(title)
            layout = Layout(columns, width)
            rows = [layout.header(), Text("─" * width), *map(layout.row, items)]
            console.print(*rows, sep="\n")

    console.print(_headline(report.totals))
    for concern in health.concerns:
        console.print(Text(), literal("Warning: ", "warn") + literal(concern.message), sep="\n")
    for level, groups in report.groups.items():
        table(f"By {level}", group_columns(level, groups), groups)
    table(
        "Noisiest line types (~ is scaled up from a sample)",
        line_type_columns(report.line_types or []),
        report.line_types,
    )
    table("Read or run again, unchanged", REPEAT_COLUMNS, report.repeats)
    if line := report.context:
        heading(context_title(line) + (" (▲ compaction)" if line.compactions else ""))
        console.print(context_chart(line, width, CHART_HEIGHT))
        table("Largest jumps", jump_columns(line.jumps, ""), line.jumps)
    if with_health and health.saving.saved:
        heading("Health, over the whole log")
        console.print(net_saving_line(health.saving), health_chart(health.days, width, CHART_HEIGHT), sep="\n")
    if with_health and health.trial:
        table(trial_title(health.trial), TRIAL_COLUMNS, health.trial.comparisons)
    if report.totals.prunable:
        console.print(
            Text(), literal("Next: `termprune suggest`, or `termprune` to review the rules.", "muted"), sep="\n"
        )


def _headline(totals: Totals) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(justify="right", no_wrap=True)
    grid.add_column()

    def row(name: str, figure: str, tone: str, meaning: str) -> None:
        grid.add_row(literal(name, "bold"), literal(figure, tone), literal(meaning))

    calls = f"{counted(totals.calls, 'call')} in {counted(totals.sessions, 'session')}"
    row("Tokens", amount(totals.tokens), "accent", f"of tool output, estimated, from {calls}")
    row("Saved", amount(totals.saved), "good", "by pruning so far, less what was fetched back")
    part = percent(share(totals.prunable, totals.tokens or 1))
    row("Prunable", amount(totals.prunable), "warn", f"({part}) would be saved by the built-in and approved rules")
    if totals.carried is not None:
        reported = f"{part_of_input(totals.input_share)} of the {amount(totals.reported_input)} input tokens reported"
        row("Carried", amount(totals.carried), "accent", f"as model calls re-read it: {reported}")
    if totals.cost is not None:
        row("Cost", money(totals.cost), "accent", f"to carry it, of about {money(totals.reported_cost)} at list prices")
    return grid
