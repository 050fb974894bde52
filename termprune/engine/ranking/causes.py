"""Tells which errors are one error met again, and which are only of one kind."""

import re
from functools import lru_cache
from typing import NamedTuple

from termprune.engine.ranking.blocks import TRACEBACK, Block
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.signals import ERROR, LIBRARY

_PLACE = r"""(?<![\w@+./\\-])([\w@+./\\-]+\.[A-Za-z]\w{0,9})(?::|\(|", line | line )(\d+)(?:[:,]\d+)?"""
_INCIDENTAL = r"0x[0-9a-f]+|\d\d:\d\d:\d\d\S*|\d[\d.]* ?m?s\b"
_PARTICULAR = r"""'[^']*'|"[^"]*"|`[^`]*[`']|‘[^’]*’|(?<!\S)(?:[^\s/\\_]*[/\\_]|\w+::)\S*|\d+"""
_INNERMOST_FIRST = ("at ", "-->", "#", "❯")
_READ_CHARS = 300


class Cause(NamedTuple):
    kind: str  # the message without its names and numbers
    exact: tuple[str, str]  # the message, and where it arose
    file: str
    message: int  # the position of the line that says it
    origin: int  # the position of the line that says where


def place_in(text: str) -> re.Match[str] | None:
    """The first `file:line`."""
    return re.compile(_PLACE).search(text, 0, _READ_CHARS) if "." in text else None


def kind_of(message: str) -> str:
    return re.compile(_PARTICULAR).sub("", message[:_READ_CHARS])


def cause_of(block: Block, lines: MarkedLines) -> Cause:
    message = origin = _message(block, lines)
    text = lines.texts[message][:_READ_CHARS].strip()
    if place := place_in(text):
        text = text[: place.start()] + text[place.end() :]
    else:
        origin = _origin(block, lines)
        place = place_in(lines.texts[origin])
    kind, words = _kind_and_words(text)
    file, where = (place[1], place[0]) if place else ("", "")
    return Cause(kind, (words, where), file, message, origin)


@lru_cache(maxsize=4096)
def _kind_and_words(message: str) -> tuple[str, str]:
    words = re.sub(_INCIDENTAL, "", message)
    return kind_of(words), words


def _message(block: Block, lines: MarkedLines) -> int:
    """A failed test's title and a traceback's first line say nothing of the cause; a line under them does."""
    if TRACEBACK in lines.texts[block.head]:
        return block.end - 1
    if block.is_titled:
        body = range(block.head + 1, block.end)
        return next((at for at in body if lines.actions[at] == ERROR and TRACEBACK not in lines.texts[at]), block.head)
    return block.head


def _origin(block: Block, lines: MarkedLines) -> int:
    """The innermost frame of the user's own code."""
    origin = block.head
    for at in range(block.head, block.end):
        if lines.actions[at] != LIBRARY and place_in(lines.texts[at]):
            origin = at
            if lines.texts[at].lstrip().startswith(_INNERMOST_FIRST):
                break
    return origin
