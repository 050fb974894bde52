"""What is in an agent's context, which is what a fold may point to."""

import json
import os
import sqlite3
import time
from array import array
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import NamedTuple

from termprune.engine.fingerprints import Fingerprints, Seen, checksum
from termprune.engine.result import Earlier
from termprune.home import in_home, write_private
from termprune.log.calls import Call

MAX_SESSION_CALLS = 1000  # looked at, with those of other sub-agents, so that a late call costs what an early one does
REPORTED_AGAIN_SECONDS = 60
_CONTEXT = f"""
    SELECT id, time, tokens_shown, tool, command, lines, written, withheld, run
    FROM (SELECT seq AS recent FROM calls WHERE session = :session AND time <= :time AND time > max(:unrecorded,
              (SELECT coalesce(max(time), 0) FROM compactions
               WHERE session = :session AND subagent IN (:subagent, '') AND time <= :time))
          ORDER BY time DESC, seq DESC LIMIT {MAX_SESSION_CALLS})
    JOIN calls ON seq = recent LEFT JOIN seen ON call_id = id
    WHERE agent = :agent AND subagent = :subagent AND id != :id
        AND (source != 'run' OR :source = 'run')  -- its output may have gone to a file, or to a sub-agent
    ORDER BY time DESC, seq DESC LIMIT :calls"""
_NOTHING = Seen(Fingerprints((), ()))


class Held(NamedTuple):
    """What the host is sure to hold still: so many calls and tokens back, and nothing from before so long a pause."""

    calls: int
    tokens: int
    idle_seconds: float


class Context:
    """The calls since the agent's last compaction that its host still holds, newest first, read when first needed."""

    def __init__(self, db: sqlite3.Connection, call: Call, call_id: str, held: Held, own: Seen | None = None) -> None:
        """`own` is the text that this very call wrote."""
        self._db, self._call, self._id, self._held, self._own = db, call, call_id, held, own

    def __iter__(self) -> Iterator[Earlier]:
        return iter(self._calls)

    @cached_property
    def _calls(self) -> list[Earlier]:
        call, held = self._call, self._held
        calls = [Earlier(self._id, call.tool, call.command, self._own)] if self._own else []
        later, tokens = call.time or time.time(), 0
        values = {"id": self._id, "time": later, "calls": held.calls, "unrecorded": _unrecorded_compaction(call)}
        rows = self._db.execute(_CONTEXT, call._asdict() | values).fetchall() if call.session else []
        for call_id, when, shown, tool, command, *stored in rows:
            tokens += shown
            if tokens > held.tokens or later - when > held.idle_seconds:
                break
            later = when
            calls.append(Earlier(call_id, tool, command, _seen(*stored) if stored[0] else _NOTHING))
        return calls


def _seen(lines: bytes, written: bool, withheld: bytes, run: bytes) -> Seen:
    numbers = memoryview(lines).cast("I")
    half = len(numbers) // 2
    return Seen(Fingerprints(numbers[:half], numbers[half:]), written, array("I", withheld), array("I", run))


def write_seen(db: sqlite3.Connection, call_id: str, seen: Seen) -> None:
    lists = [*seen.lines.texts, *seen.lines.gutters], seen.withheld, seen.run
    lines, withheld, run = (array("I", numbers).tobytes() for numbers in lists)
    row = call_id, lines, seen.written, withheld, " ".join(sorted(seen.sources)), run
    db.execute("INSERT OR REPLACE INTO seen VALUES (?, ?, ?, ?, ?, ?)", row)


def fold_sources(db: sqlite3.Connection, session: str) -> dict[str, set[str]]:
    """Maps the id of each call of the session whose view points to other calls to the ids of those calls."""
    query = "SELECT id, sources FROM calls JOIN seen ON call_id = id WHERE session = ? AND sources != ''"
    return {call_id: set(sources.split()) for call_id, sources in db.execute(query, (session,))}


def mark_gone(db: sqlite3.Connection, call_ids: Iterable[str]) -> None:
    """Says that these results have left the context, so that no later fold points to them."""
    db.executemany("DELETE FROM seen WHERE call_id = ? AND NOT written", [(call_id,) for call_id in call_ids])


def keep_only(db: sqlite3.Connection, session: str, host_ids: list[str]) -> None:
    """Says that only these of a session's calls are still in its context, as after an undo."""
    gone = "SELECT id FROM calls WHERE session = ? AND host_id NOT IN (SELECT value FROM json_each(?))"
    db.execute(f"DELETE FROM seen WHERE call_id IN ({gone})", (session, json.dumps(host_ids)))


@contextmanager
def compaction_noted(session: str, subagent: str) -> Iterator[None]:
    """Leaves a file that stands for the compaction, unless the block, which writes it to the log, succeeds."""
    with suppress(OSError):  # the log may still take it
        write_private(_note_path(session, subagent), str(time.time()))
    yield
    with suppress(FileNotFoundError):
        os.remove(_note_path(session, subagent))


def is_just_compacted(db: sqlite3.Connection, session: str, subagent: str) -> bool:
    """Returns whether a compaction was logged a moment ago and no call since, as when a host reports one twice."""
    query = """SELECT 1 FROM compactions AS last WHERE session = ? AND subagent = ? AND time > ?
        AND NOT EXISTS (SELECT 1 FROM calls WHERE session = last.session AND time >= last.time)"""
    return bool(db.execute(query, (session, subagent, time.time() - REPORTED_AGAIN_SECONDS)).fetchone())


def _unrecorded_compaction(call: Call) -> float:
    """Returns the time of the last compaction that the log missed, or 0."""
    times = [0.0]
    for subagent in {"", call.subagent}:
        with suppress(FileNotFoundError), open(_note_path(call.session, subagent), "rb") as note:
            times.append(float(note.read()))
    return max(times)


def _note_path(session: str, subagent: str) -> str:
    return in_home("compacted", f"{checksum(f'{session} {subagent}'):08x}")
