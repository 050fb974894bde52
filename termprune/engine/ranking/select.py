"""Chooses the lines of a log that are shown."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from math import inf

from termprune.engine.budgets import Allowance
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.ranking.shapes import shape_of
from termprune.engine.ranking.shorten import shortened
from termprune.engine.signals import DROP, FOLD, KEEP, WARNING
from termprune.engine.tokens import estimate_line

NUMBER_TOKENS = 3
SMALL_GAP_TOKENS = 22
FOOTER_TOKENS = 24
MARKER_TOKENS = 8  # on average, for each separate run of lines


def by_score(
    lines: MarkedLines, values: list[float], allowance: Allowance, pinned: Collection[int] = ()
) -> dict[int, str]:
    """Returns the best lines that fit, by position, as they are shown. `pinned` numbers come on top of the budget."""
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
    return shown


def _small_gaps(lines: MarkedLines, shown: Collection[int]) -> Iterator[int]:
    """A line or two inside an error cost little more than the marker that would stand for them."""
    in_errors = lines.in_error_blocks()
    for before, after in pairwise(sorted(shown)):
        between = [at for at in range(before + 1, after) if lines.texts[at].strip()] if after - before < 6 else []
        cost = sum(estimate_line(lines.texts[at]) + NUMBER_TOKENS for at in between)
        if cost <= SMALL_GAP_TOKENS and in_errors.issuperset(between):
            yield from between


def by_rules(lines: MarkedLines) -> dict[int, str]:
    """Every line but those that an approved rule takes."""
    protected = lines.in_error_blocks() | {block.head for block in lines.blocks if block.kind == WARNING}
    folded: set[object] = set()
    shown = {}
    for at, (text, rule) in enumerate(zip(lines.as_written, lines.rules, strict=True)):
        # A drop rule that met a sign of trouble is demoted to a fold, of each shape on its own.
        group = (rule.id, shape_of(text)) if rule.demoted else rule.id
        if at in protected or rule.action not in (DROP, FOLD) or (rule.action == FOLD and group not in folded):
            shown[at] = text
        if rule.action == FOLD:
            folded.add(group)
    return shown
