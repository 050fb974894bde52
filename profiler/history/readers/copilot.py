"""Copilot CLI: `session-state/<session>/events.jsonl`."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from profiler.history.events import Compaction, Event, Said, ToolCall, Unknown, asked
from profiler.history.readers.base import HistoryReader, saved_output
from profiler.history.record import Record, well_formed
from termprune.hosts import copilot
from termprune.log.turns import Place, Turn, Usage

WITHOUT_CALLS = ("abort", "assistant", "hook", "permission", "session", "skill", "subagent", "system", "tool", "user")


class Copilot(HistoryReader):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.place = Place("copilot", well_formed(path.parent.name))
        self.step = ""

    @staticmethod
    def usual_files() -> Iterator[Path]:
        return Path(copilot.folder()).glob("session-state/*/events.jsonl")

    @staticmethod
    def recognises(record: Record) -> bool:
        return record.text("type") in ("session.start", "tool.execution_start") and "data" in record

    def read(self, record: Record) -> Iterator[Event]:
        kind, data, time = record.text("type"), record["data"], record.time("timestamp")
        place = self.place._replace(subagent=record.text("agentId") or data.text("parentToolCallId"))
        if kind == "session.start":
            self.place = Place("copilot", data.text("sessionId") or place.session, "", data["context"].text("cwd"))
        elif kind == "session.usage_record":
            usage = data["usage"]
            read, written = usage.count("cacheReadTokens"), usage.count("cacheWriteTokens")
            tokens = Usage.from_total(usage.count("inputTokens"), read, written, usage.count("outputTokens"))
            yield Turn(place, record.text("id"), time, usage.text("model"), tokens)
        elif kind == "session.compaction_complete":
            if data.fields.get("success") is not False:
                yield Compaction(place, time)
        elif kind == "assistant.message":
            self.step = data.text("messageId")
            arguments = [request["arguments"].strings() for request in data.each("toolRequests")]
            yield Said(place, self.step, "\n".join([data.text("content"), *arguments]))
        elif kind == "tool.execution_start":
            name, host_id = data.text("toolName"), data.text("toolCallId")
            given = data["arguments"] or Record({"input": data.text("arguments")})
            command = given.text("command") if name in copilot.TERMINALS else ""
            self.pending[host_id] = asked(place, host_id, self.step, name, given, command, time)
        elif kind == "tool.execution_complete":
            if call := self.pending.pop(data.text("toolCallId"), None):
                call.time, call.output = time, data["result"].text("content") or data["error"].text("message")
                if call.terminal:
                    _unwrap(call, data)
                yield call
        elif kind.partition(".")[0] not in WITHOUT_CALLS:
            yield Unknown(kind)


def _unwrap(call: ToolCall, data: Record) -> None:
    shown = copilot.unwrap(call.output)
    original = copilot.unwrap(data["result"].text("detailedContent"))  # present when a hook replaced the text
    call.output = shown.output
    call.exit_code = data["shellExecution"].number("exitCode") if shown.exit_code is None else shown.exit_code
    call.restore(saved_output(Path(tempfile.gettempdir()), original.saved_path or shown.saved_path) or original.output)
