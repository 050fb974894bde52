"""Claude Code: `projects/<folder>/<session>.jsonl`, with sub-agents and long outputs in `<session>/` beside it."""

import re
from collections.abc import Iterator
from pathlib import Path

from profiler.history.events import Compaction, Event, Said, ToolCall, Unknown, asked
from profiler.history.readers.base import HistoryReader, saved_output
from profiler.history.record import Record
from termprune.log.turns import Place, Turn, Usage

TERMINALS = ("Bash", "PowerShell")
# A `progress` record can repeat a sub-agent's messages, which that agent's own file has in full.
WITHOUT_CALLS = {
    *("agent-name", "ai-title", "api-request", "api-request-blob", "api-request-route", "api-request-shape"),
    *("atis-latch", "attachment", "call-started", "cost-state", "custom-title", "file-history-snapshot"),
    *("last-prompt", "mode", "permission-mode", "pr-link", "progress", "queue-operation", "summary", "tools-used"),
}
_FAILURE = re.compile(r"Exit code (-?\d{1,10})(?:\n|\Z)")
_SAVED = re.compile(r"<persisted-output>\n.*Full output saved to: (.+)")


class ClaudeCode(HistoryReader):
    project = ""

    @staticmethod
    def recognises(record: Record) -> bool:
        kind = record.text("type")
        if kind in ("user", "assistant", "system"):
            return "sessionId" in record
        return kind in WITHOUT_CALLS and any(key in record for key in ("sessionId", "messageId", "leafUuid"))

    def read(self, record: Record) -> Iterator[Event]:
        kind = record.text("type")
        # Each record has the shell's folder, which follows `cd`. The first is the project's.
        self.project = self.project or record.text("cwd")
        if kind == "assistant":
            yield from self._response(record)
        elif kind == "user":
            yield from self._results(record)
        elif kind == "system":
            if record.text("subtype") == "compact_boundary":
                yield Compaction(self._place(record), record.time("timestamp"))
        elif kind not in WITHOUT_CALLS:
            yield Unknown(kind)

    def _place(self, record: Record) -> Place:
        subagent = (record.text("agentId") or "sidechain") if record.flag("isSidechain") else ""
        return Place("claude-code", record.text("sessionId") or self.stem, subagent, self.project)

    def _response(self, record: Record) -> Iterator[Event]:
        place, time, message = self._place(record), record.time("timestamp"), record["message"]
        step, usage = message.text("id") or record.text("uuid"), message["usage"]
        cache = usage.count("cache_read_input_tokens"), usage.count("cache_creation_input_tokens")
        tokens = Usage(usage.count("input_tokens"), *cache, usage.count("output_tokens"))
        yield Turn(place, step, time, message.text("model"), tokens)
        for block in message.each("content"):
            arguments = block["input"]
            yield Said(place, step, block.text("text") or block.text("thinking") or arguments.strings())
            if block.text("type") == "tool_use":
                name, host_id = block.text("name"), block.text("id")
                command = arguments.text("command") if name in TERMINALS else ""
                self.pending[host_id] = asked(place, host_id, step, name, arguments, command, time)

    def _results(self, record: Record) -> Iterator[Event]:
        for block in record["message"].each("content"):
            if call := self.pending.pop(block.text("tool_use_id"), None):
                call.time, call.output = record.time("timestamp"), block.content("content")
                if call.terminal:
                    self._complete(call, block.flag("is_error"), record["toolUseResult"])
                yield call

    def _complete(self, call: ToolCall, failed: bool, details: Record) -> None:
        if failed:
            # With no exit code, the command was refused or interrupted.
            if failure := _FAILURE.match(call.output):
                call.exit_code, call.output = int(failure[1]), call.output[failure.end() :]
            return
        if "returnCodeInterpretation" in details:  # grep found nothing, diff found a difference
            call.exit_code = 1
        elif "backgroundTaskId" not in details and not details.flag("interrupted"):
            call.exit_code = 0
        if saved := _SAVED.match(call.output):
            call.restore(saved_output(self._session_folder() / "tool-results", saved[1]) or details.text("stdout"))

    def _session_folder(self) -> Path:
        return self.path.parent.parent if self.path.parent.name == "subagents" else self.path.with_suffix("")
