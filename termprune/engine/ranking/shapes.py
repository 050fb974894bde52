"""A line's shape is what stays the same when a program prints it again."""

from collections import Counter
from itertools import compress, count
from operator import itemgetter

_DIGITS = b"0123456789"
EDGE_BYTES = 10
ROUTINE_LINES = 4  # of one shape
ROUTINE_EDGES = 8  # other shapes that start, or end, alike


def shape_of(text: str) -> bytes:
    return text.encode("utf-8", "replace").translate(None, _DIGITS).strip()


def shapes_of(data: bytes) -> list[bytes]:
    """Returns the shape of each finished line."""
    return list(map(bytes.strip, data.translate(None, _DIGITS).split(b"\n")[:-1]))


def unusual(shapes: list[bytes]) -> list[int]:
    """The positions of the lines that the program does not print many like."""
    rare = [shape for shape, lines in Counter(shapes).items() if lines < ROUTINE_LINES]
    for edge in (slice(EDGE_BYTES), slice(-EDGE_BYTES, None)):
        edges = list(map(itemgetter(edge), rare))
        seldom = {each for each, alike in Counter(edges).items() if alike < ROUTINE_EDGES}
        rare = list(compress(rare, map(seldom.__contains__, edges))) if seldom else []
    return list(compress(count(), map(set(rare).__contains__, shapes))) if rare else []
