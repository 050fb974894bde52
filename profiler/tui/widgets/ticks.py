"""The rules of a learned suggestion, each with a tick box and a sample."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from profiler.report.columns import LONGEST_CELL, Column, name_column
from profiler.report.words import amount, literal
from profiler.suggestions import LearnedRule
from profiler.tui.widgets.table import Table


class Ticks(Table[LearnedRule]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "tick", "Tick", tooltip="Take this rule into the approval, or leave it out"),
    ]

    class Toggled(Table.Moved):
        """A box was ticked or cleared."""

    def __init__(self) -> None:
        super().__init__("Its rules: Space ticks one, e edits it", id="ticks")
        self.rules: Sequence[LearnedRule] = ()
        self._unticked: set[str] = set()  # by id, so that a fresh list never ticks a box again
        self.display = False

    @property
    def ticked(self) -> list[LearnedRule]:
        return [rule for rule in self.rules if rule.id not in self._unticked]

    @property
    def all_ticked(self) -> bool:
        return len(self.ticked) == len(self.rules)

    def show_rules(self, rules: Sequence[LearnedRule]) -> None:
        self.rules, self.display = rules, bool(rules)
        self.styles.height = len(rules) + 3  # with the header and the border
        self.styles.max_height = "25%"
        self.wait("")
        self._draw()

    def _draw(self) -> None:
        columns: list[Column[LearnedRule]] = [
            Column("", 3, lambda rule: "[ ]" if rule.id in self._unticked else "[x]", numeric=False),
            Column("Action", 6, lambda rule: literal(rule.action, "accent"), numeric=False),
            name_column("Sample", 30, lambda rule: (rule.samples or [rule.template])[0].strip()[:LONGEST_CELL]),
            Column("Pattern", 60, lambda rule: literal(rule.pattern, "muted"), 1, numeric=False),
            Column("Printed", 7, lambda rule: amount(rule.tokens)),
        ]
        self.show(columns, self.rules, lambda rule: f"{rule.id} {rule.template}", "")

    def action_select(self) -> None:
        self.action_tick()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        row = self.scroll_offset.y + offset.y - self.header_lines if offset else -1
        if offset and offset.x <= len("[x]") and 0 <= row < self.count:
            event.prevent_default()
            self.move_to(row)
            self.action_tick()

    def action_tick(self) -> None:
        if rule := self.current:
            self._unticked ^= {rule.id}
            self._draw()
            self.post_message(self.Toggled(self))
