"""Finds the calls whose output is stored, for the work that reads output again."""

import sqlite3
from typing import NamedTuple

from termprune.errors import TermpruneError
from termprune.log.scope import Scope

EXPLICIT_SOURCES = ("run", "prune", "api")  # their calls get the built-in rules without approval


class StoredCall(NamedTuple):
    seq: int
    id: str
    program: str
    family: str
    tokens: int  # as the host would show them
    byte_count: int
    tokens_shown: int


def stored_calls(db: sqlite3.Connection, scope: Scope) -> list[StoredCall]:
    """Returns the terminal calls in the scope that printed something."""
    where, values = scope.where()
    query = f"""SELECT seq, id, program, family, tokens_host, byte_count, tokens_shown FROM calls
        WHERE terminal AND tokens_host > 0 AND {where} AND id IN (SELECT call_id FROM outputs)"""
    return list(map(StoredCall._make, db.execute(query, values)))


def latest_stored_calls(db: sqlite3.Connection, search: str, limit: int) -> list[sqlite3.Row]:
    """Returns the calls with the text in their id or command, newest first, under the bridge's field names."""
    query = """SELECT id, time, command, exit_code AS exitCode, tokens_raw AS tokensRaw, tokens_shown AS tokensShown
        FROM calls WHERE instr(lower(id || ' ' || command), lower(?))
        AND EXISTS (SELECT 1 FROM outputs WHERE call_id = calls.id) ORDER BY seq DESC LIMIT ?"""
    return db.execute(query, (search, limit)).fetchall()


def call_row(db: sqlite3.Connection, call_id: str) -> sqlite3.Row:
    """Returns every column of a call, its figures included."""
    row: sqlite3.Row | None = db.execute("SELECT * FROM calls WHERE id = ?", (call_id,)).fetchone()
    if row is None:
        raise TermpruneError(f"no call has the id {call_id!r}")
    return row


def fetches_of(db: sqlite3.Connection, call_id: str) -> list[tuple[int | None, int | None, str]]:
    """Returns the first line, last line and pattern of each time that the call's output was fetched."""
    return db.execute("SELECT first, last, pattern FROM fetches WHERE call_id = ?", (call_id,)).fetchall()


def fetched_call_ids(db: sqlite3.Connection) -> list[str]:
    """Returns the calls whose output was fetched, newest first."""
    query = "SELECT id FROM calls WHERE id IN (SELECT call_id FROM fetches) ORDER BY seq DESC"
    return [call_id for (call_id,) in db.execute(query)]


def size_of_other_tools(db: sqlite3.Connection) -> tuple[int, int]:
    """Returns the number of calls of tools other than the terminal, and the tokens of their results."""
    calls, tokens = db.execute("SELECT count(*), total(tokens_host) FROM calls WHERE NOT terminal").fetchone()
    return calls, int(tokens)


def count_compactions(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) FROM compactions").fetchone()[0])
