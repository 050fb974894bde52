"""Reduces lines to numbers by which they are recognised later, whatever gutter stands before them then.

A gutter is a line number, a search's `path:number:`, or a diff's sign.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple
from zlib import adler32, crc32

UNSEEN = 0
# How a line's gutter follows from that of the line above. Any other value is the checksum of a gutter that does not.
IN_FILE, IN_SEARCH, IN_CONTEXT, ADDED = REGULAR = (1, 2, 3, 4)
_IRREGULAR = 8
LONG_LINE_CHARS = 1000
_GUTTER = r"(?:([\w./\\@~-]{1,200}?)[:-])? {0,6}(\d{1,7})([\t→:-])"
_READ_GUTTER = r"() {0,6}(\d{1,7})(\t|→|: ?|\| ?)"  # a tool that reads files may put a space after the number


class Fingerprints(NamedTuple):
    texts: Sequence[int]  # the checksum of each line without its gutter, or UNSEEN
    gutters: Sequence[int]


class Seen(NamedTuple):
    """What one call put into the agent's context."""

    lines: Fingerprints
    written: bool = False  # the agent wrote these lines, rather than read them
    withheld: Sequence[int] = ()  # the checksums of the lines that were folded
    run: Sequence[int] = ()  # those of the check that ran, and of its errors
    sources: Collection[str] = ()  # the ids of the calls that its view points to


def fingerprints(lines: Sequence[str | None], is_read: bool) -> Fingerprints:
    """None stands for a line that nothing may be compared with. `is_read` is true of a tool that reads files."""
    has_gutter = re.compile(_READ_GUTTER if is_read else _GUTTER).match
    texts, gutters = [], []
    expected: object = ""  # what the next gutter must say to follow from this one
    place: object
    following: object
    in_hunk = False
    for line in lines:
        text = line or ""
        in_hunk = text.startswith("@@ -") or (in_hunk and text[:1] in " +-\\")
        if in_hunk and text[:1] in ("+", " "):
            gutter, kind = text[0], ADDED if text[0] == "+" else IN_CONTEXT
            place = following = gutter
        elif found := has_gutter(text):
            gutter, kind = found[0], IN_SEARCH if found[3] == "-" else IN_FILE
            place, following = (found[1], int(found[2])), (found[1], int(found[2]) + 1)
            if found[3] == ":" and not is_read:  # which lines matched is the answer to a search
                place = None
        else:
            gutter, kind = "", IN_FILE
            place = following = ""
        texts.append(UNSEEN if line is None else checksum(text[len(gutter) :]))
        if len(text) >= LONG_LINE_CHARS:  # it may fold by itself, so it needs a second checksum
            gutters.append(adler32(text.encode("utf-8", "replace")) | _IRREGULAR)
        else:
            gutters.append(kind if place == expected else checksum(gutter) | _IRREGULAR)
        expected = following
    return Fingerprints(texts, gutters)


def checksum(text: str) -> int:
    return crc32(text.encode("utf-8", "replace"), 1)  # starting from 1 keeps an empty line from being UNSEEN


def file_line(text: str) -> int:
    """Returns the line number that a file's numbered line starts with, or 0."""
    found = re.match(_READ_GUTTER, text)
    return int(found[2]) if found else 0
