"""Claude Code: `projects/<folder>/<session>.jsonl`, with sub-agents and long outputs in `<session>/` beside it."""

from collections.abc import Iterator
from pathlib import Path

from profiler.history.events import Compaction, Event, Said, ToolCall, Unknown, asked
from profiler.history.readers.base import HistoryReader, saved_output
from profiler.history.record import Record
from termprune.hosts import claude_code
from termprune.log.turns import Place, Turn, Usage

# A `progress` record can repeat a sub-agent's messages, which that agent's own file has in full.
WITHOUT_CALLS = {
    *("agent-name", "ai-title", "api-request", "api-request-blob", "api-request-route", "api-request-shape"),
    *("atis-latch", "attachment", "call-started", "cost-state", "custom-title", "file-history-snapshot"),
    *("last-prompt", "mode", "permission-mode", "pr-link", "progress", "queue-operation", "summary", "tools-used"),
}


class ClaudeCode(HistoryReader):
    project = ""

    @staticmethod
    def usual_files() -> Iterator[Path]:
        return Path(claude_code.folder()).glob("projects/**/*.jsonl")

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
                command = arguments.text("command") if name in claude_code.TERMINALS else ""
                self.pending[host_id] = asked(place, host_id, step, name, arguments, command, time)

    def _results(self, record: Record) -> Iterator[Event]:
        for block in record["message"].each("content"):
            if call := self.pending.pop(block.text("tool_use_id"), None):
                call.time, call.output = record.time("timestamp"), block.content("content")
                if call.terminal:
                    self._complete(call, block.flag("is_error"), record["toolUseResult"])
                yield call

    def _complete(self, call: ToolCall, failed: bool, details: Record) -> None:
        call.output, call.exit_code, _, saved = claude_code.unwrap(call.output, failed)
        if "returnCodeInterpretation" in details:  # grep found nothing, diff found a difference
            call.exit_code = 1
        elif "backgroundTaskId" in details or details.flag("interrupted"):
            call.exit_code = None
        if saved:
            session = self.path.parent.parent if self.path.parent.name == "subagents" else self.path.with_suffix("")
            call.restore(saved_output(session / "tool-results", saved) or details.text("stdout"))
