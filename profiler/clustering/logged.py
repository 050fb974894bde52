"""The line types of the logged calls."""

import sqlite3
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from profiler.clustering.clusters import cluster, tokens_in
from profiler.clustering.expressions import pattern_for
from profiler.clustering.sampling import Drawn, draw
from profiler.clustering.templates import spread
from termprune.log.scope import Scope
from termprune.log.stored_calls import stored_calls

MOST_CALLS, MOST_BYTES = 300, 1_500_000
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
    tokens: int
    program: str
    calls: int
    estimated: bool  # scaled up from a sample of the calls
    places: list[tuple[Drawn, list[int]]] = field(repr=False, compare=False)  # where it was seen, by line number

    @cached_property
    def samples(self) -> list[Sample]:
        seen = [(drawn, number) for drawn, numbers in self.places for number in spread(numbers, MOST_SAMPLES)]
        return [Sample(drawn.id, number, drawn.lines[number - 1]) for drawn, number in spread(seen, MOST_SAMPLES)]

    @cached_property
    def pattern(self) -> str:
        return pattern_for(spread(self.lines(), 2000))

    def lines(self) -> list[str]:
        return [drawn.lines[number - 1] for drawn, numbers in self.places for number in numbers]


def line_types(db: sqlite3.Connection, scope: Scope) -> list[LineType]:
    """Returns the line types of each program in the scope, with the most tokens first."""
    by_program = defaultdict(list)
    for drawn in draw(db, stored_calls(db, scope), MOST_CALLS, MOST_BYTES):
        by_program[drawn.call["program"]].append(drawn)
    found = [line_type for calls in by_program.values() for line_type in types_in(calls)]
    return sorted(found, key=lambda line_type: -line_type.tokens)


def types_in(calls: Sequence[Drawn]) -> list[LineType]:
    """Returns the line types in one program's calls."""
    lines = [line for drawn in calls for line in drawn.lines]
    starts = [0, *accumulate(len(drawn.lines) for drawn in calls)]
    found = []
    for alike in cluster(lines):
        numbers = defaultdict(list)
        for number in alike.lines:
            call = bisect_left(starts, number) - 1
            numbers[call].append(number - starts[call])
        found.append(_line_type(alike.template, [(calls[call], own) for call, own in numbers.items()]))
    return sorted(found, key=lambda line_type: -line_type.tokens)


def _line_type(template: str, places: list[tuple[Drawn, list[int]]]) -> LineType:
    tokens = sum(drawn.scale * tokens_in([drawn.lines[number - 1] for number in numbers]) for drawn, numbers in places)
    return LineType(
        template=template,
        count=round(sum(drawn.scale * len(numbers) for drawn, numbers in places)),
        tokens=round(tokens),
        program=places[0][0].call["program"],
        calls=round(sum(drawn.weight for drawn, _ in places)),
        estimated=any(drawn.scale > 1 for drawn, _ in places),
        places=places,
    )
