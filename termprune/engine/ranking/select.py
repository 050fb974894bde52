"""Chooses the lines of a log that fit its budget, and cuts long ones down to the parts that matter."""

import re
from collections.abc import Collection, Iterable
from math import inf

from termprune.engine.budgets import Budget
from termprune.engine.ranking import tuning
from termprune.engine.ranking.gaps import Gaps
from termprune.engine.ranking.rank import Ranking
from termprune.engine.ranking.reasons import Reason
from termprune.engine.result import Draft, Row
from termprune.engine.signals import KEEP
from termprune.engine.tokens import estimate

# What our own additions cost, as measured with o200k.
NUMBER_TOKENS, MARKER_TOKENS, REMARK_TOKENS, FOOTER_TOKENS = 3, 8, 24, 24
_UNPRINTABLE = r"[\x00-\x08\x0b-\x1f\x7f\ufffd]{2,}|[\x00-\x08\x0b-\x1f\x7f]"


def select(ranking: Ranking, budget: Budget, pinned: Collection[int]) -> Draft:
    """Shows the lines with the strongest reasons that fit. `pinned` numbers come on top of the budget."""
    lines, view = ranking.lines, _View(ranking, budget.ceiling)
    may_matter = _in_turn(ranking, Reason.CONTEXT, Reason.UNEXPLAINED)
    has_room = view.add(_in_turn(ranking, Reason.STATUS, Reason.LOGGED), budget.ceiling)
    # To lose nothing is worth more than the budget, but a CI job always prints much that is unique and idle.
    all_fit = (ranking.is_short or not lines.is_job) and view.fitting(may_matter, budget.ceiling - view.tokens)
    if has_room and view.add(may_matter, budget.ceiling if all_fit else budget.tokens):
        weakest = Reason.OTHER_STEP if budget.is_generous else Reason.SIMILAR
        share = 1 if budget.is_generous or lines.is_job else tuning.SPARE_SHARE
        view.add(_in_turn(ranking, Reason.OTHER_WARNING, weakest), budget.tokens * share)
    # The person's `keep` rules have a budget of their own, so that they crowd nothing out.
    view.add([at for at in lines.where(KEEP) if lines.rules[at].id in lines.signals.own], view.tokens + budget.ceiling)
    view.add([at for at, number in enumerate(lines.numbers if pinned else ()) if number in pinned], inf)
    gaps = Gaps(ranking, view.texts)
    # A marker must save at least half of what its lines cost.
    if cheaper := [at for positions, marker in gaps.markers() for at in view.fitting(positions, estimate(marker) * 2)]:
        view.add(cheaper, inf)
        gaps = Gaps(ranking, view.texts)
    rows = [Row(lines.numbers[at], view.texts[at], below=gaps.remarks.get(at, "")) for at in sorted(view.texts)]
    return Draft(rows, gaps.omissions(), numbered=True, totals=gaps.totals)


def _in_turn(ranking: Ranking, strongest: Reason, weakest: Reason) -> list[int]:
    reasons = ranking.reasons
    positions = reasons.where(*(reason for reason in Reason if strongest <= reason <= weakest))
    return sorted(positions, key=lambda at: (reasons.of[at], reasons.turns.get(at, 0)))


class _View:
    """The lines chosen so far, by position, as they are shown."""

    def __init__(self, ranking: Ranking, ceiling: int) -> None:
        self.lines, self.reasons, self.ceiling = ranking.lines, ranking.reasons, ceiling
        self.is_short = ranking.is_short and ranking.failed
        self.causes = len(ranking.failures)
        self.texts: dict[int, str] = {}
        self.tokens = FOOTER_TOKENS
        self._remarked = {cause.findings[0].message for cause in ranking.failures if cause.count > tuning.FEW_ALIKE}

    def add(self, positions: Iterable[int], ceiling: float) -> bool:
        """Adds lines in turn until one does not fit, and returns whether all did. The very first always does."""
        for at in positions:
            if at not in self.texts and self.reasons.of[at] != Reason.BLANK:
                text = self._shortened(at)
                cost = estimate(text) + NUMBER_TOKENS + REMARK_TOKENS * (at in self._remarked)
                # A line alone splits a gap in two, and one that joins two lines closes it.
                cost += MARKER_TOKENS * (1 - self._adjoins(at, -1) - self._adjoins(at, 1))
                if self.texts and self.tokens + cost > ceiling:
                    return False
                self.texts[at] = text
                self.tokens += cost
        return True

    def fitting(self, positions: Iterable[int], tokens: int) -> list[int]:
        """Returns all of these lines if together they cost no more than this, and otherwise none."""
        fitting = []
        for at in positions:
            tokens -= estimate(self._shortened(at)) + NUMBER_TOKENS if self.reasons.of[at] != Reason.BLANK else 0
            if tokens < 0:
                return []
            fitting.append(at)
        return fitting

    def _adjoins(self, at: int, step: int) -> bool:
        """Returns whether the next line in this direction is shown, looking past one blank line."""
        return at + step in self.texts or (at + 2 * step in self.texts and self.reasons.of[at + step] == Reason.BLANK)

    def _widths(self, at: int) -> tuple[int, int]:
        """Returns the length up to which a line stays whole, and the length to which a longer one is cut."""
        room = max(self.ceiling * 2, 80)  # characters that surely fit the budget
        longest, width = tuning.LINE_CHARS * 2, tuning.LINE_CHARS
        reason = self.reasons.of[at]
        if self.is_short:
            longest = width = room
        elif self.lines.texts[at].startswith(('{"', '[{"')):  # the whole report of a tool may be one line of JSON
            longest = width = max(room // len(self.lines.texts), tuning.ERROR_LINE_CHARS // 2)
        elif reason <= Reason.DETAIL or (reason <= Reason.TROUBLE and self.lines.actions[at]):
            longest, width = tuning.ERROR_LINE_CHARS, tuning.ERROR_LINE_CHARS // 2
            if reason <= Reason.CAUSE:  # the fewer the causes, the more room each has
                longest = max(longest, room // (self.causes + 1))
        return min(longest, room), min(width, room)

    def _shortened(self, at: int) -> str:
        """Keeps the start, the end, and the first sign of trouble between them."""
        text = self.lines.as_written[at].rstrip()
        longest, width = self._widths(at)
        if len(text) > longest:
            head, tail = width // 2, width // 4
            trouble = self.lines.signals.first_trouble(text[:-tail])
            if trouble > head // 2:
                start = max(trouble - tail // 2, head // 2)
                text = "…".join([text[: head // 2], text[start : min(start + head, len(text) - tail)], text[-tail:]])
            else:
                text = f"{text[: width - tail]}…{text[-tail:]}"
        return text if text.isprintable() else re.sub(_UNPRINTABLE, "…", text)
