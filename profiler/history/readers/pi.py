"""pi: `sessions/<folder>/<time>_<session>.jsonl`. Its entries form a tree, and every branch was paid for."""

import re
from collections.abc import Iterator
from pathlib import Path

from profiler.history.events import Compaction, Event, Said, ToolCall, Unknown, asked
from profiler.history.readers.base import HistoryReader
from profiler.history.record import Record
from termprune.hosts.common import chosen_folder
from termprune.log.turns import Place, Usage

WITHOUT_CALLS = ("custom", "label", "model_change", "session_info", "thinking_level_change")
_FAILURE = re.compile(r"\n{0,2}Command exited with code (\d{1,10})\Z")


class Pi(HistoryReader):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.place = Place("pi", self.stem)
        self.model = ""
        self.entries = 0

    @staticmethod
    def usual_files() -> Iterator[Path]:
        return Path(chosen_folder("PI_CODING_AGENT_DIR", "~/.pi/agent")).glob("sessions/*/*.jsonl")

    @staticmethod
    def recognises(record: Record) -> bool:
        return record.text("type") == "session" and "id" in record and "cwd" in record

    def read(self, record: Record) -> Iterator[Event]:
        kind, message, time = record.text("type"), record["message"], record.time("timestamp")
        self.entries += 1
        # A fork copies entries with their ids and times, which together name a response in any session.
        step = f"{record.text('id')}{time:.0f}" if record.text("id") else f"entry-{self.entries}"
        if kind == "session":
            self.place = Place("pi", record.text("id") or self.stem, "", record.text("cwd"))
        elif message.text("role") == "assistant":
            yield from self._response(step, time, message)
        elif message.text("role") == "toolResult":
            if call := self.pending.pop(message.text("toolCallId"), None):
                yield _completed(call, time, message)
        elif kind in ("message", "custom_message"):
            self.prompted(self.place, (message or record).content("content") + message.text("output"))
        elif kind in ("compaction", "branch_summary"):
            yield self.turn(self.place, step, time, self.model, _usage(record["usage"]))
            yield Compaction(self.place, time)
        elif kind not in WITHOUT_CALLS:
            yield Unknown(kind)

    def _response(self, step: str, time: float, message: Record) -> Iterator[Event]:
        blocks, self.model = message.each("content"), message.text("model")
        reply = "\n".join(block.text("text") or block.text("thinking") for block in blocks)
        arguments = [block["arguments"] for block in blocks]
        yield self.turn(self.place, step, time, self.model, _usage(message["usage"]), reply, arguments)
        yield Said(self.place, step, "\n".join([reply, *(given.strings() for given in arguments)]))
        for block in blocks:
            if block.text("type") == "toolCall":
                name, host_id, given = block.text("name"), block.text("id"), block["arguments"]
                command = given.text("command") if name == "bash" else ""
                self.pending[host_id] = asked(self.place, host_id, step, name, given, command, time)


def _completed(call: ToolCall, time: float, result: Record) -> ToolCall:
    call.time, call.output = time, result.content("content")
    if call.terminal and not result.flag("isError"):
        call.exit_code = 0
    elif call.terminal and (failure := _FAILURE.search(call.output, max(len(call.output) - 50, 0))):
        call.exit_code, call.output = int(failure[1]), call.output[: failure.start()]
    return call


def _usage(usage: Record) -> Usage:
    return Usage(*map(usage.count, ("input", "cacheRead", "cacheWrite", "output")))
