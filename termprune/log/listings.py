"""Single calls: the largest, the latest, or one by its id."""

import sqlite3
from typing import NamedTuple

from termprune.errors import TermpruneError
from termprune.log.savings import PRUNABLE, SAVED
from termprune.log.scope import Scope
from termprune.log.weights import WEIGHED_CALLS

LARGEST = "tokens_shown DESC, seq DESC"
LATEST = "time DESC, seq DESC"


class LoggedCall(NamedTuple):
    id: str
    time: float
    agent: str
    session: str
    subagent: str
    project: str
    tool: str
    terminal: bool
    command: str
    exit_code: int | None
    tokens: int
    saved: int
    prunable: int
    carried: int | None
    cost: float | None
    repeat: str


_SELECT = f"""SELECT id, time, agent, session, subagent, project, tool, terminal, command, exit_code,
    tokens_shown, {SAVED}, {PRUNABLE}, carried, cost, coalesce(repeat, '') FROM {WEIGHED_CALLS}"""


def find_call(db: sqlite3.Connection, call_id: str) -> LoggedCall:
    row = db.execute(f"{_SELECT} WHERE id = ?", [call_id]).fetchone()
    if row is None:
        raise TermpruneError(f"call {call_id} is no longer in the log")
    return LoggedCall(*row)


def list_calls(db: sqlite3.Connection, scope: Scope, order: str, limit: int, search: str = "") -> list[LoggedCall]:
    """Returns the first calls in the order LARGEST or LATEST whose id, tool or command holds the search text."""
    where, values = scope.where()
    if search:
        where += " AND instr(lower(id || ' ' || tool || ' ' || command), lower(?))"
        values.append(search)
    chosen = f"SELECT seq FROM calls WHERE {where} ORDER BY {order} LIMIT ?"
    rows = db.execute(f"{_SELECT} WHERE seq IN ({chosen}) ORDER BY {order}", [*values, limit])
    return [LoggedCall(*row) for row in rows]


def is_empty(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM calls LIMIT 1").fetchone() is None
