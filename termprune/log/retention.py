"""Keeps the log from growing for ever, and forgets on request."""

import sqlite3
import time

from termprune.errors import TermpruneError
from termprune.log.database import transaction
from termprune.settings import read_settings, settings

DAY_SECONDS = 86_400
GRACE_SECONDS = 3600  # so that a busy log is swept once an hour, not on every call
CHUNKS_BETWEEN_CHECKS = 100
SESSION_TABLES = ("turns", "compactions", "outcomes", "holdout", "loaded", "bills", "unweighed", "shrunk", "requests")


def is_due(db: sqlite3.Connection) -> bool:
    """Whether to run `expire`. Cheap enough to ask on every call."""
    ends = "SELECT (SELECT stored FROM outputs ORDER BY rowid LIMIT 1), (SELECT max(rowid) FROM outputs)"
    oldest, newest_row = db.execute(ends).fetchone()
    cutoff = time.time() - settings()["retention"]["days"] * DAY_SECONDS - GRACE_SECONDS
    return newest_row is not None and (oldest < cutoff or newest_row % CHUNKS_BETWEEN_CHECKS == 0)


def expire(db: sqlite3.Connection, spare: str = "") -> None:
    """Deletes stored output past the age and size limits, oldest first. The calls' figures stay."""
    try:
        limits = read_settings()["retention"]
    except TermpruneError:
        return  # the defaults could delete what the person meant to keep
    oldest, room = time.time() - limits["days"] * DAY_SECONDS, limits["megabytes"] * 1e6
    sizes = "SELECT call_id, max(stored), sum(length(data)) FROM outputs GROUP BY call_id ORDER BY max(rowid) DESC"
    expired = []
    for call_id, stored, size in db.execute(sizes).fetchall():
        room -= size
        if (stored < oldest or room < 0) and call_id != spare:
            expired.append((call_id,))
    if expired:
        with transaction(db):
            for table in ("outputs", "views", "seen", "shrunk"):
                db.executemany(f"DELETE FROM {table} WHERE call_id = ?", expired)
        db.executescript("PRAGMA incremental_vacuum")


def forget(db: sqlite3.Connection, call_id: str | None = None, session: str | None = None) -> int:
    """Deletes one call, one session, or with neither everything. Returns the number of calls deleted."""
    from termprune.log.forgotten import note_forgotten  # it needs hashlib, which costs a hook 2 ms

    chosen = {"id": call_id, "session": session}
    calls = "FROM calls WHERE (:id IS NULL OR id = :id) AND (:session IS NULL OR session = :session)"
    with transaction(db):
        note_forgotten(db, call_id, session)
        db.execute(f"REPLACE INTO unweighed SELECT session, -1 {calls}", chosen)
        db.execute(f"DELETE FROM weights WHERE seq IN (SELECT seq {calls})", chosen)
        for table in ("outputs", "views", "seen", "shrunk", "fetches"):
            everything = ":id IS NULL AND :session IS NULL"
            db.execute(f"DELETE FROM {table} WHERE {everything} OR call_id IN (SELECT id {calls})", chosen)
        for table in SESSION_TABLES if call_id is None else ():
            db.execute(f"DELETE FROM {table} WHERE :session IS NULL OR session = :session", chosen)
        if call_id is None:  # most hosts name a history after its session
            db.execute("DELETE FROM imports WHERE :session IS NULL OR instr(path, :session)", chosen)
        count = db.execute(f"DELETE {calls}", chosen).rowcount
    db.executescript("PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(TRUNCATE)")
    return count
