"""What the recap reads from the log."""

import sqlite3

from termprune.errors import TermpruneError


def commands_of(db: sqlite3.Connection, session: str) -> list[sqlite3.Row]:
    """Returns the session's terminal calls, oldest first, without those of termprune itself."""
    query = """SELECT id, project, command, family, exit_code, byte_count FROM calls
        WHERE session = ? AND terminal AND command != '' AND program NOT LIKE 'termprune%' ORDER BY time, seq"""
    return db.execute(query, [session]).fetchall()


def latest_session(db: sqlite3.Connection) -> str:
    row = db.execute("SELECT session FROM calls WHERE terminal AND session != '' ORDER BY time DESC").fetchone()
    if row is None:
        raise TermpruneError("no session has been logged yet")
    return str(row["session"])
