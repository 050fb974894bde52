"""The bottom of the drill-down: a scope's line types, and the lines of one type."""

import sqlite3
from itertools import islice

from profiler.clustering import LineType, Sample, line_types
from profiler.clustering.logged import MOST_BYTES
from termprune.log.scope import Scope

MOST_LINES = 20_000


def noisiest_line_types(
    db: sqlite3.Connection, scope: Scope, limit: int, most_bytes: int = MOST_BYTES
) -> list[LineType]:
    """The lines of a file that the agent asked to read are not noise, unless that program is what was asked about."""
    return line_types(db, scope, limit, most_bytes, with_reads=scope.command is not None)


def lines_of(line_type: LineType) -> list[Sample]:
    places = ((call, number) for call, numbers in line_type.places for number in numbers)
    return [Sample(call.id, number, call.lines[number - 1]) for call, number in islice(places, MOST_LINES)]
