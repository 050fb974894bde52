"""What every screen has: the shared state, and work whose failure is a message."""

import sqlite3
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.css.query import NoMatches
from textual.dom import DOMNode, NoScreen
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from profiler.report.words import printable
from profiler.tui.state import Change, State
from profiler.tui.widgets.key_bar import KeyBar
from profiler.tui.widgets.top_bar import TopBar
from termprune.errors import TermpruneError
from termprune.rulefiles.decisions import Decision

EXPECTED_ERRORS = (TermpruneError, sqlite3.Error, OSError)


@dataclass
class Decide(Message):
    """Asks the app to carry out a decision about rules."""

    decision: Callable[[], Decision]
    suggestion_id: str = ""  # the suggestion that this settles
    then: Callable[[], object] | None = None


def tell(node: DOMNode, message: str, *, error: bool = False) -> None:
    text = "\n".join(map(printable, message.splitlines()))
    node.app.notify(text, severity="error" if error else "information", timeout=12 if error else 4, markup=False)


def start(
    node: DOMNode,
    work: Callable[[], Awaitable[None]],
    *,
    replace: bool = True,
    failed: Callable[[str], None] | None = None,
) -> None:
    """Starts a worker, by default in place of an earlier one for the same work."""

    async def guarded() -> None:
        try:
            await work()
        except EXPECTED_ERRORS as error:
            if failed:
                failed(str(error))
            else:
                tell(node, str(error), error=True)
        except (NoScreen, NoMatches):
            # Textual takes a closing screen's widgets away before it cancels the workers that fill them.
            if node.is_running and node.app.is_running:
                raise

    node.run_worker(guarded, group=work.__name__, exclusive=replace)  # type: ignore[arg-type]


def is_running(node: DOMNode, work: Callable[[], Awaitable[None]]) -> bool:
    return any(job.node is node and job.group == work.__name__ and not job.is_finished for job in node.workers)


class Page(Screen[None], inherit_bindings=False):
    """A full screen. Its docstring is its help."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "Next pane", show=False),
        Binding("shift+tab", "app.focus_previous", "Previous pane", show=False),
    ]

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.ask = state.background.ask
        self.recall = state.background.recall
        self.compute = state.background.compute
        self.run = state.background.run


class Tab(Page):
    """One of the numbered screens. It catches up with changes only while it is in sight."""

    NAME: ClassVar[str]

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._missed = Change.EVERYTHING

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def reload(self, changes: Change) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield TopBar(self.state, self.NAME)
        yield from self.body()
        yield KeyBar()

    def note(self, changes: Change) -> None:
        self._missed |= changes
        if self.is_mounted and self.is_current and self._missed:
            missed, self._missed = self._missed, Change.NOTHING
            self.reload(missed)

    def on_screen_resume(self) -> None:
        self.query_one(TopBar).update()
        self.note(Change.NOTHING)
