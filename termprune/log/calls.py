"""Reads and writes single calls, and the compactions between them."""

import os
import sqlite3
import time
from functools import cache
from typing import Any, NamedTuple

ID_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"
SHORT_ID, LONG_ID = 4, 8  # an agent pays for each letter; ids that no agent reads must not use the short ones up


class Call(NamedTuple):
    """What is known of a tool call besides its output."""

    source: str
    agent: str = ""
    session: str = ""
    subagent: str = ""
    project: str = ""
    tool: str = "shell"
    command: str = ""
    exit_code: int | None = None
    duration_ms: int | None = None
    time: float = 0.0  # 0 is now
    host_id: str = ""
    next_words: str = ""


def new_id(db: sqlite3.Connection, length: int) -> str:
    taken = "SELECT 1 FROM calls WHERE id = ?1 UNION ALL SELECT 1 FROM outputs WHERE call_id = ?1"
    while True:
        call_id = "".join(ID_LETTERS[byte % len(ID_LETTERS)] for byte in os.urandom(length))
        if not db.execute(taken, (call_id,)).fetchone():
            return call_id
        length += 1


def count_calls(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) FROM calls").fetchone()[0])


def logged_id(db: sqlite3.Connection, call: Call) -> str | None:
    """The id under which the host's call is already in the log."""
    if not call.host_id:
        return None
    query = "SELECT id FROM calls WHERE agent = ? AND session = ? AND host_id = ? AND host_id != ''"
    row = db.execute(query, tuple(map(_storable, (call.agent, call.session, call.host_id)))).fetchone()
    return row[0] if row else None


def write_call(db: sqlite3.Connection, call_id: str, call: Call, figures: dict[str, Any]) -> None:
    """Adds the row, or updates it for a command that is still running. `figures` overrule the call's own fields."""
    row = call._asdict() | figures | {"id": call_id, "time": call.time or time.time()}
    db.execute(_upsert(*row), tuple(map(_storable, row.values())))


@cache
def _upsert(*columns: str) -> str:
    names, places = ", ".join(columns), ", ".join("?" * len(columns))
    changes = ", ".join(f"{name} = excluded.{name}" for name in columns)
    return f"INSERT INTO calls ({names}) VALUES ({places}) ON CONFLICT (id) DO UPDATE SET {changes}"


def read_call(db: sqlite3.Connection, call_id: str) -> Call | None:
    row = db.execute(f"SELECT {', '.join(Call._fields)} FROM calls WHERE id = ?", (call_id,)).fetchone()
    return Call(*row) if row else None


def set_tokens_shown(db: sqlite3.Connection, call_id: str, tokens: int) -> None:
    db.execute("UPDATE calls SET tokens_shown = ? WHERE id = ?", (tokens, call_id))


def set_line_count(db: sqlite3.Connection, call_id: str, count: int) -> None:
    db.execute("UPDATE calls SET line_count = ? WHERE id = ?", (count, call_id))


def write_compaction(db: sqlite3.Connection, agent: str, session: str, subagent: str, when: float = 0) -> None:
    statement = "INSERT OR IGNORE INTO compactions (agent, session, subagent, time) VALUES (?, ?, ?, ?)"
    db.execute(statement, (agent, session, subagent, when or time.time()))


def _storable(value: object) -> object:
    """JSON and file names can hold half of a surrogate pair, which SQLite refuses."""
    return value.encode("utf-8", "replace").decode() if isinstance(value, str) and not value.isascii() else value
