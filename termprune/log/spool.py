"""A second log, for commands in a sandbox that may write to this one folder of our home and nowhere else in it.

The hook, which runs outside the sandbox, moves its rows into the main log.
"""

import os
import sqlite3
import time
from contextlib import closing

from termprune import faults
from termprune.errors import TermpruneError
from termprune.home import home, in_home
from termprune.log.database import connect, connect_readonly, log_path, transaction
from termprune.log.holdout import is_held_out
from termprune.settings import settings

ABANDONED_SECONDS = 24 * 3600  # after this long, a call that never finished counts as killed
FAILURE_SUFFIX = ".failure"  # of a file that carries the whole output of a failure to its hook
ID_COLUMNS = {"calls": "id", "outputs": "call_id", "views": "call_id", "seen": "call_id"}


def spool_folder() -> str:
    return in_home("spool")


def spool_path() -> str:
    return os.path.join(spool_folder(), "calls.db")


def sandboxed_log(session: str) -> str | None:
    """Returns the spool's path if a sandbox has closed the rest of our home, or None for the main log."""
    with faults.recorded("spool"):
        if not os.access(home(), os.W_OK) and os.access(spool_folder(), os.W_OK) and trial_allows(session):
            return spool_path()
    return None


def trial_allows(session: str) -> bool:
    """Returns whether a trial lets the session be pruned.

    The draw is in the main log, which only the hook can write. The spool gets a copy, so that it does not draw again.
    """
    if settings()["holdout"] <= 0:
        return True
    try:
        if not os.path.exists(log_path()) or is_held_out(connect_readonly(), session):
            return False
    except sqlite3.OperationalError:  # not drawn yet: this is the session's first command
        return False
    connect(spool_path()).execute("INSERT OR IGNORE INTO holdout VALUES (?, 0)", (session,))
    return True


def take_in() -> None:
    """Moves finished calls to the main log. A fault is only recorded, since the hook must go on to log its own call."""
    if not os.path.exists(spool_path()):
        return
    with faults.recorded("spool"):
        # A sandboxed command could plant a link here, to have us write where it cannot.
        if any(entry.is_symlink() for entry in os.scandir(spool_folder())):
            raise TermpruneError(f"{spool_folder()} holds a link, so it was not read; delete the link")
        with closing(connect(spool_path())) as spool:
            finished = """SELECT id FROM calls WHERE duration_ms IS NOT NULL
                OR coalesce((SELECT max(stored) FROM outputs WHERE call_id = calls.id), time) < ? ORDER BY seq"""
            for (call_id,) in spool.execute(finished, (time.time() - ABANDONED_SECONDS,)).fetchall():
                _move(spool, call_id)


def _move(spool: sqlite3.Connection, call_id: str) -> None:
    # The main log commits first: a crash between the two leaves a copy, never a loss.
    with transaction(spool), closing(connect()) as db, transaction(db):
        is_copied = db.execute("SELECT 1 FROM calls WHERE id = ?", (call_id,)).fetchone()
        for table, column in ID_COLUMNS.items():
            if not is_copied:
                _copy(spool, db, table, call_id)
            spool.execute(f"DELETE FROM {table} WHERE {column} = ?", (call_id,))


def _copy(spool: sqlite3.Connection, db: sqlite3.Connection, table: str, call_id: str) -> None:
    columns = [column["name"] for column in db.execute(f"PRAGMA table_info({table})") if column["name"] != "seq"]
    names, places = ", ".join(columns), ", ".join("?" * len(columns))
    rows = spool.execute(f"SELECT {names} FROM {table} WHERE {ID_COLUMNS[table]} = ? ORDER BY rowid", (call_id,))
    db.executemany(f"INSERT INTO {table} ({names}) VALUES ({places})", rows)
