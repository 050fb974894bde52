from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from profiler.report.calls import call_name
from profiler.report.words import amount, folder_name, literal, moment, money, short_path
from profiler.tui.screens.base import Page, start, tell
from profiler.tui.state import State
from profiler.tui.widgets.drawing import Drawing
from profiler.tui.widgets.key_bar import KeyBar
from profiler.tui.widgets.sides import Sides
from profiler.usage.comparison import Comparison, Replacement, compare_call
from termprune.errors import TermpruneError
from termprune.log.listings import LoggedCall, find_call, is_stored, short_form_of
from termprune.rulefiles.cases import check, pin, pinned_ids, read_cases
from termprune.rulefiles.load import load_rulebook

NOT_STORED = (
    "Only this result's size was logged. File reads, searches and the like are stored when they arrive"
    " after `termprune approve tools`."
)


class CallScreen(Page):
    """One call's output, beside what the agent got or would get. Underneath is why the current line stays or goes.
    Pin the lines that must survive (◆): a rule that would lose one is refused, and `termprune rules test` fails."""

    AUTO_FOCUS = "#original"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,backspace", "dismiss", "Back"),
        Binding("space", "mark", "Mark", tooltip="Mark or unmark this line as one that must survive"),
        Binding("p", "pin(False)", "Pin", tooltip="Pin the marked lines, or this one, as a regression case"),
        Binding("o", "toggle_old", "When old", tooltip="Show the short form that it became, or its first form again"),
        Binding("P", "pin(True)", "Pin for project", tooltip="Pin them in the project's .termprune folder"),
    ]

    def __init__(self, state: State, call_id: str, number: int = 1) -> None:
        super().__init__(state)
        self.call_id = call_id
        self.number = number
        self.command = Drawing(id="command")
        self.facts = Drawing(id="facts")
        self.sides = Sides()
        self.forms: list[tuple[Comparison, str]] = []  # each with its title; the first is in sight

    def compose(self) -> ComposeResult:
        yield from (self.command, self.facts, self.sides, KeyBar())

    def on_mount(self) -> None:
        start(self, self.load_call, failed=self.sides.clear)

    async def load_call(self) -> None:
        call = await self.ask(find_call, self.call_id)
        self.command.show(call_name(call.tool, call.terminal, call.command, call.project))
        self.facts.show(_facts(call))
        if not call.terminal and not await self.ask(is_stored, call.id):
            raise TermpruneError(NOT_STORED)
        comparison, delivered = await self.run("Pruning", lambda db, _: compare_call(db, call, self.state.project))
        self.forms = [(comparison, "Agent got" if delivered else "If pruned")]
        if short_form := await self.ask(short_form_of, call):
            self.forms.append((Replacement("\n".join(comparison.lines), short_form), "When old"))
        self.show_form()
        self.show_pinned(await self.run("Reading cases", lambda db, _: _pinned_lines(self.call_id, self.state.project)))

    def show_form(self) -> None:
        comparison, title = self.forms[0]
        self.sides.show(comparison, ("Original", title), self.number)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return len(self.forms) >= {"mark": 1, "pin": 1, "toggle_old": 2}.get(action, 0)

    def action_toggle_old(self) -> None:
        self.forms.reverse()
        self.number = self.sides.original.cursor + 1
        self.show_form()

    def show_pinned(self, numbers: Iterable[int]) -> None:
        original = self.sides.original
        original.pinned = original.pinned.union(numbers)
        original.marked -= original.pinned
        original.refresh()

    def action_mark(self) -> None:
        original = self.sides.original
        if original.count:
            original.marked ^= {original.cursor + 1}
            original.action_move(1)

    def action_pin(self, for_project: bool) -> None:
        original = self.sides.original
        numbers = sorted(original.marked or {original.cursor + 1})

        async def pin_lines() -> None:
            case = await self.ask(pin, self.call_id, numbers, self.state.project, for_project)
            self.show_pinned(numbers)
            lines = f"line {numbers[0]}" if len(numbers) == 1 else f"{len(numbers)} lines"
            tell(self, f"Pinned {lines} in {short_path(case.path, self.state.project)}")
            result = await self.run("Checking", lambda db, _: check(case, load_rulebook(self.state.project)))
            if result.lost:
                lost = f"The rules in force lose line {result.lost[0].number}"
                tell(self, f"{lost}, so `termprune rules test` fails until they change.", error=True)

        if original.count:
            start(self.app, pin_lines, replace=False)


def _pinned_lines(call_id: str, project: str) -> list[int]:
    cases = read_cases(project) if call_id in pinned_ids(project) else []
    return [number for case in cases if case.id.partition("-")[0] == call_id for number in case.keep]


def _facts(call: LoggedCall) -> Text:
    facts = [
        call.id,
        "" if call.exit_code is None else f"exit {call.exit_code}",
        moment(call.time),
        call.agent,
        folder_name(call.project),
        f"about {amount(call.tokens)} tokens",
        "" if call.carried is None else f"{amount(call.carried)} with re-reads",
        "" if call.cost is None else money(call.cost),
        call.repeat and f"{call.repeat} unchanged",
    ]
    return literal(" · ".join(filter(None, facts)), "muted")
