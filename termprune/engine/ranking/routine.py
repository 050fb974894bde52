"""Finds the lines that a program prints many of, and the odd ones among them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from termprune.engine.ranking import tuning

MAX_WORDS = 40  # of a line; the rest are not compared
_SEPARATORS = bytes.maketrans(b"\"',=()[]{}|", b" " * 11)
_NO_DIGITS = bytes.maketrans(b"123456789abcdef", b"0" * 15)  # hexadecimal ones too
_DIGITS = b"0123456789"
_VARIABLE = re.compile(rb"[\d/\\_]|\w[.:-]+\w|^\W{4,}$")  # a number, a path, a name in code, or a bar
_NUMBER = re.compile(rb"(\d{1,15}(?:\.\d+)?)[a-zA-Z%/]{0,4}")

Form = tuple[bytes, ...]  # a line's words, with an empty one for each that varies


class Routine(NamedTuple):
    """Holds positions of lines. Each group is in order, and includes its odd lines."""

    groups: list[list[int]]
    odd: list[tuple[str, list[int]]]  # each odd word, and the lines that hold it
    statuses: list[int]  # the first line with each usual status


def shape_of(text: str) -> bytes:
    """Returns a line without its digits."""
    return text.encode("utf-8", "replace").translate(None, _DIGITS).strip()


def find_routine(texts: Sequence[str], positions: Sequence[int]) -> Routine:
    """Lines are alike when they differ only in numbers, paths and names, and in at most one other word."""
    data = "\n".join(map(texts.__getitem__, positions)).encode("utf-8", "replace").translate(_SEPARATORS)
    lines = dict(zip(positions, data.split(b"\n"), strict=False))
    by_form = _by_form(lines, data)
    by_pattern: defaultdict[tuple[Form, int], list[int]] = defaultdict(list)
    for form, shared in shared_patterns({form: len(members) for form, members in by_form.items()}).items():
        by_pattern[shared] += by_form[form]
    routine = Routine([], [], [])
    for (pattern, size), members in by_pattern.items():
        members.sort()
        if len(members) >= tuning.ROUTINE_LINES:
            routine.groups.append(members)
            _examine(members, list(map(lines.__getitem__, members)), pattern, routine)
        elif len(members) <= size * tuning.RARE_SHARE:  # all the lines like these joined a larger group
            routine.odd.append((lines[members[0]].split()[pattern.index(b"?")].decode(errors="replace"), members))
    return routine


def shared_patterns(sizes: Mapping[Form, int]) -> dict[Form, tuple[Form, int]]:
    """Takes the number of lines of each form. Returns, where many lines share one, its widest pattern and its size."""
    uses = Counter(chain.from_iterable(form * min(size, tuning.ROUTINE_LINES) for form, size in sizes.items()))
    seldom = {word for word, count in uses.items() if count < tuning.ROUTINE_LINES}
    patterns = {form: found for form in sizes if (found := _open_patterns(form, seldom))}
    totals: Counter[Form] = Counter()
    for form, found in patterns.items():
        for pattern in found:
            totals[pattern] += sizes[form]
    widest = {form: max(found, key=totals.__getitem__) for form, found in patterns.items()}
    return {form: (each, totals[each]) for form, each in widest.items() if totals[each] >= tuning.ROUTINE_LINES}


def _by_form(lines: dict[int, bytes], data: bytes) -> dict[Form, list[int]]:
    by_shape: defaultdict[bytes, list[int]] = defaultdict(list)
    for at, shape in zip(lines, data.translate(_NO_DIGITS).split(b"\n"), strict=False):
        by_shape[shape].append(at)
    constant = cache(_constant_part)
    by_form: defaultdict[Form, list[int]] = defaultdict(list)
    for members in by_shape.values():
        by_form[tuple(map(constant, lines[members[0]].split(None, MAX_WORDS)[:MAX_WORDS]))] += members
    return by_form


def _constant_part(word: bytes) -> bytes:
    if not word.isascii() and b"/" not in word and any(map(str.isalpha, word.decode(errors="ignore"))):
        return word.translate(None, _DIGITS)  # in a language without spaces, a word is a whole sentence
    return b"" if _VARIABLE.search(word) else word


def _open_patterns(form: Form, seldom: set[bytes]) -> list[Form]:
    """Returns the form, and the form with each word left open, as far as other lines might share them."""
    singular = seldom.intersection(form)
    if len(singular) > 1:
        return []
    may_open = len(form) - form.count(b"") > 1  # one word must stay
    indexes = [index for index, word in enumerate(form) if may_open and word and (not singular or word in singular)]
    return [form, *((*form[:index], b"?", *form[index + 1 :]) for index in indexes)]


def _examine(members: list[int], lines: list[bytes], pattern: Form, routine: Routine) -> None:
    """Adds the statuses and the odd values in each varying column of one group."""
    width = len(pattern)
    if width == MAX_WORDS:
        lines = [b" ".join(line.split(None, width)[:width]) for line in lines]
    words = b" ".join(lines).split()
    for index in [index for index, word in enumerate(pattern) if word in (b"", b"?")]:
        column = words[index::width]
        counts = Counter(column)
        statuses = _statuses(column, counts)
        rare = [value for value in statuses if counts[value] <= len(column) * tuning.RARE_SHARE]
        usual = [value for value in statuses if value not in rare]
        is_count = len(usual) >= tuning.FEW_ALIKE and all(value.isdigit() and len(value) <= 2 for value in usual)
        if len(usual) > 1 and not is_count:
            routine.statuses.extend(members[column.index(value)] for value in usual)
        if not statuses and _NUMBER.fullmatch(column[0]):
            odd = [[row] for row in _far_numbers(column, counts)]
        else:
            odd = [[row for row, each in enumerate(column) if each == value] for value in rare or _strays(counts)]
        routine.odd.extend((column[rows[0]].decode(errors="replace"), [members[row] for row in rows]) for rows in odd)


def _strays(counts: Counter[bytes]) -> list[bytes]:
    """Returns the few words that occur once in a column whose many other words all recur."""
    seldom = [word for word, count in counts.items() if count < tuning.FEW_ALIKE]
    is_settled = len(seldom) <= tuning.FEW_ALIKE and counts.total() * tuning.RARE_SHARE >= len(counts)
    return [word for word in seldom if word.isalpha()] if is_settled else []


def _statuses(column: list[bytes], counts: Counter[bytes]) -> list[bytes]:
    """Returns the values of a column that holds a few of them again and again. A clock's column has none."""
    if not 1 < len(counts) <= min(tuning.STATUS_VALUES, len(column) // tuning.FEW_ALIKE):
        return []
    is_clock = column == sorted(column) and column[0][:1].isdigit() and (len(counts) > 2 or b":" in column[0])
    return [] if is_clock else list(counts)


def _far_numbers(column: list[bytes], counts: Counter[bytes]) -> Iterator[int]:
    """Yields the rows whose number is far above or below all its neighbours. Where many are, none is odd."""
    numbers = {word: float(found[1]) if (found := _NUMBER.fullmatch(word)) else 0.0 for word in counts}
    values = list(map(numbers.__getitem__, column))
    size = min(tuning.NEIGHBOUR_LINES, len(values) // 2)
    runs = [values[start : start + size] for start in range(0, len(values), size)]
    high, low = [], []
    for index, run in enumerate(runs):
        neighbours = runs[abs(index - 1)]  # the run before, and for the first one the run after
        top, bottom = max(neighbours), min(neighbours)
        ceiling = max(top * tuning.ODD_HIGH_FACTOR, top + (top - bottom) * tuning.ODD_HIGH_FACTOR)
        floor = bottom / tuning.ODD_LOW_FACTOR
        if 0 < ceiling < max(run):
            high.append(index * size + next(row for row, value in enumerate(run) if value > ceiling))
        # A counter starts low, and a zero is far only from large numbers.
        if (index or run != sorted(run)) and min(run) < floor and (min(run) or floor >= 1):
            low.append(index * size + next(row for row, value in enumerate(run) if value < floor))
    for rows in (high, low):
        yield from rows if len(rows) <= tuning.FEW_ALIKE else ()
