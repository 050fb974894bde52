"""OpenCode: `opencode.db`, or the document that `opencode export` prints."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from profiler.history.events import Compaction, Event, Said, Unknown, asked
from profiler.history.readers.base import HistoryReader, saved_output
from profiler.history.record import Record
from termprune.hosts import opencode
from termprune.log.turns import Place, Turn, Usage

WITHOUT_CALLS = ("agent", "compaction", "file", "patch", "retry", "snapshot", "step-finish", "step-start", "subtask")


class OpenCode(HistoryReader):
    """Takes one message at a time, with its session and its parts, in the shape of an export."""

    @staticmethod
    def usual_files() -> Iterator[Path]:
        return Path(opencode.data_folder()).glob("opencode*.db")

    @staticmethod
    def recognises(record: Record) -> bool:
        return record["info"].text("id").startswith("ses") and "messages" in record

    def read(self, record: Record) -> Iterator[Event]:
        session = record["info"]
        place = Place("opencode", session.text("id"), "", session.text("directory"))
        for message in record.each("messages"):
            if message["info"].text("role") == "assistant":
                yield from self._response(place, message["info"], message.each("parts"))

    def _response(self, place: Place, info: Record, parts: list[Record]) -> Iterator[Event]:
        step, time, tokens = info.text("id"), info["time"].time("created"), info["tokens"]
        cache, written = tokens["cache"], tokens.count("output") + tokens.count("reasoning")
        usage = Usage(tokens.count("input"), cache.count("read"), cache.count("write"), written)
        yield Turn(place, step, time, info.text("modelID"), usage)
        if info.flag("summary") and (completed := info["time"].time("completed")):
            yield Compaction(place, completed)
        for part in parts:
            kind, state = part.text("type"), part["state"]
            if kind in ("text", "reasoning", "tool"):
                yield Said(place, step, part.text("text") or state["input"].strings())
            elif kind not in WITHOUT_CALLS:
                yield Unknown(kind)
            if kind == "tool" and state.text("status") in ("completed", "error"):
                name, started = part.text("tool"), state["time"].time("start") or time
                command = state["input"].text("command") if name in opencode.TERMINALS else ""
                call = asked(place, part.text("callID"), step, name, state["input"], command, started)
                call.time = state["time"].time("end") or started
                call.duration_ms = max(round((call.time - started) * 1000), 0)
                call.output = state.text("output") or state.text("error")
                if call.terminal:
                    call.exit_code = state["metadata"].number("exit")
                    call.restore(saved_output(self.path.parent / "tool-output", state["metadata"].text("outputPath")))
                yield call


def database_records(path: Path) -> Iterator[Record]:
    """Yields each message. The file also holds credentials, so only these three tables are read."""
    # Without a write-ahead log nobody has the file open, and SQLite must not create one in the host's folder.
    options = "mode=ro" if Path(f"{path}-wal").exists() else "mode=ro&immutable=1"
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?{options}", uri=True)) as db:
        db.text_factory = lambda data: data.decode(errors="replace")
        messages = db.execute(
            "SELECT message.id, session.id, directory, message.data FROM message JOIN session"
            " ON session.id = session_id ORDER BY session.time_created, 2, message.time_created, 1"
        ).fetchall()
        for message, session, directory, data in messages:
            rows = db.execute("SELECT data FROM part WHERE message_id = ? ORDER BY id", (message,)).fetchall()
            parts = [Record.parse(str(part)).fields for (part,) in rows]
            exported = {"info": Record.parse(str(data)).fields | {"id": message}, "parts": parts}
            yield Record({"info": {"id": session, "directory": directory}, "messages": [exported]})
