"""The bottom of the drill-down: a scope's line types, and the lines of one type."""

import sqlite3
from itertools import islice

from profiler.clustering import LineType, Sample, line_types
from termprune.log.scope import Scope

MOST_LINES = 20_000


def noisiest_line_types(db: sqlite3.Connection, scope: Scope) -> list[LineType]:
    """The lines of a file that the agent asked to read are not noise, however alike they are."""
    return [kind for kind in line_types(db, scope) if any(call.call["family"] != "read" for call, _ in kind.places)]


def lines_of(line_type: LineType) -> list[Sample]:
    places = ((call, number) for call, numbers in line_type.places for number in numbers)
    return [Sample(call.id, number, call.lines[number - 1]) for call, number in islice(places, MOST_LINES)]
