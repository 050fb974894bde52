"""The reasons for which a line is shown or omitted."""

from collections.abc import Iterable
from enum import IntEnum, auto
from itertools import compress, count, pairwise

from termprune.engine.ranking.lines import PASSED, RULER, MarkedLines
from termprune.engine.signals import DROP, FOLD, HEADING, LIBRARY


class Reason(IntEnum):
    """Strongest first."""

    # Evidence, which may go over a default budget.
    STATUS = auto()
    LAST_LINE = auto()
    CAUSE = auto()
    HEADING = auto()
    KEPT = auto()
    DETAIL = auto()
    SAME_CAUSE = auto()
    UNCHANGED = auto()
    ENDING = auto()
    SAME_CAUSE_DETAIL = auto()
    LOGGED = auto()
    # Lines that may matter, which stay until the budget is full.
    CONTEXT = auto()
    ODD = auto()
    TROUBLE = auto()
    WARNING = auto()
    FOLDED = auto()
    FAR_DETAIL = auto()
    UNEXPLAINED = auto()
    # Lines that are probably noise, which are shown while the view is small.
    OTHER_WARNING = auto()
    OTHER_ERROR = auto()
    LAST_RESORT = auto()
    EXAMPLE = auto()
    SIMILAR = auto()
    # Lines that are shown only when more than the usual budget was asked for.
    COUNTED = auto()
    LIBRARY = auto()
    OTHER_STEP = auto()
    # Noise.
    REPEAT = auto()
    ROUTINE = auto()
    RULE = auto()
    BLANK = auto()


PHRASES = {
    Reason.STATUS: "The final status or counts.",
    Reason.LAST_LINE: "The last line, which often holds the verdict.",
    Reason.CAUSE: "Says what or where, for the error at line {line}.",
    Reason.HEADING: "Says what line {line} is about.",
    Reason.DETAIL: "In the block of line {line}.",
    Reason.KEPT: "A rule keeps it.",
    Reason.SAME_CAUSE: "Another failure like line {line}.",
    Reason.UNCHANGED: "Stands for a cause that the last run had too.",
    Reason.ENDING: "Among the last lines.",
    Reason.SAME_CAUSE_DETAIL: "In the block of line {line}.",
    Reason.LOGGED: "One of many errors beside failed tests, which passing tests may have logged.",
    Reason.ODD: "The odd one out: {odd} is unusual among lines like it.",
    Reason.CONTEXT: "Leads up to or follows line {line}.",
    Reason.TROUBLE: "Has, or stands above, a word that often means trouble.",
    Reason.WARNING: "Part of the warning at line {line}.",
    Reason.FOLDED: "The first of {alike} lines that a rule folds.",
    Reason.FAR_DETAIL: "In the block of line {line}, far from its message.",
    Reason.UNEXPLAINED: "Nothing shows it to be noise.",
    Reason.OTHER_WARNING: "Part of the warning at line {line}, and of little weight beside the rest.",
    Reason.OTHER_ERROR: "Part of the error at line {line}, outside the step that failed.",
    Reason.LAST_RESORT: "Among the last lines of a failure in which no error is recognised.",
    Reason.EXAMPLE: "An example: 1 of {alike} like it.",
    Reason.SIMILAR: "Probably routine: many lines are much like it.",
    Reason.COUNTED: "Counted with line {line}, which has the same cause.",
    Reason.LIBRARY: "A library's frame.",
    Reason.OTHER_STEP: "Outside the step that failed.",
    Reason.REPEAT: "Repeats line {line}.",
    Reason.ROUTINE: "Routine: 1 of {alike} like it.",
    Reason.RULE: "A rule names it as noise.",
    Reason.BLANK: "Blank, or a ruled line.",
}
NAMED_BY_RULE = dict.fromkeys((DROP, FOLD, HEADING, PASSED), Reason.RULE) | {
    LIBRARY: Reason.LIBRARY,
    RULER: Reason.BLANK,
}


class Reasons:
    """The reason for each line of a log, by position. At first, a line that no rule names is unexplained."""

    def __init__(self, lines: MarkedLines, steps: list[range]) -> None:
        self.lines = lines
        self.turns: dict[int, int] = {}  # among lines with one reason, the lowest turn goes first
        self.about: dict[int, int] = {}  # the line that a reason refers to
        self.groups: dict[int, list[int]] = {}  # for a routine line, all those like it
        self.odd_words: dict[int, str] = {}
        unexplained, blank = Reason.UNEXPLAINED, Reason.BLANK
        self.of = [
            NAMED_BY_RULE.get(action, unexplained) if text.strip() else blank
            for text, action in zip(lines.texts, lines.actions, strict=True)
        ]
        for before, after in pairwise([range(0), *steps, range(len(self.of), len(self.of))]):
            outside = slice(before.stop, after.start)
            self.of[outside] = [blank if reason == blank else Reason.OTHER_STEP for reason in self.of[outside]]

    def where(self, *reasons: Reason) -> list[int]:
        return list(compress(count(), map(set(reasons).__contains__, self.of)))

    def promote(self, at: int, reason: Reason, turn: int = 0, about: int | None = None) -> None:
        """Gives a line this reason, unless it has a stronger one."""
        if (reason, turn) < (self.of[at], self.turns.get(at, 0)) and self.of[at] != Reason.BLANK:
            self.of[at], self.turns[at], self.about[at] = reason, turn, at if about is None else about

    def demote(self, positions: Iterable[int], reason: Reason, about: int | None = None) -> None:
        """Gives lines this reason, unless they have a weaker one."""
        for at in positions:
            if self.of[at] < reason:
                self.of[at] = reason
                if about is not None:
                    self.about[at] = about

    def explain(self, at: int) -> str:
        line, alike = self.lines.numbers[self.about.get(at, at)], len(self.groups.get(at, [at]))
        return PHRASES[self.of[at]].format(line=line, alike=alike, odd=self.odd_words.get(at))
