"""Chooses the lines of a log that are shown, and cuts long ones down to the parts that matter."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from math import inf

from termprune.engine.budgets import Allowance
from termprune.engine.ranking.gaps import omissions
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.ranking.scores import Scores
from termprune.engine.result import Draft, Row
from termprune.engine.signals import ERROR, HINT, KEEP, SUMMARY, Signals
from termprune.engine.tokens import estimate_line

NUMBER_TOKENS = 3
SMALL_GAP_TOKENS = 22
FOOTER_TOKENS = 24
MARKER_TOKENS = 8  # on average, for each separate run of lines
WIDTH = 240
ERROR_WIDTH = 600
_UNPRINTABLE = r"[\x00-\x08\x0b-\x1f\x7f\ufffd]{2,}|[\x00-\x08\x0b-\x1f\x7f]"


def by_score(lines: MarkedLines, scores: Scores, allowance: Allowance, pinned: Collection[int]) -> Draft:
    """Shows the best lines that fit. `pinned` numbers come on top of the budget."""
    values = scores.values
    shown: dict[int, str] = {}

    def show_if_it_fits(at: int, room: float) -> int:
        text = shortened(lines.as_written[at], lines.actions[at], allowance.tokens, lines.signals)
        cost = estimate_line(text) + NUMBER_TOKENS + (0 if at - 1 in shown or at + 1 in shown else MARKER_TOKENS)
        if at in shown or (cost > room and shown):
            return 0
        shown[at] = text
        return cost

    room = allowance.tokens - FOOTER_TOKENS
    wanted = [at for at, value in enumerate(values) if value >= allowance.spare_strength]
    for at in sorted(wanted, key=lambda at: -values[at]):
        is_weak = values[at] < allowance.strength and allowance.tokens - room > allowance.spare_tokens
        if is_weak or (shown and room < NUMBER_TOKENS):
            break
        room -= show_if_it_fits(at, room)
    room += allowance.tokens // 20
    for at in _small_gaps(lines, shown):
        room -= show_if_it_fits(at, room)
    room = allowance.tokens  # the person's `keep` rules have a budget of their own, so that they crowd nothing out
    for at, rule in enumerate(lines.rules):
        if lines.numbers[at] in pinned:
            show_if_it_fits(at, inf)
        elif rule.action == KEEP and rule.id in lines.signals.own:
            room -= show_if_it_fits(at, room)
    strong = {at for at in wanted if values[at] >= allowance.strength}
    rows = [Row(lines.numbers[at], shown[at]) for at in sorted(shown)]
    return Draft(rows, omissions(lines, shown, strong, scores), numbered=True)


def _small_gaps(lines: MarkedLines, shown: Collection[int]) -> Iterator[int]:
    """A line or two inside an error cost little more than the marker that would stand for them."""
    in_errors = lines.in_error_blocks()
    for before, after in pairwise(sorted(shown)):
        between = [at for at in range(before + 1, after) if lines.texts[at].strip()] if after - before < 6 else []
        cost = sum(estimate_line(lines.texts[at]) + NUMBER_TOKENS for at in between)
        if cost <= SMALL_GAP_TOKENS and in_errors.issuperset(between):
            yield from between


def shortened(text: str, action: str, budget: int, signals: Signals) -> str:
    """Keeps the start, the end, and the first sign of trouble between them."""
    text = text.rstrip()
    width = min(ERROR_WIDTH if action in (ERROR, KEEP, SUMMARY, HINT) else WIDTH, max(budget * 2, 80))
    if len(text) > width * 1.2:
        head, tail = width // 2, width // 4
        trouble = signals.first_trouble(text[:-tail])
        if trouble > head // 2:
            start = max(trouble - width // 8, head // 2)
            parts = [text[: head // 2], text[start : min(start + head, len(text) - tail)], text[-tail:]]
        else:
            parts = [text[:head], text[-tail:]]
        text = "…".join(parts)
    return text if text.isprintable() else re.sub(_UNPRINTABLE, "…", text)
