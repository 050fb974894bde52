"""mini-swe-agent: `*.traj.json`, in which each response holds one fenced command and the next message its result."""

import re
from collections.abc import Iterator

from profiler.history.events import SHELL, Event, Said, ToolCall, Unknown
from profiler.history.readers.base import HistoryReader
from profiler.history.record import Record
from termprune.log.turns import Place, Usage

_RETURN_CODE = re.compile(r"<returncode>(-?\d{1,10})</returncode>\n(?:<output>\n)?")


class MiniSweAgent(HistoryReader):
    @staticmethod
    def recognises(record: Record) -> bool:
        return record.text("trajectory_format").startswith("mini-swe-agent")

    def read(self, record: Record) -> Iterator[Event]:
        project = record["info"]["config"]["environment"].text("cwd")
        place = Place("mini-swe-agent", record.text("instance_id") or self.stem, "", project)
        command, step, time = "", "", 0.0
        for index, message in enumerate(record.each("messages")):
            role, text = message.text("role"), message.content("content")
            if role == "assistant":
                response = message["extra"]["response"]
                step, time, usage = response.text("id") or str(index), response.time("created"), response["usage"]
                cached = usage["prompt_tokens_details"].count("cached_tokens")
                tokens = Usage.from_total(usage.count("prompt_tokens"), cached, 0, usage.count("completion_tokens"))
                command = text.partition("```bash")[2].partition("\n```")[0].strip()
                reply, given = text.replace(command, ""), [Record({"command": command})]
                yield self.turn(place, step, time, response.text("model"), tokens, reply, given)
                yield Said(place, step, text)
            elif role not in ("system", "user"):
                yield Unknown(role)
            elif command and (result := _RETURN_CODE.match(text)):
                output = text[result.end() :].removesuffix("</output>")
                yield ToolCall(place, step, step, SHELL, command, time, time, output, exit_code=int(result[1]))
            elif role == "user":
                self.prompted(place, text)
