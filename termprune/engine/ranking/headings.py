"""Finds the lines that say what a line is about: the file, test or record under which it was printed."""

from termprune.engine.ranking.blocks import indent
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.signals import HINT

HEADING_LINES = 200
RECORD_LINES = 10
_RULER = b"-=_*~# "


def headings(at: int, lines: MarkedLines) -> list[int]:
    """The less indented line above, and the first line of the record."""
    found = list(_record(at, lines)[:1])
    if depth := indent(lines.texts[at]):
        above = range(at - 1, max(at - HEADING_LINES, 0) - 1, -1)
        found += next(([each] for each in above if lines.shapes[each] and indent(lines.texts[each]) < depth), [])
    return [each for each in found if lines.actions[each] in ("", HINT)]


def _record(at: int, lines: MarkedLines) -> range:
    """The few lines between two blank or ruled lines that hold this one, as a report prints each finding."""
    start, end = at, at + 1
    while start and end - start <= RECORD_LINES and lines.shapes[start - 1].strip(_RULER):
        start -= 1
    while end < len(lines.shapes) and end - start <= RECORD_LINES and lines.shapes[end].strip(_RULER):
        end += 1
    return range(start, end) if end - start <= RECORD_LINES else range(0)
