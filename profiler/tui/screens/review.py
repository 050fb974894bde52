from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.binding import Binding, BindingType
from textual.widget import Widget

from profiler.report.findings import SUGGESTION_COLUMNS
from profiler.report.words import literal
from profiler.suggestions import Suggestion, approve, reject, with_rules
from profiler.tui import empty
from profiler.tui.screens.base import Decide, Tab, start, tell
from profiler.tui.screens.dialogs import TextDialog
from profiler.tui.screens.editor import Editor, outcome, risk, show_preview
from profiler.tui.state import Change, State
from profiler.tui.widgets.drawing import Drawing
from profiler.tui.widgets.sides import Sides
from profiler.tui.widgets.table import Table
from profiler.tui.widgets.ticks import Ticks
from termprune.rulefiles.decisions import approve_builtin


class Review(Tab):
    """Rules worth approving, best first. Each was replayed over your history; its saving is an estimate, beyond the
    rules in force. In the preview, a minus marks a line that approving leaves out, a plus one that it brings back,
    and a dot one that is left out already. A learned suggestion lists its rules: only the ticked ones are approved."""

    NAME = "suggestions"
    AUTO_FOCUS = "#ideas"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "approve(False)", "Approve", tooltip="Put this rule in force, for you"),
        Binding("A", "approve(True)", "For project", tooltip="Save it in the project that the calls came from"),
        Binding("r", "reject", "Reject", tooltip="Never suggest this again"),
        Binding("e", "edit", "Edit", tooltip="Change the pattern, or choose drop, fold or keep"),
        Binding("c", "copy_instruction", "Copy", tooltip="Copy the line for the agent's instructions file"),
        Binding("u", "app.undo", "Undo", tooltip="Take back the last decision"),
        Binding("right_square_bracket", "example(1)", "Next call", tooltip="Preview another call that it changes"),
        Binding("left_square_bracket", "example(-1)", "Preview the previous call", show=False),
        Binding("y", "yaml", "YAML", tooltip="Show the file that approving writes"),
        Binding("B", "approve_builtin", "All built-in", tooltip="Approve all the built-in rules"),
    ]

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.table = Table[Suggestion]("Suggestions, best first", id="ideas")
        self.ticks = Ticks()
        self.evidence = Drawing(id="evidence")
        self.sides = Sides()
        self.example = 0
        self._shown: Suggestion | None = None
        self._chosen: Suggestion | None = None  # the same with only its ticked rules, once they are replayed

    def body(self) -> Iterable[Widget]:
        yield from (self.table, self.ticks, self.evidence, self.sides)

    def reload(self, changes: Change) -> None:
        if changes & Change.RULES:
            self._shown = None
        if changes & (Change.SUGGESTIONS | Change.RULES):
            self.list_suggestions()

    def list_suggestions(self, cursor_on: Suggestion | None = None) -> None:
        if cursor_on:
            self.table.search("")
        ideas, nothing = self.state.suggestions or [], empty.suggestions(self.state)
        # Held on to even in the first row, so that a new order cannot slip another rule under the approve key.
        wanted = cursor_on or self.table.current
        self.table.show(SUGGESTION_COLUMNS, ideas, _label, nothing, wanted and _label(wanted))

    @on(Table.Highlighted, "#ideas")
    def follow_cursor(self) -> None:
        idea = self.table.current
        if idea is not None and idea is self._shown:
            return
        if idea is None or self._shown is None or idea.id != self._shown.id:
            self.example = 0
            self.sides.clear("Replaying…" if idea else "")
            self.ticks.show_rules(idea.rules if idea else ())
        self._shown = idea
        self._chosen = idea if self.ticks.all_ticked else None
        self.refresh_bindings()
        start(self, self.load_preview, failed=self.sides.clear)

    @on(Table.Selected, "#ideas")
    def enter_preview(self) -> None:
        (self.ticks if self.ticks.display else self.sides.original).focus()

    @on(Ticks.Toggled)
    def follow_ticks(self) -> None:
        self._chosen = self._shown if self.ticks.all_ticked else None
        start(self, self.load_preview, failed=self.sides.clear)

    async def load_preview(self) -> None:
        idea, rules = self._shown, self.ticks.ticked
        if idea and rules and self._chosen is None:
            self._chosen = await self.run("Replaying", lambda db, _: with_rules(db, idea, rules, self.state.project))
        self.evidence.show(evidence(self._chosen) if self._chosen else Text())
        if self._chosen:
            await show_preview(self.state, self.sides, self._chosen, self.example)
        elif idea:
            self.sides.clear("No rule is ticked. Enter goes to the rules, and Space ticks one.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        idea = self.table.current
        possible = {
            "approve": idea,
            "reject": idea,
            "yaml": idea,
            "edit": idea and idea.rules,
            "example": idea and len(idea.call_ids) > 1,
            "copy_instruction": idea and idea.instruction,
        }
        return bool(possible.get(action, True))

    def action_approve(self, for_project: bool) -> None:
        self.follow_cursor()  # the key may have come before the news that the cursor moved
        if self._shown and (chosen := self._chosen):
            self.post_message(Decide(lambda: approve(chosen, self.state.project, for_project), self._shown.id))
        else:
            tell(self, "Tick at least one rule, and wait for its preview.", error=True)

    def action_reject(self) -> None:
        if idea := self.table.current:
            self.post_message(Decide(lambda: reject(idea), idea.id))

    def action_approve_builtin(self) -> None:
        self.post_message(Decide(lambda: approve_builtin(self.state.project)))

    def action_edit(self) -> None:
        if (idea := self.table.current) and (rule := self.ticks.current):
            others = tuple(other for other in idea.rules if other.id != rule.id)
            self.app.push_screen(Editor(self.state, replace(idea, rules=(rule, *others))))

    def action_example(self, step: int) -> None:
        self.example += step
        start(self, self.load_preview, failed=self.sides.clear)

    def action_yaml(self) -> None:
        if idea := self._chosen:
            self.app.push_screen(TextDialog("What approving writes", _yaml(idea.rule_text)))

    def action_copy_instruction(self) -> None:
        if idea := self.table.current:
            self.app.copy_to_clipboard(idea.instruction)
            tell(self, f"Copied: {idea.instruction}")


def _label(idea: Suggestion) -> str:
    return f"{idea.id} {idea.kind} {idea.title}"


def _yaml(rule_text: str) -> Text:
    text = Text("\n").join(map(literal, rule_text.rstrip().split("\n")))
    text.highlight_regex(r"(?m)^[ -]*\w+:", "accent")
    text.highlight_regex(r"(?m)^#.*", "muted")
    return text


def evidence(idea: Suggestion) -> Text:
    return Text("\n").join([risk(idea), outcome(idea) if idea.rules else literal(idea.reason, "muted")])
