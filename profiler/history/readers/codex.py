"""Codex: `sessions/YYYY/MM/DD/rollout-*.jsonl`, one file for each thread or sub-agent."""

import time
from collections.abc import Iterator
from pathlib import Path

from profiler.history.events import Compaction, Event, Said, ToolCall, Unknown, asked
from profiler.history.readers.base import HistoryReader
from profiler.history.readers.codex_output import Answer, answer_of, command_of, only_command, only_tool, printed_result
from profiler.history.readers.loads import Loads
from profiler.history.record import Record
from termprune.hosts import codex
from termprune.log.turns import Place, Turn, Usage
from termprune.prices import FAST

SCRIPTS = ("exec", "wait")  # code mode: the model writes JavaScript, which runs the commands
REQUESTS = ("function_call", "custom_tool_call", "local_shell_call")
ANSWERS = ("function_call_output", "custom_tool_call_output")
WITHOUT_CALLS = (
    *("additional_tools", "compaction", "ghost_snapshot", "tool_search_call", "tool_search_output"),
    *("web_search_call", "world_state"),
)
ABANDONED_AFTER = 3600  # seconds of silence, after which a command that was still running counts as over


class Codex(HistoryReader):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.place = Place("codex", "")
        self.origin = self.stem  # the first thread in a line of forks
        self.model = ""
        self.time = 0.0
        self.answered = 0.0  # when the model last wrote
        self.step = 0
        self.is_fast = False
        self.total = -1  # the running total of tokens
        self.reply: list[str] = []  # this and the next are of the response whose usage is still to come
        self.requests: list[Record] = []
        self.loads = Loads()
        self.has_usage_records = False
        self.arguments: dict[str, Record] = {}  # of the pending calls
        self.running: dict[str, ToolCall] = {}  # by process
        self.executions: dict[str, Record] = {}  # the host's own account of commands, by call

    @staticmethod
    def usual_files() -> Iterator[Path]:
        return Path(codex.folder()).glob("*sessions/**/rollout-*.jsonl*")  # also archived, and compressed

    @staticmethod
    def recognises(record: Record) -> bool:
        kind = record.text("type")
        return kind in ("session_meta", "response_item") and "payload" in record

    def read(self, record: Record) -> Iterator[Event]:
        kind, payload = record.text("type"), record["payload"]
        self.time = record.time("timestamp") or self.time
        if not self.place.session:
            self.place = self._place(payload if kind == "session_meta" else Record(None))
        if kind == "session_meta":  # a fork repeats its parent's records, and in some releases this one too
            self.origin = payload.text("forked_from_id") or payload.text("id")
        elif kind == "turn_context":
            self.model = payload.text("model")
        elif kind == "response_item":
            yield from self._item(payload)
        elif kind == "event_msg":
            yield from self._event(payload)
        elif kind == "token_usage_record":
            self.has_usage_records = True
            yield self._turn(payload.text("response_id") or str(self.time), payload["usage"])
        elif kind == "compacted":
            yield Compaction(self.place, self.time)
        elif kind not in WITHOUT_CALLS:
            yield Unknown(kind)

    def finish(self) -> Iterator[Event]:
        yield from self.loads.events(self.place, self.began)
        if time.time() - self.time > ABANDONED_AFTER:
            yield from self._unfinished()

    def _place(self, meta: Record) -> Place:
        thread = meta.text("id") or self.stem
        parent = meta["source"]["subagent"]["thread_spawn"].text("parent_thread_id")
        session = meta.text("session_id") or parent or thread
        return Place("codex", session, thread if thread != session else "", meta.text("cwd"))

    def _turn(self, host_id: str, usage: Record) -> Turn:
        read, written = usage.count("cached_input_tokens"), usage.count("cache_write_input_tokens")
        tokens = Usage.from_total(usage.count("input_tokens"), read, written, usage.count("output_tokens"))
        model = self.model + (FAST if self.is_fast else "")
        turn = self.turn(self.place, host_id, self.time, model, tokens, "\n".join(self.reply), self.requests)
        self.reply, self.requests = [], []
        return turn

    def _event(self, event: Record) -> Iterator[Event]:
        kind = event.text("type")
        total = event["info"]["total_token_usage"].count("total_tokens")
        if kind == "token_count" and event["info"] and not self.has_usage_records and total != self.total:
            # Older releases give a response no id and repeat this event, so the running total names it.
            self.total, turn = total, self._turn(f"{self.origin}/{total}", event["info"]["last_token_usage"])
            is_fork = self.origin != (self.place.subagent or self.place.session)
            yield turn._replace(time=self.answered or self.time, may_be_a_copy=is_fork)
        elif kind == "thread_settings_applied":
            self.is_fast = event["thread_settings"].text("service_tier") in ("priority", "fast")
        elif kind == "item_completed" and event["item"].text("type") == "CommandExecution":
            self.executions[event["item"].text("id")] = event["item"]
        elif kind in ("task_complete", "turn_aborted"):
            yield from self._unfinished()

    def _item(self, item: Record) -> Iterator[Event]:
        kind = item.text("type")
        if kind in REQUESTS:
            yield self._request(item)
        elif kind in ANSWERS:
            self.step += 1
            yield from self._answer(item)
        elif kind == "reasoning" or item.text("role") == "assistant":
            self.reply.append(item.content("content"))
            yield self._said(item.content("content") + item.content("summary"))
        elif kind == "message":
            for part in item.each("content"):
                self._prompt(part.text("text"), item.text("role"))
        elif kind not in WITHOUT_CALLS:
            yield Unknown(kind)

    def _prompt(self, text: str, role: str) -> None:
        is_first = not self.has_answered(self.place)
        if is_first and text.startswith("<skills_instructions>"):
            self.loads.add_skills(text.partition("### How to use")[0])
        elif is_first and text.startswith("# AGENTS.md instructions"):
            self.loads.add_instructions(f"{self.place.project}/AGENTS.md", text)
        elif role == "user" or not is_first:
            self.prompted(self.place, text)
            self.loads.note_text(text if role == "user" else "")

    def _said(self, text: str) -> Said:
        self.answered = self.time
        return Said(self.place, str(self.step), text)

    def _request(self, item: Record) -> Said:
        name, host_id = item.text("name") or "shell", item.text("call_id")
        arguments = item["action"] or Record.parse(item.text("arguments")) or Record({"input": item.text("input")})
        command = command_of(arguments) if name in codex.TERMINALS else ""
        self.pending[host_id] = asked(self.place, host_id, str(self.step), name, arguments, command, self.time)
        self.arguments[host_id] = arguments
        self.requests.append(arguments)
        self.loads.note_text(command or arguments.text("input"))
        return self._said(command or arguments.strings())

    def _answer(self, item: Record) -> Iterator[Event]:
        if not (call := self.pending.pop(item.text("call_id"), None)):
            return
        arguments = self.arguments.pop(call.host_id)
        answer = answer_of(item.text("output") or "".join(part.text("text") for part in item.each("output")))
        call.time = self.time
        if call.terminal:
            yield from self._progress(call, answer)
        elif call.tool == "write_stdin" and (polled := self.running.pop(str(arguments.number("session_id")), None)):
            polled.step = call.step
            yield call  # its text is the command's, and counts there
            yield from self._progress(polled, answer)
        elif call.tool in SCRIPTS:
            yield from self._script(call, arguments.text("input"), answer.text)
        else:
            call.output = answer.text
            yield call

    def _progress(self, call: ToolCall, answer: Answer) -> Iterator[ToolCall]:
        call.output += answer.text
        call.time, call.exit_code = self.time, answer.exit_code
        if answer.process:
            self.running[answer.process] = call
        else:
            yield self._completed(call)

    def _completed(self, call: ToolCall) -> ToolCall:
        if execution := self.executions.pop(call.host_id, None):
            call.exit_code = execution.number("exit_code")
            call.restore(execution.text("aggregated_output"))
        return call

    def _script(self, script: ToolCall, source: str, printed: str) -> Iterator[ToolCall]:
        """A script's commands stand in its place, and share what it printed by their sizes."""
        executions = [self.executions.pop(key) for key in list(self.executions) if key.startswith("exec-")]
        outputs = [execution.text("aggregated_output") for execution in executions]
        share = len(printed) / max(sum(map(len, outputs)), 1)
        for execution, output in zip(executions, outputs, strict=True):
            command = command_of(execution)
            call = asked(self.place, execution.text("id"), script.step, "exec", execution, command, script.started)
            call.time, call.exit_code = self.time, execution.number("exit_code")
            call.output = output[: round(len(output) * share)]
            call.restore(output)
            yield call
        if executions:
            return
        # Releases that keep no account of commands, and scripts that call other tools.
        command = "" if self.has_usage_records else only_command(source)
        tool = only_tool(source) or script.tool
        call = asked(self.place, script.host_id, script.step, tool, Record(None), command, script.started)
        call.output, call.exit_code, _ = printed_result(printed) if command else Answer(printed)
        call.time = self.time
        yield call

    def _unfinished(self) -> Iterator[ToolCall]:
        yield from map(self._completed, self.running.values())
        self.running.clear()
