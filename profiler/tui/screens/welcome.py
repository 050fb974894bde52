import asyncio
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from profiler.history import find_histories
from profiler.report.columns import name_column
from profiler.report.words import amount, counted, literal
from profiler.tui.screens.base import start
from profiler.tui.widgets.drawing import Drawing
from profiler.tui.widgets.table import Table

INTRODUCTION = (
    "termprune shows where your coding agent's tokens go, and suggests what to prune. The log is empty so far.\n\n"
    "Histories are only read. Nothing leaves this machine, and nothing is pruned until you approve it."
)


class Welcome(ModalScreen[str]):
    """Ends with "import", "demo" or "empty"."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("i", "dismiss('import')", "Import"),
        Binding("d", "dismiss('demo')", "Demo"),
        Binding("escape", "dismiss('empty')", "Skip"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__(classes="dialog")
        self.text = Drawing(id="introduction")
        self.choices = Table[tuple[str, str, str]]("Start with", id="choices")

    def compose(self) -> ComposeResult:
        window = Vertical(self.text, self.choices, classes="window")
        window.border_title, window.border_subtitle = "Welcome", "Enter chooses, q quits"
        yield window

    def on_mount(self) -> None:
        self.text.show(Text(INTRODUCTION))
        self.choices.wait("Looking for your agents' histories…")
        start(self, self.offer)

    async def offer(self) -> None:
        sizes = await asyncio.to_thread(lambda: [path.stat().st_size for path in find_histories()])
        found = f"{counted(len(sizes), 'history file')} found here ({amount(sum(sizes))}B)"
        choices = [
            *([("import", "i", f"Import the {found}")] if sizes else []),
            ("demo", "d", "Try the demo, in a throw-away home" + ("" if sizes else " (no histories were found)")),
            ("empty", "esc", "An empty log; `termprune init HOST` logs new calls"),
        ]
        self.choices.show([name_column("", 1, _choice_label)], choices, str, "")

    def on_rows_selected(self) -> None:
        if choice := self.choices.current:
            self.dismiss(choice[0])


def _choice_label(choice: tuple[str, str, str]) -> Text:
    return literal(f"{choice[1]:<4}", "accent") + choice[2]
