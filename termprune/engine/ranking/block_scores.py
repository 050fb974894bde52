"""Scores the lines of one block, as shares of the block's own score, and finds the headings above it."""

import re

from termprune.engine.ranking.blocks import Block, indent
from termprune.engine.ranking.causes import Cause, place_in
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.ranking.shapes import shape_of
from termprune.engine.signals import DROP, ERROR, FOLD, HINT, LIBRARY, WARNING

INNER_ERROR = 0.9
KEY_LINE, KEY_DECAY = 0.75, 0.98
BODY_LINE = 0.7
BODY_DECAY = 0.87
LIBRARY_LINE = 0.08
CI_LIBRARY_LINE = 0.25  # a CI job fails on a machine that the agent cannot look at, often inside a library
HEADING_LINES = 200
RECORD_LINES = 10
_RULER = b"-=_*~# "
_KEY = r"[\s\d]*│ [-+] |\s*(?:[-+>] |[-+]{1,3}\S|E |(?i:expected|actual|received|got|want)\b)"


def shares(block: Block, cause: Cause, lines: MarkedLines) -> dict[int, float]:
    """Lines count by their nearness to what went wrong and where, so that what is shown reads as a piece."""
    written = [at for at in range(block.head, block.end) if lines.texts[at].strip()]
    body = [at for at in written if lines.actions[at] not in (LIBRARY, DROP, FOLD)]
    inner = {shape_of(lines.texts[at]): at for at in reversed(body) if lines.actions[at] == ERROR}
    pointed_at = [at for at in body if lines.texts[at].startswith(">  ")][:1]  # the statement that failed
    anchors = {block.head, cause.message, cause.origin, *pointed_at, *inner.values()}
    library = CI_LIBRARY_LINE if lines.failed_steps else LIBRARY_LINE
    share = {at: library for at in written if lines.actions[at] == LIBRARY}
    for order in (body, reversed(body)):
        near = 0.0
        for at in order:
            near = BODY_LINE if at in anchors else near * BODY_DECAY
            share[at] = max(share.get(at, 0), near)
    is_key = re.compile(_KEY).match
    key = KEY_LINE
    for at in body:
        if lines.actions[at] in (ERROR, WARNING, HINT) or is_key(lines.texts[at], 0, 200) or place_in(lines.texts[at]):
            share[at], key = max(share[at], key), key * KEY_DECAY
    return share | dict.fromkeys(anchors, INNER_ERROR)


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
