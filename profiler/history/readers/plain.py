"""The plain format, for any other agent: one JSON object for each tool call."""

import zlib
from collections.abc import Iterator
from pathlib import Path

from profiler.history.events import SHELL, Event, Said, ToolCall, Unknown
from profiler.history.readers.base import HistoryReader
from profiler.history.record import Record, well_formed
from termprune.log.turns import Place

TERMINALS = ("", "shell", "bash", "terminal", "powershell")


class Plain(HistoryReader):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.rows = 0
        self.project = well_formed(path.parent.name)

    @staticmethod
    def recognises(record: Record) -> bool:
        return "output" in record and ("tool" in record or "command" in record)

    def read(self, record: Record) -> Iterator[Event]:
        if not self.recognises(record):
            yield Unknown("row without a call")
            return
        self.rows += 1
        session, project = _label(record, "session") or self.stem, record.text("project") or self.project
        place = Place(record.text("agent") or "other", session, "", project)
        tool, command, output = record.text("tool"), record.text("command"), record.text("output")
        # The checksum keeps apart the rows of two files that have the same name.
        host_id = _label(record, "id") or f"{self.rows}-{zlib.crc32((command + output).encode()):x}"
        call = ToolCall(
            place, host_id, host_id, SHELL if tool.strip().lower() in TERMINALS else tool, command, output=output
        )
        call.started = call.time = record.time("time")
        call.exit_code, call.duration_ms = record.number("exit_code"), record.number("duration_ms")
        yield Said(place, host_id, command)
        yield call
        if "next" in record:
            yield Said(place, f"after {host_id}", record.text("next"))


def _label(record: Record, key: str) -> str:
    number = record.number(key)
    return record.text(key) or ("" if number is None else str(number))
