"""Finds the row that another route has already written for a call that a hook reports."""

import re
import sqlite3
import time

from termprune.log.calls import Call

ENDED_WITHIN_SECONDS = 60
_RECENT_RUNS = """
    SELECT id, command FROM (SELECT * FROM calls ORDER BY seq DESC LIMIT 200)
    WHERE source = 'run' AND host_id = '' AND session IN ('', ?) AND time + duration_ms / 1000.0 > ?"""


def is_logged_at(db: sqlite3.Connection, call: Call) -> bool:
    """Matches by time, for hosts that give every hook of one call the same timestamp and no id."""
    return bool(db.execute("SELECT 1 FROM calls WHERE session = ? AND time = ?", (call.session, call.time)).fetchone())


def adopt_run(db: sqlite3.Connection, call: Call, shown: str) -> bool:
    """Gives the row that `termprune run` wrote the host's identifiers. False if there is none, as in a sandbox."""
    footer_ids = re.findall(r"termprune show (\w+) ", shown[-2000:])
    for run in db.execute(_RECENT_RUNS, (call.session, time.time() - ENDED_WITHIN_SECONDS)).fetchall():
        # Output that passed through has no footer to name it.
        if run["id"] in footer_ids if footer_ids else run["command"] in call.command:
            statement = "UPDATE calls SET agent = ?, session = ?, subagent = ?, host_id = ? WHERE id = ?"
            db.execute(statement, (call.agent, call.session, call.subagent, call.host_id, run["id"]))
            return True
    return False
