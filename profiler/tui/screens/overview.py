from collections.abc import Iterable
from operator import attrgetter
from typing import ClassVar

from rich.console import Console
from rich.text import Text
from textual import on
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.widget import Widget

from profiler.clustering import LineType
from profiler.report.bill import (
    ADVICE_TITLE,
    BILL_TITLE,
    advice_columns,
    cost_chart,
    explained,
    gaps_in,
    part_columns,
    shown_parts,
)
from profiler.report.calls import group_columns
from profiler.report.findings import line_type_columns
from profiler.report.words import literal
from profiler.tui import empty
from profiler.tui.screens.base import Tab, is_running, start, tell
from profiler.tui.screens.dialogs import TextDialog
from profiler.tui.screens.explore import Explore
from profiler.tui.screens.review import Review
from profiler.tui.state import Change, State
from profiler.tui.widgets.drawing import Drawing
from profiler.tui.widgets.table import Table
from profiler.tui.widgets.tiles import tiles
from profiler.usage.lines import noisiest_line_types
from profiler.usage.summary import Advice, Summary, summarise, with_suggestions
from termprune.log.bills import Part, bill_by
from termprune.log.scope import Scope
from termprune.log.totals import Group, breakdown

CLUSTER_EVERY_SECONDS = 10  # at most, while new calls come in
MORE = "… (Enter)"
LINE_TYPES, LINE_TYPE_BYTES = 50, 3_000_000


class Overview(Tab):
    """Where the money goes, and what to change. Each change was replayed alone over your history, so the savings are
    estimates and do not add up. Tab moves between the panes, and Enter opens a row."""

    NAME = "overview"
    AUTO_FOCUS = "#advice"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "Copy", tooltip="Copy the command or setting that makes this change"),
    ]

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.totals = Drawing(id="totals")
        self.gaps = Drawing(id="gaps")
        self.parts = Table[Part](BILL_TITLE, id="parts")
        self.advice = Table[Advice](ADVICE_TITLE, id="advice")
        self.how = Drawing(id="how")
        self.tools = Table[Group]("Tool results, by tool", id="tools")
        self.commands = Table[Group]("Tool results, by command", id="commands")
        self.days = Drawing(id="costs").add_class("pane")
        self.line_types = Table[LineType]("Noisiest line types", id="line-types")
        self.summary: Summary | None = None
        self.line_types_are_old = False

    def body(self) -> Iterable[Widget]:
        self.days.border_title = "The bill, by day"
        yield from (self.totals, self.gaps)
        yield Container(self.parts, Vertical(self.advice, self.how, id="changes"), id="money")
        yield Horizontal(self.tools, self.commands, id="results")
        yield Horizontal(self.days, self.line_types, id="more")

    def on_mount(self) -> None:
        self.set_interval(CLUSTER_EVERY_SECONDS, self.freshen_line_types)

    def on_resize(self) -> None:
        self.call_after_refresh(self.freshen_line_types)

    def freshen_line_types(self) -> None:
        is_in_sight = self.is_current and self.query_one("#more").display
        if self.line_types_are_old and is_in_sight and not is_running(self, self.load_line_types):
            start(self, self.load_line_types)

    def reload(self, changes: Change) -> None:
        if changes & (Change.FIGURES | Change.RULES):
            start(self, self.load_figures)
        self.line_types_are_old |= bool(changes & Change.FIGURES)
        if changes & Change.FILTERS:
            self.workers.cancel_group(self, self.load_line_types.__name__)
            self.line_types.wait("Reading…")
        self.list_advice()

    async def load_figures(self) -> None:
        scope = self.state.filters.applied(Scope())
        self.show_summary(await self.recall(summarise, scope, self.state.project))
        tools = await self.recall(breakdown, scope, "tool")
        commands = await self.recall(breakdown, scope.listing("command"), "command")
        days = await self.recall(bill_by, scope, "day")
        key = attrgetter("key")
        self.tools.show(group_columns("tool", tools), tools, key, empty.calls(self.state))
        self.commands.show(group_columns("command", commands), commands, key, empty.commands(self.state))
        self.days.draw_with(lambda width, height: cost_chart(days, width, height))
        self.app.call_after_refresh(self.state.first_screen_drawn.set)
        if not self.line_types.count:
            self.freshen_line_types()

    def show_summary(self, summary: Summary) -> None:
        self.summary, bill, gaps = summary, summary.bill, gaps_in(summary)
        self.set_class(bill.cost is None, "-no-bill")
        self.totals.show(tiles(summary))
        self.gaps.show(literal(gaps, "warn"))
        self.gaps.display = bool(gaps)
        self.parts.show(part_columns(bill), shown_parts(bill), attrgetter("name"), "Nothing was charged.")
        self.list_advice()

    def list_advice(self) -> None:
        if self.summary:
            # Suggestions are replayed over the whole log, so they have no place beside a part of the bill.
            ideas = [] if self.state.filters.narrow else self.state.suggestions or []
            advice = with_suggestions(self.summary.advice, ideas)
            self.advice.show(
                advice_columns(self.summary.bill), advice, lambda each: each.title, empty.advice(self.state)
            )

    async def load_line_types(self) -> None:
        await self.state.first_screen_drawn.wait()
        self.line_types_are_old = False
        scope = self.state.filters.applied(Scope())
        found = await self.compute("Clustering lines", noisiest_line_types, scope, LINE_TYPES, LINE_TYPE_BYTES)
        self.line_types.show(line_type_columns(found), found, lambda kind: kind.template, empty.line_types(self.state))

    @on(Table.Highlighted, "#advice")
    def explain(self) -> None:
        lines = explained(self.advice.current) if self.advice.current else []
        self.how.draw_with(lambda width, height: _fitted(lines, width, height))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "copy" or self.advice.current is not None

    def action_copy(self) -> None:
        if advice := self.advice.current:
            self.app.copy_to_clipboard(advice.how)
            tell(self, f"Copied: {advice.how}")

    @on(Table.Selected, "#advice")
    async def open_advice(self) -> None:
        advice = self.advice.current
        if advice and advice.suggestion_id:
            idea = next((idea for idea in self.state.suggestions or [] if idea.id == advice.suggestion_id), None)
            await self.app.switch_screen(Review.NAME)
            self.app.get_screen(Review.NAME, Review).list_suggestions(cursor_on=idea)
        elif advice:
            text = Text("\n\n").join([literal(advice.title, "bold"), *explained(advice)])
            self.app.push_screen(TextDialog("What to change", text))

    @property
    def explore(self) -> Explore:
        return self.app.get_screen(Explore.NAME, Explore)

    @on(Table.Selected, "#parts")
    async def open_part(self) -> None:
        if part := self.parts.current:
            await self.explore.visit(Scope(), "tool" if part.name == "tool results" else "session")

    @on(Table.Selected, "#tools")
    async def open_tool(self) -> None:
        if group := self.tools.current:
            await self.explore.visit(Scope(tool=group.key, terminal_only=bool(group.terminal)), "command")

    @on(Table.Selected, "#commands")
    async def open_command(self) -> None:
        if group := self.commands.current:
            await self.explore.visit(Scope(command=group.key, terminal_only=True), "line type")

    @on(Table.Selected, "#line-types")
    async def open_line_type(self) -> None:
        if kind := self.line_types.current:
            await self.explore.visit(Scope(command=kind.program, terminal_only=True), "line type", kind)


def _fitted(lines: list[Text], width: int, height: int) -> Text:
    """Wraps the lines, and ends with a hint if there is more than fits."""
    rows = [row for line in lines for row in line.wrap(Console(), max(1, width))]
    if len(rows) > height > 0:
        rows[height - 1].truncate(max(0, width - len(MORE)))
        rows[height - 1].rstrip()
        rows[height - 1].append(MORE, "accent")
    return Text("\n").join(rows[:height])
