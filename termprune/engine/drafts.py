"""Applies approved rules without the ranker: to a log, or to content."""

from collections.abc import Collection
from itertools import groupby

from termprune.engine.ranking import gaps
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.ranking.routine import shape_of
from termprune.engine.result import Draft, Omission, Row
from termprune.engine.rulebook import Rule
from termprune.engine.signals import DROP, FOLD, WARNING
from termprune.engine.tokens import estimate_line

MARKER_WORTH_TOKENS = 25
SAME_CAUSE = Rule("ranker", FOLD, "", "More failed tests with the same cause.")


def apply_rules(lines: MarkedLines, numbered: bool, counted: Collection[int] = ()) -> Draft:
    """Omits what approved rules take. Without numbers, each gap needs a marker, and must pay for it.

    `counted` are the positions of failures that repeat an earlier one, which go too.
    """
    shown = _left_by_rules(lines)
    if numbered:
        return Draft(list(map(lines.row, shown)), gaps.omissions_by_rules(lines, shown), numbered=True)
    rows: list[Row] = []
    omitted = []
    for is_shown, run in groupby(range(len(lines.texts)), lambda at: at in shown and at not in counted):
        positions = list(run)
        if is_shown or sum(estimate_line(lines.texts[at]) for at in positions) < MARKER_WORTH_TOKENS:
            rows += map(lines.row, positions)
        else:
            rule = SAME_CAUSE if positions[0] in counted else lines.rules[positions[0]]
            what = "failures like one above" if rule is SAME_CAUSE else rule.id
            marker = f"{len(positions)} line{'s' * (len(positions) > 1)} of {what}"
            omitted.append(
                Omission(lines.numbers[positions[0]], lines.numbers[positions[-1]], rule.reason, rule.id, marker)
            )
    return Draft(rows, omitted, numbered=False)


def _left_by_rules(lines: MarkedLines) -> dict[int, str]:
    """Returns every line but those that an approved rule takes."""
    protected = lines.in_error_blocks() | {block.head for block in lines.blocks if block.severity == WARNING}
    folded: set[object] = set()
    shown = {}
    for at, (text, rule) in enumerate(zip(lines.as_written, lines.rules, strict=True)):
        # A drop rule that met a sign of trouble is demoted to a fold, of each shape on its own.
        group = (rule.id, shape_of(text)) if rule.demoted else rule.id
        if at and at - 1 not in shown and not text.strip():
            continue  # a blank line goes with the line above it
        if at in protected or rule.action not in (DROP, FOLD) or (rule.action == FOLD and group not in folded):
            shown[at] = text
        if rule.action == FOLD:
            folded.add(group)
    return shown
