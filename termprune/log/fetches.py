"""What agents fetch back: the cost of pruning, and the first sign of a bad rule."""

import re
import sqlite3
import time

SAME_FETCH_SECONDS = 60
_SHOW = r"termprune show +([0-9a-z]+)(?: +(\d{1,15})(?:-(\d{1,15}))?)?"


def record_fetch(
    db: sqlite3.Connection, call_id: str, first: int | None, last: int | None, pattern: str, tokens: int, when: float
) -> None:
    statement = "INSERT INTO fetches (time, call_id, first, last, pattern, tokens) VALUES (?, ?, ?, ?, ?, ?)"
    db.execute(statement, (when, call_id, first, last, pattern, tokens))


def note_logged_fetch(db: sqlite3.Connection, command: str, tokens: int, when: float) -> None:
    """Counts a `show` that a hook or a history saw, if it could not count itself, as in a sandbox."""
    asked = re.findall(_SHOW, command) if "termprune show" in command else []
    when = when or time.time()
    uncounted = """SELECT 1 FROM calls WHERE id = ?1 AND NOT EXISTS
        (SELECT 1 FROM fetches WHERE call_id = ?1 AND (first IS ?2 OR ?2 IS NULL) AND abs(time - ?3) < ?4)"""
    for call_id, start, end in asked:
        first = int(start) if start else None
        if db.execute(uncounted, (call_id, first, when, SAME_FETCH_SECONDS)).fetchone():
            pattern = "?" if "--grep" in command or "--like" in command else ""
            record_fetch(db, call_id, first, int(end) if end else first, pattern, tokens // len(asked), when)
