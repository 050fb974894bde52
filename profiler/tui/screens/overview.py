from collections.abc import Iterable

from textual import on
from textual.containers import Grid
from textual.widget import Widget

from profiler.clustering import LineType
from profiler.report.columns import group_columns
from profiler.report.findings import SUGGESTION_COLUMNS, line_type_columns
from profiler.suggestions import Suggestion
from profiler.tui import empty
from profiler.tui.screens.base import Tab, is_running, start
from profiler.tui.screens.explore import Explore
from profiler.tui.screens.review import Review
from profiler.tui.state import Change, State
from profiler.tui.widgets.drawing import Drawing
from profiler.tui.widgets.table import Table
from profiler.tui.widgets.tiles import totals_tiles
from profiler.usage.lines import noisiest_line_types
from termprune.log.scope import EVERYTHING, Scope
from termprune.log.totals import Group, overview

CLUSTER_EVERY_SECONDS = 10  # at most, while new calls come in


class Overview(Tab):
    """Where the tokens went, and what to do about it. Tab moves between the panes, and Enter opens a row."""

    NAME = "overview"

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.totals = Drawing(id="totals")
        self.tools = Table[Group]("Tokens by tool", id="tools")
        self.commands = Table[Group]("Tokens by command", id="commands")
        self.line_types = Table[LineType]("Noisiest line types", id="line-types")
        self.suggestions = Table[Suggestion]("Best suggestions", id="suggestions")
        self.line_types_are_old = False

    def body(self) -> Iterable[Widget]:
        yield self.totals
        yield Grid(self.tools, self.commands, self.line_types, self.suggestions)

    def on_mount(self) -> None:
        self.set_interval(CLUSTER_EVERY_SECONDS, self.freshen_line_types)

    def freshen_line_types(self) -> None:
        if self.line_types_are_old and self.is_current and not is_running(self, self.load_line_types):
            start(self, self.load_line_types)

    def reload(self, changes: Change) -> None:
        if changes & Change.FIGURES:
            start(self, self.load_figures)
        self.line_types_are_old |= bool(changes & Change.CALLS)
        if changes & Change.FILTERS:
            self.line_types.wait("Reading…")
            start(self, self.load_line_types)
        elif not self.line_types.count:
            self.freshen_line_types()
        if changes & Change.SUGGESTIONS:
            ideas = self.state.suggestions or []
            self.suggestions.show(SUGGESTION_COLUMNS, ideas, lambda idea: idea.title, empty.suggestions(self.state))

    async def load_figures(self) -> None:
        scope = self.state.filters.applied(EVERYTHING)
        nothing = empty.calls(self.state)
        sums, tools, commands = await self.recall(overview, scope)
        self.tools.show(group_columns("tool", tools), tools, lambda group: group.key, nothing)
        self.commands.show(
            group_columns("command", commands), commands, lambda group: group.key, empty.commands(self.state)
        )
        self.totals.show(totals_tiles(sums))
        self.app.call_after_refresh(self.state.first_screen_drawn.set)

    async def load_line_types(self) -> None:
        await self.state.first_screen_drawn.wait()
        self.line_types_are_old = False
        scope = self.state.filters.applied(EVERYTHING)
        found = await self.compute("Clustering lines", noisiest_line_types, scope)
        self.line_types.show(line_type_columns(found), found, lambda kind: kind.template, empty.line_types(self.state))

    @property
    def explore(self) -> Explore:
        return self.app.get_screen(Explore.NAME, Explore)

    @on(Table.Selected, "#tools")
    async def open_tool(self) -> None:
        if group := self.tools.current:
            await self.explore.visit(Scope(tool=group.key), "command")

    @on(Table.Selected, "#commands")
    async def open_command(self) -> None:
        if group := self.commands.current:
            await self.explore.visit(Scope(command=group.key, terminal_only=True), "line type")

    @on(Table.Selected, "#line-types")
    async def open_line_type(self) -> None:
        if kind := self.line_types.current:
            await self.explore.visit(Scope(command=kind.program, terminal_only=True), "line type", kind)

    @on(Table.Selected, "#suggestions")
    async def open_suggestion(self) -> None:
        if idea := self.suggestions.current:
            await self.app.switch_screen(Review.NAME)
            self.app.get_screen(Review.NAME, Review).list_suggestions(cursor_on=idea)
