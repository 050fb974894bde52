"""Scores the lines of one block, as shares of the block's own score."""

import re

from termprune.engine.ranking.blocks import Block
from termprune.engine.ranking.causes import Cause, place_in
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.ranking.shapes import shape_of
from termprune.engine.signals import DROP, ERROR, FOLD, HINT, LIBRARY, WARNING

INNER_ERROR = 0.9
INNER_ERRORS = 6
KEY_LINE = 0.75
KEY_DECAY = 0.98
BODY_LINE = 0.7
SHORT_BLOCK_LINES = 6  # too few to be worth cutting
BODY_DECAY = 0.87
LIBRARY_LINE = 0.08
CI_LIBRARY_LINE = 0.25  # a CI job fails on a machine that the agent cannot look at, often inside a library
NOISE_LINE = 0.05
_KEY = r"[\s\d]*│ [-+] |\s*(?:[-+>] |[-+]{1,3}\S|E |(?i:expected|actual|received|got|want)\b)"


def shares(block: Block, cause: Cause, lines: MarkedLines) -> dict[int, float]:
    """Lines count by their nearness to what went wrong and where, so that what is shown reads as a piece."""
    written = [at for at in range(block.head, block.end) if lines.texts[at].strip()]
    body = [at for at in written if lines.actions[at] not in (LIBRARY, DROP, FOLD)]
    inner = {shape_of(lines.texts[at]): at for at in reversed(body) if lines.actions[at] == ERROR}
    pointed_at = [at for at in body if lines.texts[at].startswith(">  ")][:1]  # the statement that failed
    anchors = {block.head, cause.message, cause.origin, *pointed_at, *sorted(inner.values())[:INNER_ERRORS]}
    library = CI_LIBRARY_LINE if lines.failed_steps else LIBRARY_LINE
    share = {at: library if lines.actions[at] == LIBRARY else NOISE_LINE for at in written}
    share.update(dict.fromkeys(body, BODY_LINE if len(body) <= SHORT_BLOCK_LINES else 0.0))
    for order in (body, reversed(body)):
        near = 0.0
        for at in order:
            near = BODY_LINE if at in anchors else near * BODY_DECAY
            share[at] = max(share[at], near)
    is_key = re.compile(_KEY).match
    key = KEY_LINE
    for at in body:
        if lines.actions[at] in (ERROR, WARNING, HINT) or is_key(lines.texts[at], 0, 200) or place_in(lines.texts[at]):
            share[at] = max(share[at], key)
            key *= KEY_DECAY
    return share | dict.fromkeys(anchors, INNER_ERROR)
