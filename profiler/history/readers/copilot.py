"""Copilot CLI: `session-state/<session>/events.jsonl`."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from profiler.history.events import Compaction, Event, Said, ToolCall, Unknown, asked
from profiler.history.readers.base import HistoryReader, saved_output
from profiler.history.record import Record, well_formed
from termprune.log.turns import Place, Turn, Usage

TERMINALS = ("bash", "powershell")
WITHOUT_CALLS = ("abort", "assistant", "hook", "permission", "session", "skill", "subagent", "system", "tool", "user")
TRAILER_LENGTH = 100
_TRAILER = re.compile(r"\n?<(?:shellId: \S+ completed|exited) with exit code (-?\d{1,10})>\Z")
_SAVED = re.compile(r"Output too large to read at once .* Saved to: (.*-copilot-tool-output-[\w-]+\.txt)")


class Copilot(HistoryReader):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.place = Place("copilot", well_formed(path.parent.name))
        self.step = ""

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
            command = given.text("command") if name in TERMINALS else ""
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
    call.output, code = _without_trailer(call.output)
    call.exit_code = data["shellExecution"].number("exitCode") if code is None else code
    original = _without_trailer(data["result"].text("detailedContent"))[0]  # present when a hook replaced the text
    saved = _SAVED.match(original or call.output)
    call.restore((saved and saved_output(Path(tempfile.gettempdir()), saved[1])) or original)


def _without_trailer(text: str) -> tuple[str, int | None]:
    trailer = _TRAILER.search(text, max(len(text) - TRAILER_LENGTH, 0))
    return (text[: trailer.start()], int(trailer[1])) if trailer else (text, None)
