"""A second log, for commands in a sandbox that may write to this one folder of our home and nowhere else in it.

The hook, which runs outside the sandbox, moves its rows into the main log.
"""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing

from termprune import faults
from termprune.errors import TermpruneError
from termprune.home import in_home
from termprune.log.calls import Call, logged_id
from termprune.log.database import connect, connect_readonly, log_path, transaction
from termprune.log.holdout import is_held_out
from termprune.settings import settings

CLAIM_SECONDS = 120  # how long a finished call waits for its hook; a background command has none
ABANDONED_SECONDS = 24 * 3600  # without new output, a call that never finished counts as killed
MAX_MEASURED_BYTES = 100_000  # more than any host shows
ID_COLUMNS = {"calls": "id", "outputs": "call_id", "views": "call_id"}

# The output and its exit code -> what the host would have shown of it.
HostCut = Callable[[str, int | None], str]


def spool_folder() -> str:
    return in_home("spool")


def spool_path() -> str:
    return os.path.join(spool_folder(), "calls.db")


def may_prune(session: str) -> bool:
    """A trial's draw is in the main log, which only the hook can write. The spool gets a copy, lest it draw anew."""
    if settings()["holdout"] <= 0:
        return True
    try:
        if not os.path.exists(log_path()) or is_held_out(connect_readonly(), session):
            return False
    except sqlite3.OperationalError:  # not drawn yet: this is the session's first command
        return False
    connect(spool_path()).execute("INSERT OR IGNORE INTO holdout VALUES (?, 0)", (session,))
    return True


def take_in(host_cut: HostCut, call: Call | None = None, shown: str = "") -> bool:
    """Moves finished calls to the main log. True if `shown`, the output of the hook's `call`, is already pruned."""
    if not os.path.exists(spool_path()):
        return False
    try:
        return _take_in(host_cut, call, shown)
    except Exception as error:  # the hook must go on to log its own call
        faults.record("spool", error)
        return False


def _take_in(host_cut: HostCut, call: Call | None, shown: str) -> bool:
    # A sandboxed command could plant a link here, to have us write where it cannot.
    if any(entry.is_symlink() for entry in os.scandir(spool_folder())):
        raise TermpruneError(f"{spool_folder()} holds a link, so it was not read; delete the link")
    with closing(connect(spool_path())) as spool:
        rows = spool.execute("SELECT * FROM calls").fetchall()
        if not rows:
            return False
        own = next((row for row in rows if call and _is_own(row, call, shown)), None)
        # The main log commits first: a crash between the two leaves a copy, never a loss.
        with transaction(spool), closing(connect()) as db, transaction(db):
            for row in rows:
                _settle(spool, db, row, call if row is own else None, host_cut)
        return own is not None


def _is_own(row: sqlite3.Row, call: Call, shown: str) -> bool:
    """The sandbox does not learn the host's id of a call, so the two are joined by the id in our footer."""
    return bool(row["pruned"]) and row["session"] == call.session and f"termprune show {row['id']} " in shown


def _settle(
    spool: sqlite3.Connection, db: sqlite3.Connection, row: sqlite3.Row, call: Call | None, host_cut: HostCut
) -> None:
    call_id = row["id"]
    last_stored = spool.execute("SELECT max(stored) FROM outputs WHERE call_id = ?", (call_id,)).fetchone()[0]
    idle = time.time() - (last_stored or row["time"])
    if row["duration_ms"] is None:  # still running
        if idle < ABANDONED_SECONDS:
            return
    elif row["pruned"] and call is None and idle < CLAIM_SECONDS:
        return
    # A command whose output passed through has reached the hook, which logs it like any other.
    if row["pruned"] or row["exit_code"] is None:
        _adopt(spool, db, row, call, host_cut)
    for table, column in ID_COLUMNS.items():
        spool.execute(f"DELETE FROM {table} WHERE {column} = ?", (call_id,))


def _adopt(
    spool: sqlite3.Connection, db: sqlite3.Connection, row: sqlite3.Row, call: Call | None, host_cut: HostCut
) -> None:
    call_id = row["id"]
    if db.execute("SELECT 1 FROM calls WHERE id = ?", (call_id,)).fetchone() or (call and logged_id(db, call)):
        return
    for table in ID_COLUMNS:
        _copy(spool, db, table, call_id)
    # Nobody may have read an unclaimed call, so it must not count as something the main agent has seen.
    subagent, host_id = (call.subagent, call.host_id) if call else ("background", "")
    db.execute("UPDATE calls SET subagent = ?, host_id = ? WHERE id = ?", (subagent, host_id, call_id))
    if row["pruned"]:
        from termprune.engine.terminal import to_text
        from termprune.engine.tokens import estimate
        from termprune.log.outputs import read_chunks

        _, start = next(read_chunks(db, call_id), (1, b""))
        unpruned = estimate(host_cut(to_text(start[:MAX_MEASURED_BYTES]), row["exit_code"]))
        db.execute("UPDATE calls SET tokens_host = ? WHERE id = ?", (unpruned, call_id))


def _copy(spool: sqlite3.Connection, db: sqlite3.Connection, table: str, call_id: str) -> None:
    columns = [column["name"] for column in db.execute(f"PRAGMA table_info({table})") if column["name"] != "seq"]
    names, places = ", ".join(columns), ", ".join("?" * len(columns))
    rows = spool.execute(f"SELECT {names} FROM {table} WHERE {ID_COLUMNS[table]} = ? ORDER BY rowid", (call_id,))
    db.executemany(f"INSERT INTO {table} ({names}) VALUES ({places})", rows)
