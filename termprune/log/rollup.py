"""Sums the calls by session, tool, program and hour, so that each further question reads far fewer rows."""

import math
import sqlite3

from termprune.log.savings import PRUNABLE, SAVED, SAVED_USD
from termprune.log.scope import Scope
from termprune.log.weights import COST_OF_SHOWN_TOKEN, WEIGHED_CALLS

HOUR = 3600
# What is added up, by its name in the rows that `summed_calls` gives.
FIGURES = {
    "calls": "1",
    "tokens": "tokens_shown",
    "saved": SAVED,
    "prunable": PRUNABLE,
    "carried": "carried",
    "cost": "cost",
    "saved_usd": SAVED_USD,
    "prunable_usd": f"{PRUNABLE} * {COST_OF_SHOWN_TOKEN}",
}
_KEYS = "session, agent, project, tool, terminal, program"
_EACH_CALL = f"""SELECT {_KEYS}, command, time, {", ".join(f"{value} AS {name}" for name, value in FIGURES.items())}
    FROM {WEIGHED_CALLS}"""
_ROLL_UP = f"""CREATE TEMP TABLE rollup AS SELECT {_KEYS}, '' AS command, max(time) AS time,
    {", ".join(f"sum({name}) AS {name}" for name in FIGURES)}
    FROM ({_EACH_CALL}) GROUP BY {_KEYS}, CAST(time / {HOUR} AS INTEGER)"""


def summed_calls(db: sqlite3.Connection, scope: Scope, by_command: bool = False) -> tuple[str, list[object]]:
    """Returns a query for rows that add up to the scope's calls, and its parameters."""
    # The rollup leaves out the targets of other tools, of which there is no end.
    needs_targets = (by_command or scope.command is not None) and not scope.terminal_only
    first = None if scope.since is None else math.ceil(scope.since / HOUR) * HOUR
    last = None if scope.until is None else scope.until // HOUR * HOUR
    if needs_targets or (first is not None and last is not None and first > last):
        parts = [(_EACH_CALL, scope)]
    else:
        _bring_up_to_date(db)
        parts = [("SELECT * FROM rollup", scope._replace(since=first, until=last))]
        parts += [] if first == scope.since else [(_EACH_CALL, scope._replace(until=first))]
        parts += [] if last == scope.until else [(_EACH_CALL, scope._replace(since=last))]
    query = " UNION ALL ".join(f"{source} WHERE {part.where()[0]}" for source, part in parts)
    return query, [value for _, part in parts for value in part.where()[1]]


def data_version(db: sqlite3.Connection) -> int:
    """Returns a number that changes whenever another connection writes to the log."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])


def _bring_up_to_date(db: sqlite3.Connection) -> None:
    """The connection's temporary database notes which state of the log its rollup was made from."""
    state = hash((data_version(db), db.total_changes)) % 2**30 + 1
    if db.execute("PRAGMA temp.user_version").fetchone()[0] != state:
        db.execute("PRAGMA temp_store = MEMORY")  # a sandbox may have no folder for temporary files
        db.execute("DROP TABLE IF EXISTS temp.rollup")
        db.execute(_ROLL_UP)
        db.execute(f"PRAGMA temp.user_version = {state}")
