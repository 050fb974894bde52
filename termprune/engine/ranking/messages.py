"""Takes a message apart into its place, what is incidental to it, and its kind."""

import re
from functools import lru_cache

MAX_READ_CHARS = 300  # of a line
_PLACE = re.compile(
    r"""(?<![\w@+./\\-])([\w@+./\\-]+\.[A-Za-z]\w{0,9})(?::|\(|", line |:line | line )\d+(?:[:,]\d+)?"""
)
# An address, a time of day, a duration, or the number that starts an item of a list.
_INCIDENTAL = re.compile(r"\d(?<!\d\d)(?:x[0-9a-f]+|\d:\d\d:\d\d\S*|[\d.]*+ ?m?s\b|(?<=^\d)\d*[:)]\d*)")
_CODE = r"""\b[A-Z]{1,4}\d{3,5}\b|(?:HTTP/[\d.]+"?|\b(?i:status|code|errno|signal)"?[=:]?) ?\d{1,3}\b"""
_STARTS_WITH_CODE = re.compile(r"\W*(?:(?:error|warning) )?([A-Z]{1,4}\d{3,5}):? ")
_QUOTED = r"""'[^']*'|"(?![A-Z]+ /)[^"]*"|`[^`]*[`']|‘[^’]*’"""
_PARTICULAR = re.compile(rf"({_CODE})|{_QUOTED}|(?<!\S)(?!HTTP/)(?:[^\s/\\_]*[/\\_]|\w+::)\S*|\d+|[{{}}\[\],:.]")
_COMPARISON = re.compile(
    r"[\s\d]*│ [-+] |\s*(?:[-+] |[-+]{1,3}\S|E |(?i:expected|actual|received|got|want|left|right)\b)"
)
_ZEROS = str.maketrans("123456789", "0" * 9)
_NAME_IN_CODE = re.compile(r"\b\w*(?:[a-z][A-Z]|[^\W_]_[^\W_])\w*")


def kind_of(message: str) -> str:
    """Returns a message without its names and numbers. A status or an error's code stays."""
    zeroed = message.translate(_ZEROS)  # so that a flood of one message is worked out once
    return _without_particulars(message if _has_code(zeroed) else zeroed)


@lru_cache(maxsize=4096)
def _has_code(message: str) -> bool:
    return bool(re.search(_CODE, message))


@lru_cache(maxsize=4096)
def _without_particulars(message: str) -> str:
    if coded := _STARTS_WITH_CODE.match(message):  # a checker's code names the cause better than its words do
        return coded[1]
    if message.startswith("{") or '="' in message:  # in a record, quotes stand round the message itself
        message = re.sub(r'(?<!\\)"|[,:=]', " ", message).replace('\\"', '"')
    return " ".join(_PARTICULAR.sub(lambda found: found[1] or "", message).split())


def place_in(text: str) -> re.Match[str] | None:
    """Finds the first `file:line`."""
    return _PLACE.search(text, 0, MAX_READ_CHARS) if "." in text else None


def starts_with_place(text: str) -> bool:
    return bool(_PLACE.match(text[:MAX_READ_CHARS].lstrip()))


def is_comparison(text: str) -> bool:
    """Returns whether a line gives an expected or an actual value."""
    return bool(_COMPARISON.match(text, 0, MAX_READ_CHARS))


def without_incidentals(text: str) -> str:
    """Returns what stays the same when a program says this again."""
    return _INCIDENTAL.sub("", text[:MAX_READ_CHARS].strip(" \t_━─")).strip()


def names_in(text: str) -> list[str]:
    """Returns the words that are written like names in code, such as `test_total` and `TestTotal`."""
    return _NAME_IN_CODE.findall(text[:MAX_READ_CHARS].strip("_"))
