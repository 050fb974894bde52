"""Keeps a bounded sample of an output too large to hold: its start, its end, trouble, and unusual lines."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import accumulate, compress, count, islice
from operator import itemgetter

from termprune.engine.ranking import tuning
from termprune.engine.result import Request, Result
from termprune.engine.rulebook import Rulebook
from termprune.engine.signals import ERROR, EXIT, HINT, KEEP, WARNING, Signals, signals_for
from termprune.engine.stages import Pruning, Sample
from termprune.engine.terminal import to_text
from termprune.engine.tokens import estimate

ERROR_BYTES, OTHER_BYTES = 3200, 800  # kept after a line, and a quarter as much before it
TAIL_BYTES = 200_000
EXAMPLES = 3  # of each shape of trouble
ERRORS_PER_CHUNK, WARNINGS_PER_CHUNK = 100, 30
UNUSUAL_PER_CHUNK = 20  # more than this, and an unusual line is nothing rare
PROBE_BYTES = 50_000
MAX_WINDOWS = 60  # of each of: the first found, the last found
MAX_REPEATS = 500
MAX_SHAPES = 100_000
LINE_BYTES = 4000
_STRONG, _WEAK = (ERROR, EXIT, KEEP), (WARNING, HINT)
_VARIABLE = b"0123456789abcdef"

Window = tuple[int, bytes]  # the number of its first line, and its lines


class _Windows:
    """Keeps a few lines of each shape with their surroundings, and later ones alone so that they can be counted."""

    def __init__(self, reach: int) -> None:
        self._reach = reach
        self._first: list[Window] = []
        self._last: deque[Window] = deque(maxlen=MAX_WINDOWS)
        self._repeats: deque[Window] = deque(maxlen=MAX_REPEATS)
        self._met: Counter[int] = Counter()

    def has_met(self, line: bytes) -> bool:
        return _shape(line) in self._met

    def add(self, data: bytes, starts: Iterable[int], number: int) -> None:
        """`starts` are the offsets of lines in `data`, whose first line has this number."""
        if len(self._met) > MAX_SHAPES:
            self._met.clear()
        counted = 0
        for start in sorted(starts):
            number, counted = number + data.count(b"\n", counted, start), start
            line = _line_at(data, start)
            self._met[shape := _shape(line)] += 1
            if self._met[shape] > EXAMPLES:
                self._repeats.append((number, _clipped(line)))
            else:
                windows = self._first if len(self._first) < MAX_WINDOWS else self._last
                windows.append(_window(data, start, number, self._reach))

    def __iter__(self) -> Iterator[Window]:
        return iter([*self._repeats, *self._first, *self._last])


class Sieve:
    def __init__(self, command: str, rulebook: Rulebook) -> None:
        self._command, self._rulebook = command, rulebook
        self._signals = Signals(())
        self._errors = _Windows(ERROR_BYTES)
        self._others = _Windows(OTHER_BYTES)  # apart, so that warnings cannot crowd an error out
        self._tail = self._open_line = b""
        self._lines = self._tokens = 0

    def add(self, data: bytes) -> None:
        """Takes plain bytes, about a megabyte at a time."""
        self._tokens += estimate(data)
        data = self._open_line + data
        end = data.rfind(b"\n") + 1
        data, self._open_line = data[:end], _clipped(data[end:])
        if not data:
            return
        if not self._lines:
            packs = self._rulebook.packs_for(self._rulebook.classify(self._command), to_text(data))
            self._signals = signals_for(packs, self._rulebook)
            self._others.add(data, [0], 1)
        self._errors.add(data, self._error_starts(data), self._lines + 1)
        warnings = islice(self._signals.marked_lines(data, _WEAK), WARNINGS_PER_CHUNK)
        self._others.add(data, {*warnings, *_unusual_starts(data)}, self._lines + 1)
        self._tail = _ending(self._tail + data if len(data) < TAIL_BYTES else data)
        self._lines += data.count(b"\n")

    def _error_starts(self, data: bytes) -> Iterator[int]:
        """Where errors are many, only one line of each shape is searched."""
        starts = list(islice(self._signals.marked_lines(data, _STRONG), ERRORS_PER_CHUNK))
        yield from starts
        if len(starts) == ERRORS_PER_CHUNK:
            rest = data[starts[-1] :]
            by_shape = dict(zip(_shapes(rest), rest.split(b"\n"), strict=True))
            distinct = b"\n".join([*by_shape.values(), b""])
            lines = (_line_at(distinct, start) for start in self._signals.marked_lines(distinct, _STRONG))
            unmet = (line for line in lines if not self._errors.has_met(line))
            found = {data.find(b"\n" + line + b"\n") + 1 for line in islice(unmet, ERRORS_PER_CHUNK)}
            yield from found.difference(starts)

    def prune(self, request: Request, rulebook: Rulebook, call_id: str, unfinished: bytes) -> Result:
        """Prunes the output so far. Unless the ranker is in force, the result is unchanged and has no text."""
        open_line = _clipped(self._open_line + unfinished)
        ending = (self._lines - self._tail.count(b"\n") + 1, self._tail + open_line if open_line else self._tail[:-1])
        windows = (*self._errors, *self._others, ending)
        kept = {number: line for first, lines in windows for number, line in enumerate(lines.split(b"\n"), first)}
        numbers = sorted(kept)
        text = to_text(b"".join(_clipped(kept[number]) + b"\n" for number in numbers))
        sample = Sample(numbers, self._lines + bool(open_line), self._tokens)
        pruning = Pruning(text, request, rulebook, call_id, 0, sample)
        result = pruning.result() if pruning.ranks else Result(call_id, "", None, self._tokens, self._tokens)
        return result if result.changed else result._replace(text="")


def _window(data: bytes, start: int, number: int, reach: int) -> Window:
    first = data.rfind(b"\n", 0, max(start - reach // 4, 0)) + 1
    lines = data[first : data.find(b"\n", min(start + reach, len(data) - 1))]
    if len(lines) > 4 * LINE_BYTES:
        lines = b"\n".join(map(_clipped, lines.split(b"\n")))
    return number - data.count(b"\n", first, start), lines


def _unusual_starts(data: bytes) -> Iterator[int]:
    if len(_unusual(_shapes(data[:PROBE_BYTES]))) <= UNUSUAL_PER_CHUNK:
        positions = _unusual(_shapes(data)[:-1])
        if 0 < len(positions) <= UNUSUAL_PER_CHUNK:
            lengths = [0, *accumulate(map(len, data.split(b"\n", positions[-1])))]
            yield from (lengths[at] + at for at in positions)


def _ending(data: bytes) -> bytes:
    """Returns the last whole lines."""
    start = data.rfind(b"\n", 0, max(len(data) - TAIL_BYTES, 0)) + 1
    first = _line_at(data, start)
    return _clipped(first) + data[start + len(first) :]


def _line_at(data: bytes, start: int) -> bytes:
    return data[start : data.find(b"\n", start)]


def _shapes(data: bytes) -> list[bytes]:
    return data.translate(None, _VARIABLE).split(b"\n")


def _shape(line: bytes) -> int:
    return hash(line.translate(None, _VARIABLE))


def _clipped(line: bytes) -> bytes:
    return line if len(line) <= LINE_BYTES else line[: LINE_BYTES // 2] + "…".encode() + line[-LINE_BYTES // 2 :]


def _unusual(shapes: list[bytes]) -> list[int]:
    """Returns the positions of the lines that the program does not print many like."""
    rare = [shape for shape, lines in Counter(shapes).items() if lines < tuning.FEW_ALIKE]
    for edge in (slice(tuning.EDGE_CHARS), slice(-tuning.EDGE_CHARS, None)):
        edges = list(map(itemgetter(edge), rare))
        seldom = {each for each, alike in Counter(edges).items() if alike < tuning.ROUTINE_LINES}
        rare = list(compress(rare, map(seldom.__contains__, edges))) if seldom else []
    return list(compress(count(), map(set(rare).__contains__, shapes))) if rare else []
