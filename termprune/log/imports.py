"""What an import asks of the log: how far each history was read, and which of its calls are logged already."""

import sqlite3
from typing import NamedTuple

from termprune.log.calls import Call

SAME_COMPACTION_SECONDS = 60  # between the host's record of a compaction and its hook's
USUAL_PLACES = "*"  # stands among the paths once they have all been imported


class ReadHistory(NamedTuple):
    """A history file as the last import saw it."""

    path: str
    size: int
    modified: float
    whole: bool = True  # false if it is only followed, which may leave out old calls and other sessions


def read_histories(db: sqlite3.Connection) -> dict[str, ReadHistory]:
    """What format 1 read counts as changed, since it left out most of what explains the bill."""
    query = "SELECT path, iif(whole IS NULL, -1, size), modified, coalesce(whole, 1) FROM imports ORDER BY path"
    return {row[0]: ReadHistory(*row) for row in db.execute(query)}


def mark_read(db: sqlite3.Connection, histories: list[ReadHistory]) -> None:
    db.executemany("REPLACE INTO imports (path, size, modified, whole, calls) VALUES (?, ?, ?, ?, '')", histories)


def follow_history(db: sqlite3.Connection, path: str) -> None:
    """Has the profiler read this file whenever it changes. A hook calls this, so it writes only the first time."""
    if not db.execute("SELECT 1 FROM imports WHERE path = ?", [path]).fetchone():
        mark_read(db, [ReadHistory(path, -1, 0, whole=False)])


def call_with_host_id(db: sqlite3.Connection, agent: str, host_id: str, session: str | None) -> sqlite3.Row | None:
    """Looks in one session, or with None in all of them."""
    query = "SELECT * FROM calls WHERE host_id = ?1 AND host_id != '' AND agent = ?2"
    query += " AND ?3 IS NULL" if session is None else " AND session = ?3"
    row: sqlite3.Row | None = db.execute(query, (host_id, agent, session)).fetchone()
    return row


def calls_without_host_id(db: sqlite3.Connection, start: float, end: float) -> list[sqlite3.Row]:
    return db.execute("SELECT * FROM calls WHERE host_id = '' AND time BETWEEN ? AND ?", (start, end)).fetchall()


def complete_call(db: sqlite3.Connection, call_id: str, call: Call) -> None:
    """Adds to a logged call what only its history knows."""
    statement = """UPDATE OR IGNORE calls SET host_id = :host_id, next_words = :next_words,
        agent = iif(session = '' OR agent = '', :agent, agent), session = iif(session = '', :session, session),
        subagent = iif(subagent = '' AND (host_id = '' OR session = :subagent), :subagent, subagent),
        exit_code = coalesce(exit_code, :exit_code) WHERE id = :id"""
    db.execute(statement, call._asdict() | {"id": call_id})


def add_compaction(db: sqlite3.Connection, agent: str, session: str, subagent: str, time: float) -> bool:
    """Returns whether the compaction was new."""
    statement = """INSERT INTO compactions (agent, session, subagent, time) SELECT ?1, ?2, ?3, ?4 WHERE NOT EXISTS
        (SELECT 1 FROM compactions WHERE session = ?2 AND subagent = ?3 AND abs(time - ?4) < ?5)"""
    return bool(db.execute(statement, (agent, session, subagent, time, SAME_COMPACTION_SECONDS)).rowcount)
