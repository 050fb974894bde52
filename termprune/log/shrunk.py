"""The short forms of old results. They are stored so that every later request sends the very same text."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple


class Shrunk(NamedTuple):
    result: str  # names the message's result within its session
    call_id: str
    tokens_saved: int
    text: str  # empty for a result that stays whole


class StoredCall(NamedTuple):
    id: str
    host_id: str
    output_hash: str
    view_hash: str


def read_short_forms(db: sqlite3.Connection, session: str) -> dict[str, str]:
    return dict(db.execute("SELECT result, text FROM shrunk WHERE session = ?", (session,)).fetchall())


def write_short_forms(db: sqlite3.Connection, session: str, when: float, forms: Iterable[Shrunk]) -> None:
    """Twin results can share one logged call, which is never credited with more than the agent got of it."""
    statement = """INSERT OR IGNORE INTO shrunk (session, time, result, call_id, tokens_saved, text)
        VALUES (?, ?, ?, ?, ?, ?)"""
    credit = """UPDATE calls SET tokens_shrunk = min(tokens_shrunk + ?, tokens_shown),
        shrunk_after_ms = max(CAST((? - time) * 1000 AS INTEGER), 0) WHERE id = ?"""
    for form in forms:
        if db.execute(statement, (session, when, *form)).rowcount and form.text:
            db.execute(credit, (form.tokens_saved, when, form.call_id))


def note_request(db: sqlite3.Connection, session: str, when: float) -> float:
    """Records that the session's messages are being sent, and returns the seconds since they last were."""
    last = db.execute("SELECT time FROM requests WHERE session = ?", (session,)).fetchone()
    db.execute("REPLACE INTO requests (session, time) VALUES (?, ?)", (session, when))
    return float(when - last[0]) if last else 0.0


def stored_calls(db: sqlite3.Connection, session: str) -> list[StoredCall]:
    """Returns the session's calls whose output `show` can print, oldest first."""
    query = """SELECT id, host_id, output_hash, view_hash FROM calls
        WHERE session = ? AND EXISTS (SELECT 1 FROM outputs WHERE call_id = id) ORDER BY time, seq"""
    return [StoredCall(*row) for row in db.execute(query, (session,))]
