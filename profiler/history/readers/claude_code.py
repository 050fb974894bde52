"""Claude Code: `projects/<folder>/<session>.jsonl`, with sub-agents and long outputs in `<session>/` beside it."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from profiler.history.events import Compaction, Event, Said, ToolCall, Unknown, asked
from profiler.history.readers.base import HistoryReader, saved_output
from profiler.history.readers.loads import Loads
from profiler.history.record import Record
from termprune.hosts import claude_code
from termprune.hosts.payload import prose
from termprune.log.turns import Place, Turn, Usage
from termprune.prices import FAST

# A `progress` record can repeat a sub-agent's messages, which that agent's own file has in full.
WITHOUT_CALLS = {
    *("agent-name", "ai-title", "api-request", "api-request-blob", "api-request-route", "api-request-shape"),
    *("atis-latch", "attachment", "call-started", "cost-state", "custom-title", "file-history-snapshot"),
    *("last-prompt", "mode", "permission-mode", "pr-link", "progress", "queue-operation", "summary", "tools-used"),
}


class ClaudeCode(HistoryReader):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.place = Place("claude-code", self.stem)
        self.loads = Loads()
        self.responses: dict[Place, tuple[str, list[Record]]] = {}  # the id and the blocks of each context's last

    @staticmethod
    def usual_files() -> Iterator[Path]:
        return Path(claude_code.folder()).glob("projects/**/*.jsonl")

    @staticmethod
    def recognises(record: Record) -> bool:
        """Other agents, such as Qwen Code, use the same types of record with other messages in them."""
        kind = record.text("type")
        if kind in ("user", "assistant"):
            return "sessionId" in record and "content" in record["message"]
        if kind == "system":
            return "sessionId" in record and record.text("subtype") == "compact_boundary"
        return kind in WITHOUT_CALLS and any(key in record for key in ("sessionId", "messageId", "leafUuid"))

    def read(self, record: Record) -> Iterator[Event]:
        kind = record.text("type")
        subagent = (record.text("agentId") or "sidechain") if record.flag("isSidechain") else ""
        # Each record has the shell's folder, which follows `cd`. The first is the project's.
        project = self.place.project or record.text("cwd")
        self.place = Place("claude-code", record.text("sessionId") or self.place.session, subagent, project)
        if kind == "assistant":
            yield from self._response(record)
        elif kind == "user":
            yield from self._user_message(record)
        elif kind in ("attachment", "api-request-shape"):
            self._host_text(record)
        elif kind == "system" and record.text("subtype") == "compact_boundary":
            yield Compaction(self.place, record.time("timestamp"))
        elif kind != "system" and kind not in WITHOUT_CALLS:
            yield Unknown(kind)

    def finish(self) -> Iterable[Event]:
        return self.loads.events(self.place, self.began, whole_plugins=True)

    def _response(self, record: Record) -> Iterator[Event]:
        place, time, message = self.place, record.time("timestamp"), record["message"]
        step = message.text("id") or record.text("uuid")
        yield from self._turns(step, time, message)
        for block in message.each("content"):
            arguments = block["input"]
            yield Said(place, step, block.text("text") or block.text("thinking") or arguments.strings())
            if block.text("type") == "tool_use":
                name, host_id = block.text("name"), block.text("id")
                command = arguments.text("command") if name in claude_code.TERMINALS else ""
                self.pending[host_id] = asked(place, host_id, step, name, arguments, command, time)
                self.loads.note_call(name, arguments.text("skill") if name == "Skill" else "")

    def _turns(self, step: str, time: float, message: Record) -> Iterator[Turn]:
        """Each block of a response is a record of its own that repeats the usage."""
        last_step, blocks = self.responses.get(self.place, ("", []))
        blocks = (blocks if step == last_step else []) + message.each("content")
        self.responses[self.place] = step, blocks
        reply = "\n".join(block.text("text") or block.text("thinking") for block in blocks)
        usage = message["usage"]
        model = message.text("model") + (FAST if usage.text("speed") == "fast" else "")
        # A tool that the provider runs divides a response into several requests. The sum leaves out an advisor's.
        steps = usage.each("iterations")
        first, *later = steps if len(steps) > 1 else [usage]
        arguments = [block["input"] for block in blocks]
        yield self.turn(self.place, step, time, model, _usage(first), reply, arguments)
        for number, request in enumerate(later, 1):
            is_advisor = request.text("type") == "advisor_message"
            place = self.place._replace(subagent=f"advisor {step}") if is_advisor else self.place
            own_model = request.text("model") if is_advisor else ""
            yield self.turn(place, f"{step}/{number}", time, own_model or model, _usage(request))

    def _user_message(self, record: Record) -> Iterator[Event]:
        if not record.flag("isCompactSummary"):
            self.prompted(self.place, prompt := record["message"].content("content"))
            self.loads.note_text(prompt)
        for block in record["message"].each("content"):
            if call := self.pending.pop(block.text("tool_use_id"), None):
                call.time, call.output = record.time("timestamp"), block.content("content")
                if call.terminal:
                    self._complete(call, block.flag("is_error"), record["toolUseResult"])
                yield call

    def _host_text(self, record: Record) -> None:
        note = record["attachment"]
        if self.has_answered(self.place):
            # Older releases keep only the data from which they word a note.
            data = [note.fields.get(key) for key in ("content", "snippet", "prompt", "files")]
            is_sent = note.text("type") not in ("hook_success", "hook_system_message")
            self.prompted(self.place, prose(record.sequence("rendered") or data) if is_sent else "")
        elif not self.place.subagent:
            self._note_loads(note, record["shape"].each("tools"))

    def _note_loads(self, note: Record, tools: list[Record]) -> None:
        for tool in tools:
            self.loads.add_tool(tool.text("name"), "" if tool.flag("defer_loading") else tool.as_json())
        kind, names = note.text("type"), note.texts("addedNames")
        if kind == "skill_listing":
            self.loads.add_skills(note.text("content"))
        elif kind == "deferred_tools_delta":
            for name in names:
                self.loads.add_tool(name, name)
        elif kind == "mcp_instructions_delta":
            for name, text in zip(names, note.texts("addedBlocks"), strict=False):
                self.loads.add_server(name, text)
        elif kind == "instructions":
            for file in note.each("files"):
                self.loads.add_instructions(file.text("path"), file.text("content"))

    def _complete(self, call: ToolCall, failed: bool, details: Record) -> None:
        call.output, call.exit_code, _, saved = claude_code.unwrap(call.output, failed)
        if "returnCodeInterpretation" in details:  # grep found nothing, diff found a difference
            call.exit_code = 1
        elif "backgroundTaskId" in details or details.flag("interrupted"):
            call.exit_code = None
        if saved:
            session = self.path.parent.parent if self.path.parent.name == "subagents" else self.path.with_suffix("")
            call.restore(saved_output(session / "tool-results", saved) or details.text("stdout"))


def _usage(usage: Record) -> Usage:
    read, written = usage.count("cache_read_input_tokens"), usage.count("cache_creation_input_tokens")
    for_an_hour = min(usage["cache_creation"].count("ephemeral_1h_input_tokens"), written)
    return Usage(usage.count("input_tokens"), read, written, usage.count("output_tokens"), for_an_hour)
