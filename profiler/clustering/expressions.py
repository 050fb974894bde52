"""Writes an RE2 pattern for lines of one type: wide enough for the next run, and no wider."""

import re
from collections import defaultdict
from collections.abc import Sequence

from profiler.clustering.slots import EPOCH, HEX, LONGEST_LINE, NUMBER, SLOTS, TIME, WORD, shapes_of
from profiler.clustering.templates import spread
from profiler.clustering.vocabulary import could_be_name
from termprune.engine.patterns import compiled

MOST_LAYOUTS = 6
_FEW_VALUES, _MOST_CHOICES = 4, 12
_ANY = r"\S+"
HOME_FOLDER = re.compile(r"(?:/home/|/Users/|[A-Za-z]:\\Users\\)[^/\\\s]+|/root(?=/)")
_HASHES = ("[0-9a-f]+", "(?:0x)?[0-9a-fA-F-]{4,}")
_SLOT_RUN = re.compile(f"[{SLOTS}]+")
_SPECIAL = re.compile(r"[\\.+*?()|\[\]{}^$]")
_ZERO_OR_HTTP_OK = re.compile(r"\D*(?:0|20[014]|304)\D*")


def pattern_for(lines: Sequence[str]) -> str:
    """Returns a pattern anchored at both ends, so that a line with anything more in it does not match."""
    layouts: dict[int, list[list[str]]] = defaultdict(list)
    is_padded = False
    for line in lines:
        tokens = re.findall(r"[^ \t]+", line[:LONGEST_LINE])
        layouts[len(tokens)].append(tokens)
        is_padded = is_padded or " ".join(tokens) != line[:LONGEST_LINE].strip(" \t")
    commonest = sorted(layouts.values(), key=len, reverse=True)[:MOST_LAYOUTS]
    choices = [(r"\s+" if is_padded else " ").join(map(_column_pattern, zip(*rows, strict=True))) for rows in commonest]
    start = r"\s*" if any(line.startswith((" ", "\t")) for line in lines) else ""
    end = r"\s*" if any(line.endswith((" ", "\t")) for line in lines) else ""
    return f"^{start}{_either(choices)}{end}$"


def _column_pattern(column: Sequence[str]) -> str:
    values = sorted(set(column))
    if any(map(HOME_FOLDER.search, values)):  # a teammate's is another
        return _ANY
    shapes = set(shapes_of(values))
    if len(values) == 1 and TIME not in min(shapes) and not any(map(str.isdigit, values[0])):
        return _literal(values[0])
    if (
        len(column) >= 10
        and len(values) <= _FEW_VALUES
        and TIME not in min(shapes)
        and all(map(_ZERO_OR_HTTP_OK.fullmatch, values))
    ):
        return _either([_literal(value) for value in values])
    for pattern in _HASHES if HEX in shapes else ():
        if all(map(re.compile(pattern).fullmatch, values)):
            return pattern
    outlines = {_SLOT_RUN.sub(WORD, shape) for shape in shapes}
    if len(outlines) == 1 or _is_closed_set(outlines, len(column)):
        for number in (r"[\d.]+", r"\d\S*", _ANY):
            pattern = _either(
                sorted({_shape_pattern(shape, number) for shape in (outlines if number == _ANY else shapes)})
            )
            if pattern.count("|") <= _MOST_CHOICES and all(map(compiled(pattern).fullmatch, spread(values, 100))):
                return _ANY if outlines == {WORD} and shapes - {NUMBER, EPOCH} else pattern
    label = re.match(r"\D*?[=:(\[]", values[0])
    return _literal(label[0]) + r"\S*" if label and values[-1].startswith(label[0]) else _ANY


def _is_closed_set(outlines: set[str], seen: int) -> bool:
    """Says whether these look like all the values there are, such as states, so that a new one should not match."""
    if len(outlines) > _MOST_CHOICES or seen < 5 * len(outlines):
        return False
    last_words = [words[-1] for outline in outlines if (words := re.findall(r"[^\W\d]+", outline))]
    return len(outlines) <= _FEW_VALUES or sum(map(could_be_name, last_words)) * 2 < len(last_words)


def _shape_pattern(shape: str, number: str) -> str:
    return _SLOT_RUN.sub(lambda run: number if run[0] in (NUMBER, EPOCH) else _ANY, _literal(shape))


def _literal(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _either(choices: Sequence[str]) -> str:
    return choices[0] if len(choices) == 1 else f"(?:{'|'.join(choices)})"
