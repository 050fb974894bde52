"""The line types of the logged calls."""

import sqlite3
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, groupby
from math import ceil
from typing import NamedTuple

from profiler.clustering.clusters import cluster
from profiler.clustering.sampling import Drawn, draw
from profiler.clustering.templates import spread
from termprune.log.outputs import read_view
from termprune.log.scope import Scope
from termprune.log.stored_calls import StoredCall, stored_calls

MOST_BYTES = 8_000_000  # of output that is read for one list
LEAST_BYTES = 30_000  # that are read of any one program
CALLS_BEFORE_SCALING = 5  # a type seen in fewer sampled calls is counted only where it was seen
MOST_SAMPLES = 20


@dataclass(frozen=True)
class Sample:
    call_id: str
    number: int
    text: str


@dataclass(frozen=True)
class LineType:
    template: str
    count: int
    tokens: int  # as the agent got them
    program: str
    calls: int
    estimated: bool  # from a sample of the program's calls
    places: list[tuple[Drawn, list[int]]] = field(repr=False, compare=False)  # where it was seen, by line number

    @cached_property
    def samples(self) -> list[Sample]:
        seen = [(drawn, number) for drawn, numbers in self.places for number in spread(numbers, MOST_SAMPLES)]
        return [Sample(drawn.id, number, drawn.lines[number - 1]) for drawn, number in spread(seen, MOST_SAMPLES)]

    def lines(self) -> list[str]:
        return [drawn.lines[number - 1] for drawn, numbers in self.places for number in numbers]


class _Place(NamedTuple):
    """The lines of one type in one call."""

    drawn: Drawn
    numbers: list[int]
    size: float  # in proportion to the tokens that the agent got of them


def line_types(
    db: sqlite3.Connection, scope: Scope, limit: int = 1000, most_bytes: int = MOST_BYTES, with_reads: bool = True
) -> list[LineType]:
    """Returns the line types with the most tokens. Counts are exact if the scope's output fits in `most_bytes`.

    Otherwise each program is sampled on its own, so that its types never add up to more than the agent got.
    """
    by_program = defaultdict(list)
    for call in stored_calls(db, scope):
        if with_reads or call.family != "read":
            by_program[call.program].append(call)
    sizes = {program: sum(call.byte_count for call in calls) for program, calls in by_program.items()}
    share = most_bytes / max(1, sum(sizes.values()))
    found: list[LineType] = []
    for calls in sorted(by_program.values(), key=_tokens, reverse=True):
        if len(found) == limit and found[-1].tokens >= _tokens(calls):
            break
        sample = draw(db, calls, len(calls), max(LEAST_BYTES, ceil(share * sizes[calls[0].program]) + 1))
        types = types_in(_fitted(sample, _tokens(calls)), _delivered_lines(db, sample))
        if len(sample) < len(calls):
            types = [replace(kind, calls=min(kind.calls, len(calls)), estimated=True) for kind in types]
        found = sorted(found + types, key=lambda kind: -kind.tokens)[:limit]
    return found


def _tokens(calls: Sequence[StoredCall]) -> int:
    return sum(call.tokens_shown for call in calls)


def _fitted(sample: list[Drawn], tokens: int) -> list[Drawn]:
    """Corrects the weights, so that the sample stands for exactly the tokens that the program is known to have."""
    certain = sum(drawn.call["tokens_shown"] for drawn in sample if drawn.weight == 1)
    claimed = sum(drawn.weight * drawn.call["tokens_shown"] for drawn in sample if drawn.weight > 1)
    factor = (tokens - certain) / (claimed or 1)
    return [
        drawn._replace(weight=drawn.weight * factor, scale=drawn.scale * factor) if drawn.weight > 1 else drawn
        for drawn in sample
    ]


def _delivered_lines(db: sqlite3.Connection, sample: list[Drawn]) -> dict[str, set[int]]:
    views = {drawn.id: read_view(db, drawn.id) for drawn in sample if drawn.call["pruned"]}
    return {call: {row.number for row in view.draft.rows} for call, view in views.items() if view and view.draft}


def types_in(calls: Sequence[Drawn], delivered: Mapping[str, Container[int]] = {}) -> list[LineType]:
    """Returns the line types in one program's calls. Of a pruned call, only the `delivered` lines have tokens."""
    lines = [line for drawn in calls for line in drawn.lines]
    starts = [0, *accumulate(len(drawn.lines) for drawn in calls)]
    types, call_sizes = [], defaultdict[str, float](float)
    for alike in cluster(lines):
        per_character = max(1, alike.tokens) / sum(len(lines[number - 1]) + 1 for number in alike.lines)
        places = []
        for call, numbers in groupby(alike.lines, key=lambda number: bisect_left(starts, number) - 1):
            drawn, own = calls[call], [number - starts[call] for number in numbers]
            shown = [number for number in own if number in delivered[drawn.id]] if drawn.id in delivered else own
            places.append(_Place(drawn, own, per_character * sum(len(drawn.lines[n - 1]) + 1 for n in shown)))
            call_sizes[drawn.id] += places[-1].size
        types.append((alike.template, places))
    is_sample = any(drawn.scale > 1 for drawn in calls)
    found = [_line_type(template, places, call_sizes, is_sample) for template, places in types]
    return sorted(found, key=lambda line_type: (-line_type.tokens, -line_type.count))


def _line_type(template: str, places: list[_Place], call_sizes: Mapping[str, float], is_sample: bool) -> LineType:
    """Each call's logged tokens are shared among its line types, by their size."""
    is_common = sum(place.drawn.weight > 1 for place in places) >= CALLS_BEFORE_SCALING
    calls = lines = tokens = 0.0
    for drawn, numbers, size in places:
        weight = drawn.weight if is_common else min(1, drawn.weight)
        calls += weight
        lines += len(numbers) * drawn.scale * weight / (drawn.weight or 1)
        tokens += weight * drawn.call["tokens_shown"] * size / (call_sizes[drawn.id] or 1)
    seen = [(drawn, numbers) for drawn, numbers, _ in places]
    return LineType(template, round(lines), int(tokens), seen[0][0].call["program"], round(calls), is_sample, seen)
