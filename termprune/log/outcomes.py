"""How each session's task ended, as a person or a harness records it."""

import os
import sqlite3
import time

from termprune.errors import TermpruneError

OUTCOMES = ("success", "failure")


def record_outcome(db: sqlite3.Connection, session: str, outcome: str, when: float | None = None) -> None:
    db.execute("INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?)", (session, outcome, when or time.time()))


def latest_session(db: sqlite3.Connection, folder: str) -> str:
    """Returns the last session that worked in this folder, below it or above it."""
    here = os.path.join(folder, "")
    latest = "SELECT project, session, MAX(time) AS last FROM calls WHERE session != '' AND project != '' GROUP BY 1"
    for project, session, _ in db.execute(f"{latest} ORDER BY last DESC").fetchall():
        there = os.path.join(project, "")
        if here.startswith(there) or there.startswith(here):
            return str(session)
    raise TermpruneError(f"no session has been logged in {folder}: name one with --session")


def outcome_times(db: sqlite3.Connection) -> list[tuple[float, str]]:
    """Returns each outcome with the time of its session's last call, however much later it was recorded."""
    ended = "SELECT max(time) FROM calls WHERE session = outcomes.session"
    return db.execute(f"SELECT coalesce(({ended}), time), outcome FROM outcomes").fetchall()
