"""Single calls: the largest, the latest, or one by its id."""

import sqlite3
from typing import NamedTuple

from termprune.errors import TermpruneError
from termprune.log.savings import PRUNABLE, SAVED
from termprune.log.scope import Scope
from termprune.log.weights import WEIGHED_CALLS


class Order(NamedTuple):
    field: str  # of LoggedCall
    descending: bool = True


LARGEST, LATEST = Order("tokens"), Order("time")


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
    tokens_shown AS tokens, {SAVED} AS saved, {PRUNABLE} AS prunable, carried, cost, coalesce(repeat, '') AS repeat
    FROM {WEIGHED_CALLS}"""


def find_call(db: sqlite3.Connection, call_id: str) -> LoggedCall:
    row = db.execute(f"{_SELECT} WHERE id = ?", [call_id]).fetchone()
    if row is None:
        raise TermpruneError(f"call {call_id} is no longer in the log")
    return LoggedCall(*row)


def list_calls(db: sqlite3.Connection, scope: Scope, order: Order, limit: int, search: str = "") -> list[LoggedCall]:
    """Returns the first calls in the order given whose id, tool or command holds the search text."""
    where, values = scope.where()
    if search:
        where += " AND instr(lower(id || ' ' || tool || ' ' || command), lower(?))"
        values.append(search)
    direction = "DESC" if order.descending else "ASC"
    ordering = f"{order.field} {direction} NULLS LAST, seq {direction}"
    rows = db.execute(f"{_SELECT} WHERE {where} ORDER BY {ordering} LIMIT ?", [*values, limit])
    return [LoggedCall(*row) for row in rows]


def is_empty(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM calls LIMIT 1").fetchone() is None


def has_explicit_calls(db: sqlite3.Connection, since: float) -> bool:
    """Returns whether calls have come in by a way that needs no hook, such as `run`, the API or the bridge."""
    query = "SELECT 1 FROM calls WHERE time >= ? AND source NOT IN ('hook', 'import') LIMIT 1"
    return db.execute(query, [since]).fetchone() is not None


def is_stored(db: sqlite3.Connection, call_id: str) -> bool:
    return db.execute("SELECT 1 FROM outputs WHERE call_id = ?", [call_id]).fetchone() is not None


def short_form_of(db: sqlite3.Connection, call: LoggedCall) -> str:
    """Returns the text that stood in for the call's output once it was old, or "" if it stayed whole."""
    query = "SELECT max(text) FROM shrunk WHERE session = ? AND call_id = ?"
    return db.execute(query, [call.session, call.id]).fetchone()[0] or ""
