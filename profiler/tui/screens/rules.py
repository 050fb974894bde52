from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from profiler.report.findings import DECISION_COLUMNS, RULE_COLUMNS
from profiler.report.words import counted, literal, short_path
from profiler.suggestions import RuleInForce, rules_in_force
from profiler.tui import empty
from profiler.tui.screens.base import Decide, Tab, start, tell
from profiler.tui.state import Change, State
from profiler.tui.widgets.drawing import Drawing
from profiler.tui.widgets.table import Table
from termprune.rulefiles.decisions import Decision, danger_of_turning_off, history, turn_off

LISTINGS = ("that fired", "that never fired", "in all")


class Rules(Tab):
    """The rules in force that fired, with what each has saved, and every decision so far."""

    NAME = "rules"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("x", "turn_off", "Turn off", tooltip="Take this rule out of force"),
        Binding("n", "next_listing", "Fired/never/all", tooltip="List the rules that fired, never fired, or all"),
        Binding("u", "app.undo", "Undo", tooltip="Take back the last decision"),
    ]

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.table = Table[RuleInForce]("Rules in force", id="rules")
        self.details = Drawing(id="rule")
        self.decisions = Table[Decision]("Decisions, newest first", id="decisions")
        self.listing = LISTINGS[0]
        self.chosen = ""  # until the person chooses: those that fired, if any did

    def body(self) -> Iterable[Widget]:
        yield from (self.table, self.details, self.decisions)

    def reload(self, changes: Change) -> None:
        if changes & (Change.RULES | Change.CALLS):
            start(self, self.load_decisions)
            start(self, self.load_rules, failed=self.table.wait)

    async def load_decisions(self) -> None:
        decisions = await self.ask(lambda db: history()[::-1])
        self.decisions.show(DECISION_COLUMNS, decisions, lambda made: f"{made.action} {made.id}", empty.DECISIONS)

    async def load_rules(self) -> None:
        rules = await self.run("Reading rules", lambda db, _: rules_in_force(db, self.state.project))
        fired, idle = [rule for rule in rules if rule.calls], [rule for rule in rules if rule.never_fired]
        listed = dict(zip(LISTINGS, (fired, idle, rules), strict=True))
        self.listing = self.chosen or LISTINGS[0 if fired else -1]
        shown = listed[self.listing]
        which = "" if shown is rules else f": the {len(shown):,} {self.listing}"
        self.table.border_title = Content(f"{counted(len(rules), 'rule')} in force{which}")
        nothing = "There are none. Press n for the others." if rules else empty.RULES
        self.table.show(RULE_COLUMNS, shown, lambda rule: f"{rule.id} {rule.reason}", nothing)

    @on(Table.Highlighted, "#rules")
    def describe_rule(self) -> None:
        rule = self.table.current
        if rule is None:
            self.details.show(Text())
            return
        where = "built in" if rule.origin == "builtin" else short_path(rule.path, self.state.project)
        parts = [literal(rule.reason) + literal(f" ({where})", "muted"), literal(rule.match, "accent")]
        self.details.show(Text("\n").join(filter(None, parts)))

    def action_next_listing(self) -> None:
        self.chosen = LISTINGS[(LISTINGS.index(self.listing) + 1) % len(LISTINGS)]
        self.reload(Change.RULES)

    def action_turn_off(self) -> None:
        rule = self.table.current
        if rule and (danger := danger_of_turning_off(rule.id)):
            tell(self, f"{danger} To go ahead: termprune rules disable {rule.id}", error=True)
        elif rule:
            self.post_message(Decide(lambda: turn_off(rule.id, self.state.project)))
