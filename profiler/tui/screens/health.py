from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget

from profiler.health.checkup import Concern, check_up
from profiler.health.days import Day
from profiler.health.retirement import Retirement
from profiler.health.trial import Comparison, Trial
from profiler.report.columns import Column, name_column
from profiler.report.health import TRIAL_COLUMNS, health_chart, net_saving_line, trial_title
from profiler.report.words import literal
from profiler.tui import empty
from profiler.tui.screens.base import Decide, Tab, is_running, start
from profiler.tui.screens.call import CallScreen
from profiler.tui.state import Change, State
from profiler.tui.widgets.drawing import Drawing
from profiler.tui.widgets.table import Table
from termprune.log.savings import NetSaving
from termprune.rulefiles.decisions import turn_off

CONCERN_COLUMNS: list[Column[Concern]] = [
    Column("Cause", 14, lambda row: literal(row.cause, "warn"), numeric=False),
    name_column("Warning", 20, lambda row: row.message),
]
BESIDE_A_WARNING = 22  # cells of border and cause; a warning that has no room in the rest is spelled out below


class Health(Tab):
    """Whether pruning is doing harm, over all agents. A rate that rises together with fetches, re-runs or failed tasks
    is no saving. Enter on a warning opens a call that shows it. `termprune outcome` records how a task ended."""

    NAME = "health"
    AUTO_FOCUS = ""  # it would scroll the chart out of sight
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("x", "retire", "Retire the rule", tooltip="Turn off the rule whose lines keep being fetched back"),
        Binding("u", "app.undo", "Undo", tooltip="Take back the last decision"),
    ]

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.net = Drawing(id="net")
        self.days = Drawing(id="days").add_class("pane")
        self.warnings = Table[Concern]("Warnings", id="warnings")
        self.warning = Drawing(id="warning")
        self.trial = Table[Comparison]("Trial", id="trial")
        self.is_old = False

    def body(self) -> Iterable[Widget]:
        self.days.border_title = "Pruning and signs of harm, by day"
        yield self.net
        yield VerticalScroll(self.days, self.warnings, self.warning, self.trial, id="health", can_focus=False)

    def on_mount(self) -> None:
        self.warnings.focus(scroll_visible=False)

    def reload(self, changes: Change) -> None:
        self.is_old |= bool(changes & (Change.CALLS | Change.RULES))
        if not is_running(self, self.load_health):
            start(self, self.load_health)

    async def load_health(self) -> None:
        """New calls never cut a check short, or a busy agent would keep the screen empty."""
        while self.is_old and self.is_current:
            self.is_old = False
            self.show(*await self.compute("Checking health", check_up))

    def show(self, saving: NetSaving, days: list[Day], concerns: list[Concern], trial: Trial | None) -> None:
        self.state.warnings = len(concerns)
        self.net.show(net_saving_line(saving))
        self.days.draw_with(lambda width, height: health_chart(days, width, height))
        self.warnings.show(CONCERN_COLUMNS, concerns, lambda row: row.message, empty.WARNINGS)
        self.trial.border_title = trial_title(trial) if trial else "Trial"
        self.trial.show(TRIAL_COLUMNS, trial.comparisons if trial else [], lambda row: row.measure, empty.TRIAL)

    @on(Table.Highlighted, "#warnings")
    def spell_out(self) -> None:
        concern = self.warnings.current
        self.warning.show(literal(concern.message) if concern else Text())
        self.warning.display = concern is not None and len(concern.message) > self.size.width - BESIDE_A_WARNING
        self.refresh_bindings()

    @on(Table.Selected, "#warnings")
    def open_call(self) -> None:
        if concern := self.warnings.current:
            self.app.push_screen(CallScreen(self.state, concern.call_id, concern.line))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "retire" or isinstance(self.warnings.current, Retirement)

    def action_retire(self) -> None:
        if isinstance(concern := self.warnings.current, Retirement):
            self.post_message(Decide(lambda: turn_off(concern.rule, self.state.project)))
