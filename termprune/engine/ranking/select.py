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
from termprune.engine.tokens import estimate_line

# What our own additions cost, as measured with o200k.
NUMBER_TOKENS, MARKER_TOKENS, FOOTER_TOKENS = 3, 8, 24
_UNPRINTABLE = r"[\x00-\x08\x0b-\x1f\x7f\ufffd]{2,}|[\x00-\x08\x0b-\x1f\x7f]"


def select(ranking: Ranking, budget: Budget, pinned: Collection[int]) -> Draft:
    """Shows the lines with the strongest reasons that fit. `pinned` numbers come on top of the budget."""
    lines, reasons = ranking.lines, ranking.reasons
    view = _View(ranking, budget.tokens)
    weakest = Reason.OTHER_STEP if budget.is_generous else Reason.SIMILAR
    wanted = [at for at, reason in enumerate(reasons) if reason <= weakest]
    wanted.sort(key=lambda at: (reasons[at], ranking.turns.get(at, 0)))
    # A CI job prints much that is unique and idle, and its failure is always near the end of a step.
    first_spare = Reason.CONTEXT if lines.failed_steps else Reason.FAR_DETAIL
    spare = budget.tokens * (1 if budget.is_generous else tuning.SPARE_SHARE)
    if view.add([at for at in wanted if reasons[at] < first_spare], budget.tokens):
        view.add([at for at in wanted if reasons[at] >= first_spare], spare)
    # The person's `keep` rules have a budget of their own, so that they crowd nothing out.
    own = [at for at in wanted if lines.actions[at] == KEEP and lines.rules[at].id in lines.signals.own]
    view.add(own, view.tokens + budget.tokens)
    view.add([at for at, number in enumerate(lines.numbers if pinned else ()) if number in pinned], inf)
    for positions, marker in Gaps(ranking, view.texts).markers():
        if view.costs_less(positions, marker):
            view.add(positions, inf)
    gaps = Gaps(ranking, view.texts)
    rows = [Row(lines.numbers[at], view.texts[at], below=gaps.remarks.get(at, "")) for at in sorted(view.texts)]
    return Draft(rows, gaps.omissions(), numbered=True, totals=gaps.totals)


class _View:
    def __init__(self, ranking: Ranking, budget: int) -> None:
        self.lines, self.reasons, self.budget = ranking.lines, ranking.reasons, budget
        self.texts: dict[int, str] = {}
        self.tokens = FOOTER_TOKENS

    def add(self, positions: Iterable[int], ceiling: float) -> bool:
        """Adds lines in turn until one does not fit, and returns whether all did. The very first always does."""
        for at in positions:
            if at not in self.texts and self.lines.texts[at].strip():
                text = self._shortened(at)
                is_apart = at - 1 not in self.texts and at + 1 not in self.texts
                cost = estimate_line(text) + NUMBER_TOKENS + MARKER_TOKENS * is_apart
                if self.texts and self.tokens + cost > ceiling:
                    return False
                self.texts[at] = text
                self.tokens += cost
        return True

    def costs_less(self, positions: Iterable[int], marker: str) -> bool:
        room = estimate_line(marker)
        for text in map(self.lines.as_written.__getitem__, positions):
            room -= estimate_line(text) + NUMBER_TOKENS if text.strip() else 0
            if room < 0:
                return False
        return True

    def _shortened(self, at: int) -> str:
        """Keeps the start, the end, and the first sign of trouble between them."""
        text = self.lines.as_written[at].rstrip()
        matters = self.reasons[at] <= Reason.SAME_CAUSE and self.lines.actions[at]
        width = min(tuning.ERROR_LINE_CHARS if matters else tuning.LINE_CHARS, max(self.budget * 2, 80))
        head, tail = width // 2, width // 4
        if len(text) > width:
            trouble = self.lines.signals.first_trouble(text[:-tail])
            if trouble > head // 2:
                start = max(trouble - tail // 2, head // 2)
                text = "…".join([text[: head // 2], text[start : min(start + head, len(text) - tail)], text[-tail:]])
            else:
                text = f"{text[: width - tail]}…{text[-tail:]}"
        return text if text.isprintable() else re.sub(_UNPRINTABLE, "…", text)
