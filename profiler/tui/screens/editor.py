import asyncio
import re
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import TextArea

from profiler.report.findings import RISK_TONES, sampled
from profiler.report.words import literal, printable
from profiler.suggestions import Suggestion, approve, edit, preview
from profiler.tui.screens.base import Decide, Page, start, tell
from profiler.tui.state import State
from profiler.tui.widgets.drawing import Drawing, choice_strip
from profiler.tui.widgets.key_bar import KeyBar
from profiler.tui.widgets.sides import Sides

ACTIONS = {"drop": "leave the lines out", "fold": "show the first and count the rest", "keep": "always show them"}
TYPING_PAUSE = 0.25


async def show_preview(state: State, sides: Sides, idea: Suggestion, example: int) -> None:
    """Shows one of the calls that a suggestion changes, at the first line that it changes."""
    if not idea.call_ids:
        instruction = idea.instruction and f"Or press c to copy this for AGENTS.md: {idea.instruction}"
        sides.clear(instruction or "This changes no logged output, so there is nothing to preview.")
        return
    example %= len(idea.call_ids)
    command, comparison = await state.background.run(
        "Previewing", lambda db, _: preview(db, idea, idea.call_ids[example], state.project)
    )
    sides.show(comparison, ("Original", "After"), comparison.first_change())
    sides.original.border_subtitle = literal(f"{example + 1}/{len(idea.call_ids)} $ {command[:200]}")


class Editor(Page):
    """The pattern is an RE2 regular expression, searched for in each line of this command's output.
    The saving and the preview follow as you type. Errors stay whatever the pattern says."""

    AUTO_FOCUS = "#pattern"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "approve(False)", "Approve", priority=True, tooltip="Put the rule in force, for you"),
        Binding("ctrl+s", "approve(True)", "For project", tooltip="Approve it in this project's .termprune folder"),
        Binding("escape", "dismiss", "Cancel"),
        Binding("ctrl+t", "next_action", "Drop/fold/keep", tooltip="Choose what happens to the matching lines"),
        Binding("ctrl+n", "next_example", "Next call", tooltip="Preview another call that it changes"),
    ]

    def __init__(self, state: State, idea: Suggestion) -> None:
        super().__init__(state)
        self.idea = idea
        self.replayed = idea
        self.chosen_action = idea.rules[0].action
        self.example = 0
        self.pattern = TextArea(spelled_out(idea.rules[0].pattern), id="pattern", highlight_cursor_line=False)
        self.actions = Drawing(id="actions")
        self.outcome = Drawing(id="outcome")
        self.sides = Sides()

    def compose(self) -> ComposeResult:
        yield from (self.pattern, self.actions, self.outcome, self.sides)
        yield KeyBar()

    def on_mount(self) -> None:
        self.pattern.border_title = literal(f"Pattern for the output of {self.idea.program}")
        self.pattern.move_cursor(self.pattern.document.end)
        self.action_choose(self.chosen_action)

    @property
    def is_previewed(self) -> bool:
        rule, *others = self.replayed.rules
        return (rule.pattern, rule.action, others) == (self.pattern.text, self.chosen_action, [])

    @on(TextArea.Changed)
    def replay(self) -> None:
        start(self, self.load_preview, failed=lambda message: self.outcome.show(literal(message, "bad")))

    async def load_preview(self) -> None:
        if not self.is_previewed:
            self.outcome.show(literal("Replaying…", "muted"))
            await asyncio.sleep(TYPING_PAUSE)
            pattern, action, project = self.pattern.text, self.chosen_action, self.state.project
            self.replayed = await self.run("Replaying", lambda db, _: edit(db, self.idea, pattern, action, project))
        idea = self.replayed
        self.outcome.show(outcome(idea) + (risk(idea) if idea.calls else Text()))
        await show_preview(self.state, self.sides, idea, self.example)

    def action_choose(self, action: str) -> None:
        self.chosen_action = action
        strip = choice_strip("Action", ACTIONS, action, "screen.choose")
        self.actions.show(strip + literal(f"  {ACTIONS[action]}", "muted"))
        self.replay()

    def action_next_action(self) -> None:
        names = list(ACTIONS)
        self.action_choose(names[(names.index(self.chosen_action) + 1) % len(names)])

    def action_next_example(self) -> None:
        self.example += 1
        self.replay()

    def action_approve(self, for_project: bool) -> None:
        if self.is_previewed:
            idea = self.replayed
            self.post_message(Decide(lambda: approve(idea, self.state.project, for_project), idea.id, self.dismiss))
        else:
            tell(self, "Only a rule whose preview is on the screen can be approved.", error=True)


def risk(idea: Suggestion) -> Text:
    return literal(f"{idea.risk.capitalize()} risk: ", RISK_TONES[idea.risk]) + literal(idea.risk_reason)


def outcome(idea: Suggestion) -> Text:
    if not idea.calls:
        why = (
            "is left out now"
            if idea.rules[0].action == "keep"
            else "can go, or too few to pay for the numbers and the footer"
        )
        return literal(f"This changes no logged call: it matches no line that {why}.", "warn")
    verb = "Would save " if idea.saved_tokens >= 0 else "Would add "
    tokens, calls = sampled(abs(idea.saved_tokens), idea.estimated), sampled(idea.calls, idea.estimated)
    return Text.assemble(verb, (tokens, "warn"), f" tokens in {calls} call{'s' * (idea.calls > 1)}. ")


def spelled_out(pattern: str) -> str:
    """The same pattern, with escapes for the characters that a terminal would obey."""

    def spelled(unit: re.Match[str]) -> str:
        character = unit[0][-1]
        return unit[0] if printable(character) == character else f"\\x{{{ord(character):x}}}"

    return re.sub(r"(?s)\\?.", spelled, pattern)
