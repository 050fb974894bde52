"""Finds where a line's message starts, after any timestamp, host, level, thread and component."""

import re

from profiler.clustering.slots import EPOCH, NUMBER, SLOTS, TIME

_LEVEL_WORDS = "TRACE|DEBUG|FINE|INFO|NOTICE|LOG|WARN|WARNING|ERROR|SEVERE|FATAL|CRITICAL|FAILURE"
_LEVEL = rf"(?:{_LEVEL_WORDS}|{_LEVEL_WORDS.title()}|[VDIWEF]|info|debug|warn)[:,]? "
_BRACKETS = r"\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\] ?|\([^() ]*+\) "
_VALUES = rf"(?:[{SLOTS}!-@\[-`{{-~]++(?<!:) |{_BRACKETS})*+"  # cells without a word, and anything in brackets

_LABELS = rf"(?:\S+ (?={EPOCH} )|{NUMBER} (?:\S+ ){{1,3}}(?={EPOCH} )|\S+ \| )?"
_PIPED = rf"[^|A-Za-z]*{TIME}[^|A-Za-z]*+\|(?: ?[^| ]*+ ?\|){{0,4}} ?"
_STAMP = re.compile(rf"{_PIPED}|{_LABELS}{_VALUES}")
_LEVEL_FIRST = re.compile(rf"{_LEVEL}{_VALUES}")
_LEVEL_AFTER_FIELDS = re.compile(rf"(?:{_LEVEL}|(?:\S++(?<!:) {_VALUES}){{1,4}}?(?:{_LEVEL_WORDS}):? ){_VALUES}")
_COMPONENT = re.compile(
    rf"""(?:\S++(?<!:)\ ){{0,3}}?\S+[\[(]\ ?{NUMBER}[\])](?:\ \(\S+\))?:\ # host program[pid]:
    |(?<={TIME}\ {NUMBER}\ {TIME}\ )\S++(?<!:)\ \S+:\ # syslog's host program:
    |(?![A-Za-z][a-z]+(?:ed|ing)\b)\S+?(?::|\ :|\ -)\ # a logger's name, unless it is the message's verb
    |(?:\w+(?:\.[\w$]+)+\ |[A-Z]+\ (?=\[))(?:{_BRACKETS}|-\ )*""",
    re.VERBOSE,
)
_SIGN_OF_HEADER = re.compile(rf"[{TIME}{EPOCH}]|^{NUMBER} {NUMBER} |\[(?i:{_LEVEL_WORDS}) ?\]")
_WORD = re.compile(r"[^\W\d_]")


def message_start(shape: str) -> int:
    """Returns the length of the shape's header, which never takes the last word of a line."""
    stamp = _end(_STAMP, shape, 0)
    stamped = _SIGN_OF_HEADER.search(shape, 0, stamp)
    level = _end(_LEVEL_AFTER_FIELDS if stamped else _LEVEL_FIRST, shape, stamp)
    if not stamped and level == stamp:
        return 0
    for end in (_end(_COMPONENT, shape, level), level, stamp):
        if _WORD.search(shape, end):
            return end
    return 0


def _end(pattern: re.Pattern[str], shape: str, start: int) -> int:
    match = pattern.match(shape, start)
    return match.end() if match else start
