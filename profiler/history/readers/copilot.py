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
_COUNTS = ("inputTokens", "cacheReadTokens", "cacheWriteTokens", "outputTokens")


class Copilot(HistoryReader):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.place = Place("copilot", well_formed(path.parent.name))
        self.step = ""
        self.last_turn: dict[Place, Turn] = {}  # its usage comes before its message
        self.has_usage_records = False
        self.messages = 0  # since the last shutdown
        self.totals: dict[str, list[int]] = {}  # by model, at the last shutdown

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
            self.has_usage_records, usage = True, Usage.from_total(*map(data["usage"].count, _COUNTS))
            self.last_turn[place] = self.turn(place, record.text("id"), time, data["usage"].text("model"), usage)
            yield self.last_turn[place]
        elif kind == "session.shutdown" and not self.has_usage_records:
            yield from self._sums(record.text("id"), time, data["modelMetrics"])
        elif kind == "session.compaction_complete" and data.fields.get("success") is not False:
            yield Compaction(place, time)
        elif kind in ("user.message", "skill.invoked", "system.notification"):
            self.prompted(place, data.text("transformedContent") or data.text("content"))
        elif kind == "assistant.message":
            yield from self._response(place, data)
        elif kind == "tool.execution_start":
            name, host_id = data.text("toolName"), data.text("toolCallId")
            command = data["arguments"].text("command") if name in copilot.TERMINALS else ""
            self.pending[host_id] = asked(place, host_id, self.step, name, _arguments(data), command, time)
        elif kind == "tool.execution_complete" and (call := self.pending.pop(data.text("toolCallId"), None)):
            yield _completed(call, time, data)
        elif kind.partition(".")[0] not in WITHOUT_CALLS:
            yield Unknown(kind)

    def _response(self, place: Place, data: Record) -> Iterator[Event]:
        self.step, self.messages = data.text("messageId"), self.messages + 1
        arguments = list(map(_arguments, data.each("toolRequests")))
        if turn := self.last_turn.pop(place, None):
            yield self.turn(place, turn.host_id, turn.time, turn.model, turn.usage, data.text("content"), arguments)
        yield Said(place, self.step, "\n".join([data.text("content"), *(given.strings() for given in arguments)]))

    def _sums(self, event_id: str, time: float, metrics: Record) -> Iterator[Turn]:
        """Older releases give usage only at the end of a run. After a resume, some count on and some start again."""
        totals = {
            model: [metrics[model]["requests"].count("count"), *map(metrics[model]["usage"].count, _COUNTS)]
            for model in metrics.fields
        }
        if not totals:
            return
        nothing = [0] * (len(_COUNTS) + 1)
        added = {
            model: [now - before for now, before in zip(totals.get(model, nothing), earlier, strict=True)]
            for model, earlier in (dict.fromkeys(totals, nothing) | self.totals).items()
        }
        counts_on = min(map(min, added.values())) >= 0 and sum(row[0] for row in added.values()) >= self.messages
        self.totals, self.messages = totals, 0
        for model, (requests, *tokens) in (added if counts_on else totals).items():
            name, usage = well_formed(model), Usage.from_total(*tokens)
            yield Turn(self.place, f"{event_id}/{name}", time, name, usage, requests=max(requests, 1))


def _arguments(request: Record) -> Record:
    return request["arguments"] or Record({"input": request.text("arguments")})


def _completed(call: ToolCall, time: float, data: Record) -> ToolCall:
    call.time, call.output = time, data["result"].text("content") or data["error"].text("message")
    if call.terminal:
        shown = copilot.unwrap(call.output)
        original = copilot.unwrap(data["result"].text("detailedContent"))  # present when a hook replaced the text
        call.output = shown.output
        call.exit_code = data["shellExecution"].number("exitCode") if shown.exit_code is None else shown.exit_code
        saved = saved_output(Path(tempfile.gettempdir()), original.saved_path or shown.saved_path)
        call.restore(saved or original.output)
    return call
