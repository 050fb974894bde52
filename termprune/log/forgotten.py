"""Checksums of what `forget` removed, so that no import brings it back. They hold no text."""

import hashlib
import re
import sqlite3
import time

HOOK_SLACK_SECONDS = 30  # between a host's clock for a call and its hook's
WRAPPER_SLACK_SECONDS = 2
ALWAYS = (0.0, 1e18)
FORMAT_1 = "format 1"  # stands among the checksums, with the time at which such a log was upgraded
_RANDOM = re.compile(r"[A-Za-z0-9]{12}")


def is_random(host_id: str) -> bool:
    """A random id names the same thing in any session. A counted one, such as `call_1`, starts again in each."""
    return bool(_RANDOM.search(host_id))


def checksum(session: str, name: str) -> str:
    """`name` is the host's id of a call or turn, an output's hash, a command after "$ ", or "" for the session."""
    return hashlib.blake2s(f"{session} {name}".encode(), digest_size=6).hexdigest()


def note_forgotten(db: sqlite3.Connection, call_id: str | None, session: str | None) -> None:
    """Runs before one call, one session, or with neither everything is deleted."""
    chosen = {"id": call_id, "session": session}
    in_session = "(:session IS NULL OR session = :session)"
    calls = f"SELECT session, host_id, command, time, source FROM calls WHERE id = coalesce(:id, id) AND {in_session}"
    turns = f"SELECT session, host_id, '', time, '' FROM turns WHERE :id IS NULL AND {in_session}"
    marks, sessions = [], {session or ""}
    for name, host_id, command, when, source in db.execute(f"{calls} UNION ALL {turns}", chosen):
        sessions.add(name)
        if host_id:
            marks.append((checksum("" if is_random(host_id) else name, host_id), *ALWAYS))
        elif source == "hook":
            marks.append((checksum(name, f"$ {command}"), when - HOOK_SLACK_SECONDS, when + HOOK_SLACK_SECONDS))
        else:  # `termprune run` and our tools do not know the session or the call that asked for them
            marks.append((checksum("", "$ "), when - WRAPPER_SLACK_SECONDS, when + WRAPPER_SLACK_SECONDS))
    without_id = f"""SELECT session, output_hash, view_hash FROM calls
        WHERE id = coalesce(:id, id) AND {in_session} AND session != '' AND host_id = ''"""
    for name, *hashes in db.execute(without_id, chosen):  # `prune_history` may be given the result again
        marks += [(checksum(name, each), *ALWAYS) for each in hashes if each]
    if call_id is None:  # a history may hold more of the session than the log did
        marks += [(checksum(name, ""), 0, time.time()) for name in sessions if name]
    db.executemany("REPLACE INTO forgotten VALUES (?, ?, ?)", marks)


def has_forgotten(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM forgotten WHERE checksum != ?", [FORMAT_1]).fetchone())


def unrecorded_until(db: sqlite3.Connection) -> float:
    """Returns the time before which a call that a hook had logged may have been forgotten without a trace."""
    return float(db.execute("SELECT total(until) FROM forgotten WHERE checksum = ?", [FORMAT_1]).fetchone()[0])


def is_forgotten(db: sqlite3.Connection, session: str, host_id: str, start: float, end: float) -> bool:
    """Tells whether the call or turn with this id was forgotten, or its session at that time."""
    keys = checksum(session, ""), checksum(session, host_id), checksum("" if is_random(host_id) else session, host_id)
    return any(_is_marked(db, key, start, end) for key in set(keys))


def is_forgotten_command(db: sqlite3.Connection, session: str, command: str, start: float, end: float) -> bool:
    """For calls that were logged without the host's id. One that logged itself has neither session nor command."""
    return _is_marked(db, checksum(session, f"$ {command}"), start, end)


def _is_marked(db: sqlite3.Connection, key: str, start: float, end: float) -> bool:
    query = "SELECT 1 FROM forgotten WHERE checksum = ? AND since <= ? AND until >= ?"
    return bool(db.execute(query, (key, end, start)).fetchone())
