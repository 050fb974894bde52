"""OpenCode: `opencode.db` of releases 1 and 2, or the document that `opencode export` prints."""

import os
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from profiler.history.events import Compaction, Event, Said, ToolCall, Unknown, asked
from profiler.history.readers.base import HistoryReader, saved_output
from profiler.history.record import Record
from termprune.hosts import opencode
from termprune.log.turns import Place, Usage

TERMINALS = (*opencode.TERMINALS, "shell")  # release 2 renamed it
WITHOUT_CALLS = ("agent", "compaction", "file", "patch", "retry", "snapshot", "step-finish", "step-start", "subtask")


class Sessions(NamedTuple):
    """Which of a database's sessions to read."""

    changed_since: float = 0.0
    only: Collection[str] | None = None


ALL_SESSIONS = Sessions()


class OpenCode(HistoryReader):
    """Reads the shape of an export. Release 2 keeps a message's parts in its `content`, and renames some fields."""

    @staticmethod
    def usual_files() -> list[Path]:
        folder = Path(opencode.data_folder())
        return [*folder.glob("opencode*.db"), folder / os.environ.get("OPENCODE_DB", "")]

    @staticmethod
    def holds_any(path: Path, sessions: Collection[str]) -> bool:
        return any(session.startswith("ses_") for session in sessions)

    @staticmethod
    def recognises(record: Record) -> bool:
        return record["info"].text("id").startswith("ses") and "messages" in record

    def read(self, record: Record) -> Iterator[Event]:
        session = record["info"]
        subagent = session.text("id") if session.text("parentID") else ""
        place = Place("opencode", session.text("id"), subagent, session.text("directory"))
        for message in record.each("messages"):
            info, parts = message["info"] or message, message.each("parts") or message.each("content")
            role = info.text("role") or info.text("type")
            if role == "assistant":
                yield from self._response(place, info, parts, session["time"].time("created"))
            elif role == "compaction" and info.text("status") == "completed":
                yield Compaction(place, info["time"].time("created"))
            else:
                self.prompted(place, info.text("text") or "\n".join(part.text("text") for part in parts))

    def _response(self, place: Place, info: Record, parts: list[Record], session_start: float) -> Iterator[Event]:
        step, time, tokens = info.text("id"), info["time"].time("created"), info["tokens"]
        cache, written = tokens["cache"], tokens.count("output") + tokens.count("reasoning")
        usage = Usage(tokens.count("input"), cache.count("read"), cache.count("write"), written)
        model = info.text("modelID") or info["model"].text("id")
        reply = "\n".join(part.text("text") for part in parts)
        turn = self.turn(place, step, time, model, usage, reply, [part["state"]["input"] for part in parts])
        yield turn._replace(may_be_a_copy=time < session_start)  # a fork copies messages under new ids
        if info.flag("summary") and (completed := info["time"].time("completed")):
            yield Compaction(place, completed)
        for part in parts:
            kind = part.text("type")
            if kind in ("text", "reasoning", "tool"):
                yield Said(place, step, part.text("text") or part["state"]["input"].strings())
            elif kind not in WITHOUT_CALLS:
                yield Unknown(kind)
            if kind == "tool" and part["state"].text("status") in ("completed", "error"):
                yield self._call(place, step, time, part)

    def _call(self, place: Place, step: str, time: float, part: Record) -> ToolCall:
        state, name = part["state"], part.text("tool") or part.text("name")
        started = state["time"].time("start") or part["time"].time("created") or time
        command = state["input"].text("command") if name in TERMINALS else ""
        call = asked(place, part.text("callID") or part.text("id"), step, name, state["input"], command, started)
        call.time = state["time"].time("end") or part["time"].time("completed") or started
        call.duration_ms = max(round((call.time - started) * 1000), 0)
        error = state.text("error") or state["error"].text("message")
        call.output = state.text("output") or state.content("content") or error
        if call.terminal:
            call.exit_code = state["metadata"].number("exit")
            call.restore(saved_output(self.path.parent / "tool-output", state["metadata"].text("outputPath")))
        return call


def database_records(path: Path, chosen: Sessions) -> Iterator[Record]:
    """Yields each chosen session. The file also holds credentials, which are not read."""
    # Without a write-ahead log nobody has the file open, and SQLite must not create one in the host's folder.
    options = "mode=ro" if Path(f"{path}-wal").exists() else "mode=ro&immutable=1"
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?{options}", uri=True)) as db:
        db.text_factory, db.row_factory = lambda data: data.decode(errors="replace"), sqlite3.Row
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        # Release 2 copies the old sessions to its own tables, and leaves the old ones as they were.
        sessions = {
            row["id"]: (table, dict(row))
            for table in [table for table in ("session", "session_v2") if table in tables] or ["session"]
            for row in db.execute(f"SELECT * FROM {table} ORDER BY time_created, id").fetchall()
            if chosen.only is None or row["id"] in chosen.only
        }
        for table, session in sessions.values():
            messages = _messages_2 if table == "session_v2" else _messages_1
            if not chosen.changed_since or _last_change(db, table, session["id"]) >= chosen.changed_since:
                info = {"parentID": session.get("parent_id"), "time": {"created": session["time_created"]}}
                yield Record({"info": session | info, "messages": messages(db, session["id"])})


def _last_change(db: sqlite3.Connection, table: str, session: str) -> float:
    query = "SELECT coalesce(max(time_updated), 0) / 1000.0 FROM {} WHERE session_id = ?"
    contents = ("session_message",) if table == "session_v2" else ("message", "part")
    return max(float(db.execute(query.format(name), [session]).fetchone()[0]) for name in contents)


def _messages_1(db: sqlite3.Connection, session: str) -> list[dict[str, Any]]:
    rows = db.execute("SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id", [session])
    parts = "SELECT id, data FROM part WHERE message_id = ? ORDER BY id"
    return [{"info": _data(row), "parts": list(map(_data, db.execute(parts, [row["id"]])))} for row in rows]


def _messages_2(db: sqlite3.Connection, session: str) -> list[dict[str, Any]]:
    rows = db.execute("SELECT id, type, data FROM session_message WHERE session_id = ? ORDER BY seq", [session])
    return [_data(row) | {"type": row["type"]} for row in rows]


def _data(row: sqlite3.Row) -> dict[str, Any]:
    return Record.parse(str(row["data"])).fields | {"id": row["id"]}
