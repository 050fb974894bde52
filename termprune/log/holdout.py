"""Draws the sessions that stay unpruned, so that the others have something to be compared with."""

import os
import sqlite3

from termprune.settings import settings

IDLE_SECONDS = 600  # a longer gap between two calls is a person's break, and counts as this much

_CONTEXT = "input_tokens + cache_read_tokens + cache_write_tokens"
_DRAWN = "session IN (SELECT session FROM holdout)"
# What the trial compares. Each query gives one value for each session.
MEASURES = {
    # A fetch is in the calls' tokens already when a hook saw it run.
    "tokens": f"""
        SELECT session, SUM(tokens_shown + tokens_spent) + CASE WHEN MAX(program = 'termprune show') THEN 0
            ELSE TOTAL(CASE WHEN pruned THEN (SELECT TOTAL(tokens) FROM fetches WHERE call_id = id) END) END
        FROM calls WHERE {_DRAWN} GROUP BY 1""",
    "bill": f"SELECT session, SUM(cost) FROM bills WHERE {_DRAWN} GROUP BY 1 HAVING COUNT(cost) = COUNT(*)",
    "model input": f"SELECT session, SUM({_CONTEXT}) FROM turns WHERE {_DRAWN} GROUP BY 1",
    "calls": f"SELECT session, COUNT(*) FROM calls WHERE {_DRAWN} GROUP BY 1",
    "peak context": f"SELECT session, MAX({_CONTEXT}) FROM turns WHERE {_DRAWN} AND subagent = '' GROUP BY 1",
    "minutes": f"""
        SELECT session, TOTAL(MIN(gap, {IDLE_SECONDS})) / 60
        FROM (SELECT session, time - LAG(time) OVER (PARTITION BY session ORDER BY time) AS gap
            FROM calls WHERE {_DRAWN})
        GROUP BY 1""",
    "success": f"SELECT session, outcome = 'success' FROM outcomes WHERE {_DRAWN}",
}


def is_held_out(db: sqlite3.Connection, session: str) -> bool:
    """Draws once, at a session's first call. A later change of the share moves no session to the other group."""
    share = settings()["holdout"]
    if not session or share <= 0:
        return False
    if (drawn := _drawn(db, session)) is not None:
        return drawn
    if db.execute("SELECT 1 FROM calls WHERE session = ? AND pruned LIMIT 1", (session,)).fetchone():
        return False  # it began before the trial, and belongs to neither group
    held_out = int.from_bytes(os.urandom(4)) < share * 2**32
    db.execute("INSERT OR IGNORE INTO holdout VALUES (?, ?)", (session, held_out))
    return bool(_drawn(db, session))  # a parallel call of the same session may have drawn first


def group_sizes(db: sqlite3.Connection) -> tuple[int, int]:
    """Returns how many sessions were drawn to be pruned, and how many to be held out."""
    pruned, held_out = db.execute("SELECT total(NOT held_out), total(held_out) FROM holdout").fetchone()
    return int(pruned), int(held_out)


def measure_groups(db: sqlite3.Connection, measure: str) -> tuple[list[float], list[float]]:
    """Returns one of MEASURES for each pruned session, and for each held-out one."""
    rows = db.execute(f"SELECT * FROM ({MEASURES[measure]}) JOIN holdout USING (session)").fetchall()
    return [value for _, value, held_out in rows if not held_out], [value for _, value, held_out in rows if held_out]


def _drawn(db: sqlite3.Connection, session: str) -> bool | None:
    row = db.execute("SELECT held_out FROM holdout WHERE session = ?", (session,)).fetchone()
    return bool(row[0]) if row else None
