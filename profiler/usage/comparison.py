"""An output beside its pruned form, with the way from a line of either to the other."""

import sqlite3
from bisect import bisect_right
from collections.abc import Mapping

from termprune.engine.render import shown_lines
from termprune.engine.result import Result
from termprune.engine.terminal import displayed, split_lines
from termprune.engine.tokens import estimate
from termprune.log.listings import LoggedCall
from termprune.log.outputs import read_view
from termprune.pipeline.replay import Replay
from termprune.rulefiles.load import load_rulebook


class Comparison:
    def __init__(self, lines: list[str], after: Result, why: Mapping[int, str], before: Result | None = None) -> None:
        self.lines = lines
        self.after = after
        self.why = why
        self.tokens_before = before.tokens if before else after.tokens_raw
        self._kept = _kept(after, len(lines))
        self._kept_before = _kept(before, len(lines))
        self._shown = shown_lines(after)
        self.pruned_lines = [displayed(line.text) for line in self._shown]
        self.origins = [line.number for line in self._shown]

    def is_kept(self, number: int) -> bool:
        return number in self._kept

    def is_changed(self, number: int) -> bool:
        return (number in self._kept) != (number in self._kept_before)

    def first_change(self) -> int:
        return next(filter(self.is_changed, range(1, len(self.lines) + 1)), 1)

    def is_remark(self, row: int) -> bool:
        """Returns whether a row of the pruned text is termprune's own, such as a marker or the footer."""
        return self._shown[row].kind in ("marker", "footer")

    def row_of(self, number: int) -> int:
        """Returns the pruned text's row that shows this line or stands in for it, or else the last one before it."""
        row = max(0, bisect_right(self.origins, number) - 1)
        while row and self.origins[row - 1] == self.origins[row] and self.is_remark(row):
            row -= 1
        return row


class Replacement(Comparison):
    """An old result beside the short form that stands in for all of it."""

    def __init__(self, text: str, short_form: str) -> None:
        lines, after = split_lines(text), Result("", short_form, None, estimate(text), estimate(short_form))
        why = "Old. Once the result is some turns old, its short form stands in for it, and `show` fetches any line."
        super().__init__(lines, after, dict.fromkeys(range(1, len(lines) + 1), why))
        self._kept = set()
        self.origins = [1] * len(self.origins)

    def row_of(self, number: int) -> int:
        return 0


def _kept(result: Result | None, line_count: int) -> range | set[int]:
    return {row.number for row in result.draft.rows} if result and result.draft else range(1, line_count + 1)


def compare_call(db: sqlite3.Connection, call: LoggedCall, project: str) -> tuple[Comparison, bool]:
    """Compares a call with what the agent got (and True), or else with what the built-in rules would give."""
    replay, rulebook = Replay.from_log(db, call.id), load_rulebook(project, explicit=True)
    delivered = read_view(db, call.id)
    shown = delivered or replay.pruned(rulebook)
    return Comparison(split_lines(replay.text), shown, replay.reasons(rulebook, delivered)), delivered is not None
