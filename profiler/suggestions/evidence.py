"""Which lines of a logged call the agent showed that it needed."""

import sqlite3
from collections.abc import Collection
from contextlib import suppress

from profiler.clustering.sampling import Drawn
from termprune.engine.patterns import compiled
from termprune.errors import TermpruneError
from termprune.log.stored_calls import fetches_of


def fetched_lines(db: sqlite3.Connection, drawn: Drawn) -> set[int]:
    fetched: set[int] = set()
    for first, last, pattern in fetches_of(db, drawn.id):
        numbers = range(max(first or 1, 1), min(last or len(drawn.lines), len(drawn.lines)) + 1)
        if pattern:
            with suppress(TermpruneError):
                search = compiled(pattern).search
                fetched.update(number for number in numbers if search(drawn.lines[number - 1]))
        elif drawn.call["pruned"] or len(numbers) < len(drawn.lines):  # else it is a person having a look
            fetched.update(numbers)
    return fetched


def used_lines(drawn: Drawn, among: Collection[int]) -> set[int]:
    """Returns those of the lines with a word that the agent used in its next step and could read in no other line."""
    words = drawn.call["next_words"].split()
    if not words:
        return set()
    elsewhere = "\n".join(line for number, line in enumerate(drawn.lines, 1) if number not in among)
    words = [word for word in words if word not in elsewhere and word not in drawn.call["command"]]
    return {number for word in words for number in among if word in drawn.lines[number - 1]}
