"""Small windows over a screen: a text to read, and the filters."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input

from profiler.report.columns import Item, name_column
from profiler.report.words import parent_folder
from profiler.tui.screens.base import tell
from profiler.tui.state import PERIODS, Filters, filter_label
from profiler.tui.widgets.drawing import Drawing
from profiler.tui.widgets.table import Table
from termprune.errors import TermpruneError
from termprune.log.scope import Scope


class TextDialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,question_mark,f1,enter", "dismiss", "Close"),
        Binding("j", "scroll(1)", "Down"),
        Binding("k", "scroll(-1)", "Up"),
    ]

    def __init__(self, title: str, text: Text) -> None:
        super().__init__(classes="dialog")
        drawing = Drawing(id="text")
        drawing.show(text)
        self.window = VerticalScroll(drawing, classes="window")
        self.window.border_title, self.window.border_subtitle = title, "Escape closes"

    def compose(self) -> ComposeResult:
        yield self.window

    def action_scroll(self, lines: int) -> None:
        self.window.scroll_relative(y=lines, animate=False)


class FilterDialog(ModalScreen[Filters]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "dismiss", "Close"),
        Binding("left,right,h,l", "app.focus_next", "Other list"),
    ]

    def __init__(self, filters: Filters, agents: list[str], projects: list[str]) -> None:
        super().__init__(classes="dialog")
        self.filters = filters
        self.known_agents, self.known_projects = agents, projects
        self.agents = Table[str | None]("Agent", id="agents")
        self.projects = Table[str | None]("Project", id="projects")
        self.periods = Table[str]("Time", id="periods")
        self.dates = Input(
            "" if filters.period in PERIODS else filters.period, "such as 2026-03-01..2026-03-07", id="dates"
        )

    def compose(self) -> ComposeResult:
        window = Vertical(Horizontal(self.agents, self.projects, self.periods), self.dates, classes="window")
        window.border_title, window.border_subtitle = "Filter", "Tab switches, Enter applies"
        self.dates.border_title = "Or dates, from..to"
        yield window

    def on_mount(self) -> None:
        _offer(self.agents, [None, *self.known_agents], partial(filter_label, "agent"), self.filters.agent)
        _offer(self.projects, [None, *self.known_projects], self._project_label, self.filters.project)
        _offer(self.periods, list(PERIODS), PERIODS.__getitem__, self.filters.period)

    def _project_label(self, project: str | None) -> str:
        label = filter_label("project", project)
        is_ambiguous = sum(filter_label("project", known) == label for known in self.known_projects) > 1
        return f"{label} {parent_folder(project)}" if project and is_ambiguous else label

    @on(Input.Submitted)
    @on(Table.Selected)
    def apply(self) -> None:
        dates = "" if self.periods.has_focus else self.dates.value.strip()
        chosen = Filters(self.agents.current, self.projects.current, dates or self.periods.current or "")
        try:
            chosen.applied(Scope())
        except TermpruneError as error:
            tell(self, str(error), error=True)
        else:
            self.dismiss(chosen)


def _offer(table: Table[Item], choices: list[Item], name: Callable[[Item], str], chosen: Item) -> None:
    table.show([name_column("", 1, name)], choices, str, "", str(chosen))
