"""Promotes the lines that matter by where they stand: above an error, next to it, or at the end."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice

from termprune.engine.ranking import tuning
from termprune.engine.ranking.blocks import indent
from termprune.engine.ranking.lines import PASSED, MarkedLines
from termprune.engine.ranking.reasons import Reason, Reasons
from termprune.engine.signals import HINT

MAX_SEARCHED_LINES = 300
_SKIPPED = (Reason.COUNTED, Reason.LIBRARY, Reason.RULE, Reason.BLANK)


def headings_above(at: int, lines: MarkedLines) -> list[int]:
    """Returns the nearest line above that is less indented, and the nearest that a rule calls a heading."""
    depth = indent(lines.texts[at])
    above = range(at - 1, -1, -1)[: MAX_SEARCHED_LINES if depth else 0]
    outer = (each for each in above if lines.texts[each].strip() and indent(lines.texts[each]) < depth)
    declared = bisect_left(lines.headings, at)
    unmarked = [each for each in islice(outer, 1) if lines.actions[each] in ("", HINT)]
    return unmarked + lines.headings[max(declared - 1, 0) : declared]


def promote_context(reasons: Reasons, block: range) -> None:
    """What was printed last before an error, such as a loop's label, says what the program was doing."""
    for distance, at in enumerate(islice(_varied(reasons, range(block.start - 1, -1, -1)), tuning.CONTEXT_LINES)):
        reasons.promote(at, Reason.CONTEXT if distance else Reason.DETAIL, distance, block.start)
    for distance, at in enumerate(islice(_varied(reasons, range(block.stop, len(reasons.of))), tuning.CONTEXT_LINES)):
        if reasons.groups.get(at, [at])[0] == at:
            is_trouble = reasons.lines.actions[at] == HINT
            reasons.promote(at, Reason.DETAIL if is_trouble else Reason.CONTEXT, distance, block.start)


def promote_labels(reasons: Reasons, head: int) -> None:
    """A loop's labels are routine lines that stand far apart. The last one above an error says whose it is."""
    texts, met = reasons.lines.texts, set()
    for at in range(head - 1, -1, -1)[:MAX_SEARCHED_LINES] if reasons.groups else ():
        group = reasons.groups.get(at, [at])
        if group[0] not in met and reasons.of[at] in (Reason.ROUTINE, Reason.EXAMPLE):
            met.add(group[0])
            is_sparse = group[-1] - group[0] >= len(group) * tuning.FEW_ALIKE
            if is_sparse and texts[group[0]] != texts[group[1]]:
                reasons.promote(at, Reason.CONTEXT, len(met), head)
            if len(met) > tuning.CONTEXT_LINES:
                return


def promote_ending(reasons: Reasons, step: range, failed: bool) -> None:
    if step and reasons.lines.actions[step[-1]] == PASSED:  # a tick on the last line is the tool's verdict
        reasons.promote(step[-1], Reason.ENDING)
    for turn, at in enumerate(islice(_varied(reasons, step[::-1]), tuning.ENDING_LINES if failed else 1)):
        if turn < tuning.FEW_ALIKE or reasons.of[at] < Reason.REPEAT:
            reasons.promote(at, Reason.ENDING if turn or reasons.of[at] <= Reason.DETAIL else Reason.LAST_LINE, turn)


def promote_paragraph_openings(reasons: Reasons) -> None:
    """An unusual line in a routine paragraph needs the paragraph's first line, which says what it is about."""
    for at in reasons.where(Reason.ENDING, Reason.ODD, Reason.TROUBLE, Reason.UNEXPLAINED):
        above = range(at - 1, max(at - tuning.CONTEXT_LINES, 0), -1) if at - 1 in reasons.groups else ()
        for opening in islice((each for each in above if reasons.of[each - 1] == Reason.BLANK), 1):
            is_weak = reasons.of[at] == Reason.UNEXPLAINED  # so that the opening is not shown without it
            reasons.promote(opening, Reason.UNEXPLAINED if is_weak else Reason.CONTEXT, reasons.turns.get(at, 0), at)


def order_by_nearness(reasons: Reasons, places: list[int]) -> None:
    """Of the lines that nothing points to, those nearest to one of these positions go first."""
    rest = reasons.where(Reason.UNEXPLAINED, Reason.EXAMPLE, Reason.SIMILAR)
    stops = sorted({bisect_left(rest, at) for at in places})
    for index, at in enumerate(rest):
        after = bisect_left(stops, index)
        reasons.turns[at] = min(abs(stops[after - 1] - index), abs(stops[after % len(stops)] - index))


def _varied(reasons: Reasons, positions: range) -> Iterator[int]:
    """Yields the lines that no rule names, but of each routine group only the first that is met."""
    met = set()
    for at in positions[:MAX_SEARCHED_LINES]:
        if reasons.of[at] == Reason.OTHER_STEP:
            return
        if reasons.of[at] not in _SKIPPED and (group := reasons.groups.get(at, [at])[0]) not in met:
            met.add(group)
            yield at
