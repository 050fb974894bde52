"""Draws logged outputs, so that work on a log of any size is bounded and its totals stay unbiased."""

import heapq
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from termprune.engine.terminal import split_lines, to_text
from termprune.log.outputs import read_chunks
from termprune.log.stored_calls import StoredCall, call_row

MOST_BYTES_OF_A_CALL = 1 << 20


class Drawn(NamedTuple):
    call: sqlite3.Row
    text: str  # of a very long output, only the start
    lines: list[str]
    weight: float  # how many calls of the log it stands for
    scale: float  # the same for its lines and tokens

    @property
    def id(self) -> str:
        return str(self.call["id"])


def draw(db: sqlite3.Connection, among: Sequence[StoredCall], most_calls: int, most_bytes: int) -> list[Drawn]:
    """Returns all the calls if they fit, or else a priority sample, which favours the big ones. Oldest first."""
    ranked = heapq.nlargest(most_calls + 1, among, key=_priority)
    count = size = 0
    while count < min(len(ranked), most_calls) and (size < most_bytes or count < 3):
        size += min(ranked[count].byte_count, MOST_BYTES_OF_A_CALL)
        count += 1
    threshold = _priority(ranked[count]) if count < len(ranked) else 0
    return [load(db, chosen.id, max(1, threshold / chosen.tokens)) for chosen in sorted(ranked[:count])]


def _priority(call: StoredCall) -> float:
    """Divides the tokens by a pseudo-random number fixed by the call, so that one log always gives one sample."""
    return call.tokens / ((call.seq * 0.6180339887498949) % 1 or 1)


def load(db: sqlite3.Connection, call_id: str, weight: float = 1) -> Drawn:
    call = call_row(db, call_id)
    data, scale = b"", weight
    for _, chunk in read_chunks(db, call_id):
        if len(data) + len(chunk) > MOST_BYTES_OF_A_CALL and data:
            scale *= max(1, call["byte_count"] / len(data))
            break
        data += chunk
    text = to_text(data)
    return Drawn(call, text, split_lines(text), weight, scale)
