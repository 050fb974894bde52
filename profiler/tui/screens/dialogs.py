"""Small windows over a screen: a text to read, and the filters."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen

from profiler.report.columns import name_column
from profiler.tui.state import PERIODS, Filters, agent_name
from profiler.tui.widgets.drawing import Drawing
from profiler.tui.widgets.table import Table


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

    def __init__(self, filters: Filters, agents: list[str]) -> None:
        super().__init__(classes="dialog")
        self.filters = filters
        self.known_agents = agents
        self.agents = Table[str | None]("Agent", id="agents")
        self.periods = Table[int]("Time", id="periods")

    def compose(self) -> ComposeResult:
        window = Horizontal(self.agents, self.periods, classes="window")
        window.border_title, window.border_subtitle = "Filter", "Tab switches, Enter applies"
        yield window

    def on_mount(self) -> None:
        agent, period = agent_name, PERIODS.__getitem__
        self.agents.show([name_column("", 1, agent)], [None, *self.known_agents], agent, "", agent(self.filters.agent))
        self.periods.show([name_column("", 1, period)], list(PERIODS), period, "", period(self.filters.days))

    def on_rows_selected(self) -> None:
        self.dismiss(Filters(self.agents.current, self.periods.current or 0))
