from collections.abc import Iterable
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.widget import Widget

from profiler.report.calls import CALL_COLUMNS
from profiler.tui import empty
from profiler.tui.screens.base import Tab, start
from profiler.tui.screens.call import CallScreen
from profiler.tui.state import Change, State
from profiler.tui.widgets.table import Table
from termprune.log.listings import LATEST, LoggedCall, Order, list_calls
from termprune.log.scope import EVERYTHING

MOST_CALLS = 1000


def call_label(call: LoggedCall) -> str:
    return f"{call.id} {call.tool} {call.command}"


def order_of(table: Table[LoggedCall], otherwise: Order) -> Order:
    return Order(table.sorted_by.field, table.descending) if table.sorted_by else otherwise


class Calls(Tab):
    """The latest thousand calls, as agents make them. A search or a sort looks through all calls."""

    NAME = "calls"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "app.toggle_live", "Hold updates", tooltip="Stop or restart showing new calls"),
    ]

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.table = Table[LoggedCall]("Calls", id="calls")

    def body(self) -> Iterable[Widget]:
        yield self.table

    def reload(self, changes: Change) -> None:
        if changes & Change.FIGURES:
            start(self, self.load_calls)

    async def load_calls(self) -> None:
        scope = self.state.filters.applied(EVERYTHING)
        calls = await self.ask(list_calls, scope, order_of(self.table, LATEST), MOST_CALLS, self.table.query_text)
        self.table.show(CALL_COLUMNS, calls, call_label, empty.calls(self.state))

    @on(Table.Requeried)
    def ask_again(self) -> None:
        start(self, self.load_calls)

    @on(Table.Selected)
    def open_call(self) -> None:
        if call := self.table.current:
            self.app.push_screen(CallScreen(self.state, call.id))
