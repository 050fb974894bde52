"""Reduces a line's shape to what says its type: how serious it is, and its message's words and slots."""

import re
from functools import lru_cache

from profiler.clustering.slots import NUMBER, SLOTS, VERSION, WORD
from profiler.clustering.vocabulary import LITERALS, PREPOSITIONS, UNITS, is_outcome

Key = tuple[str, ...]
MOST_WORDS = 60

_LETTERS = r"[^\W\d]"
_TOKEN = re.compile(rf"[{SLOTS}]|{_LETTERS}[\w$]*+(?:[-./@](?!PASS|FAIL)\w++)*+|[✓✔√✗✘✕×✖❌✅⚠]|^[-+>](?= )")
_ASSIGNED = re.compile(r"=(?<!msg=)(?<!message=)(?<!event=)(?<=\w=)(?:\w[\w$./@-]*+(?![=(])|(?=[ ,;]|$))")
# Up to three words in quotes, unless they are the message, an HTTP request or a JSON key.
_QUOTED = re.compile(
    rf"""["'`](?<!\w.)(?<!msg=.)(?<!message=.)(?<!msg":.)(?<!msg":\ .)(?<!message":.)(?<!message":\ .)
    (?![,:\ ]|[A-Z]+\ )(?:[^"'`\ ]*+\ ){{0,2}}[^"'`\ ]*+["'`](?!\w|:\ ?(?:["\[{{{SLOTS}]|true|false|null))""",
    re.VERBOSE,
)
_CLASS = re.compile(r"(?<![\w.])(?:[a-z]++\.){2,}+[A-Z][a-z][\w$]*+(?![.(]\w)")  # with its package
_VERSIONED = re.compile(rf"(?<=\w )[\w-]++(?= {VERSION})")
_SLOT_LIKE = frozenset(SLOTS) | LITERALS
_HEADER_WORD = re.compile(r"(?<![\w.$])[A-Za-z]++(?![\w.$])|[✓✔√✗✘✕×✖❌✅⚠]")


def outcomes_in(header: str) -> Key:
    return tuple(word.lower() for word in _HEADER_WORD.findall(header) if is_outcome(word) or word in ("E", "W"))


def message_key(message: str) -> Key:
    """Returns the message's words, with one WORD for each run of values."""
    if "=" in message:
        message = _ASSIGNED.sub(_as_slot, message.replace(" = ", "="))
    if '"' in message or "'" in message or "`" in message:
        message = _QUOTED.sub(_as_slot, message)
    if VERSION in message:
        message = _VERSIONED.sub(_as_slot, message)
    if "." in message[:-1]:
        message = _CLASS.sub(_as_slot, message)
    key: list[str] = []
    previous = ""
    for token in _TOKEN.findall(message):
        if token not in _SLOT_LIKE and not (previous == NUMBER and token in UNITS):
            key.append(token)
        elif not key or key[-1] != WORD:
            key.append(WORD)
        previous = token
    if key in ([], [WORD]):  # a ruler, a row of dots or of numbers
        return ("".join(dict.fromkeys(message.replace(" ", ""))),)
    return tuple(key[:MOST_WORDS])


def _as_slot(match: re.Match[str]) -> str:
    return f" {WORD} " if _is_value(match[0]) else match[0]


@lru_cache(maxsize=4096)
def _is_value(text: str) -> bool:
    return not (text in PREPOSITIONS or text == "version" or any(map(is_outcome, _TOKEN.findall(text))))
