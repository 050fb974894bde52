"""The lines of an output, each with the rule that says what it is."""

import re
from collections.abc import Collection, Sequence
from itertools import compress, count

from termprune.engine.ranking import neighbours, tuning
from termprune.engine.ranking.blocks import find_blocks
from termprune.engine.ranking.steps import failed_steps
from termprune.engine.result import Row
from termprune.engine.rulebook import Rule
from termprune.engine.signals import DROP, ERROR, EXIT, HARMLESS, HEADING, STEP, WARNING, Signals

PASSED, RULER = "passed", "ruler"  # actions of lines that are noise to the ranker, though no approved rule takes them
REDRAWN = Rule("ranker", DROP, "", "The program drew over this line.")
_SPELLED_COLOUR = rb"\^\[\[[\d;]*m"


class MarkedLines:
    """Holds parallel lists. A position is an index into them, and a number counts the original's lines from 1.

    `numbers` may skip (a sample) or repeat (an unfolded record). `sifted` says that they are a sample.
    """

    def __init__(
        self,
        numbers: Sequence[int],
        texts: Sequence[str],
        total: int,
        signals: Signals,
        redrawn: Collection[int] = (),
        sifted: bool = False,
        as_written: Sequence[str] = (),
    ) -> None:
        self.total = total
        self.sifted = sifted
        self.signals = signals
        self.numbers, self.texts = numbers, texts
        self.as_written = as_written or texts  # what is shown; `texts` is what is judged
        data = "\n".join([*texts, ""]).encode("utf-8", "replace")
        if b"^[[" in data:  # colours that were spelled out are shown, but must not hide a signal
            data = re.sub(_SPELLED_COLOUR, b"", data)
            self.texts = data.decode().split("\n")[:-1]
        self.rules = signals.deciders(self.texts)
        for at, number in enumerate(self.numbers if redrawn else ()):
            if number in redrawn and self.rules[at].action not in (ERROR, WARNING):
                self.rules[at] = REDRAWN
        continued = neighbours.continue_messages(self.texts, self.rules, signals)
        neighbours.correct(self.texts, self.rules)
        self.actions = [rule.action for rule in self.rules]
        harmless = self.where(HARMLESS)
        passed = [at for at in harmless if self.rules[at].id == neighbours.PASSING_TEST]
        for at in passed if len(passed) >= tuning.ROUTINE_LINES else ():  # a few ticks may be a tool's results
            self.actions[at] = PASSED
        for at in [at for at in harmless if self.rules[at].id == "core/ruler"]:
            self.actions[at] = RULER
        self.failed_steps = failed_steps(self.texts, self.rules)
        last_lines = {end - 1 for _, end in self.failed_steps}
        for at, action in enumerate(self.actions if last_lines else ()):
            if action == EXIT and at not in last_lines:  # the step went on
                self.actions[at], self.rules[at] = ERROR, self.rules[at]._replace(action=ERROR)
        self.headings = self.where(HEADING)
        # Whether this is the log of a CI job.
        self.is_job = bool(self.failed_steps) or self.actions.count(STEP) >= tuning.ROUTINE_LINES
        self.blocks = find_blocks(self.texts, self.rules, continued)

    @property
    def error_lines(self) -> int:
        return self.actions.count(ERROR) + self.actions.count(EXIT)

    def where(self, *actions: str) -> list[int]:
        return list(compress(count(), map(set(actions).__contains__, self.actions)))

    def row(self, at: int) -> Row:
        return Row(self.numbers[at], self.as_written[at])

    def in_error_blocks(self) -> set[int]:
        return {at for block in self.blocks if block.severity == ERROR for at in range(block.head, block.end)}
