"""What every reader turns its agent's history into."""

from dataclasses import dataclass
from typing import NamedTuple

from profiler.history.record import Record, well_formed
from termprune.engine.tools import target_of
from termprune.log.bills import Loaded
from termprune.log.calls import Call
from termprune.log.turns import Place, Turn

SHELL = "shell"


@dataclass(slots=True)
class ToolCall:
    place: Place
    host_id: str
    step: str  # the model's response that asked for it
    tool: str
    command: str  # or another tool's target
    started: float = 0.0
    time: float = 0.0  # when it ended
    output: str = ""
    shown: str | None = None  # what the model got, where that is not the whole output
    exit_code: int | None = None
    duration_ms: int | None = None
    next_names: frozenset[str] = frozenset()

    @property
    def terminal(self) -> bool:
        return self.tool == SHELL

    def as_logged(self, next_words: str = "") -> Call:
        duration = self.duration_ms
        if duration is None and self.time > self.started:  # this includes any wait for approval
            duration = round((self.time - self.started) * 1000)
        call = Call("import", *self.place, self.tool, self.command, self.exit_code, duration, self.time, self.host_id)
        return call._replace(next_words=next_words)

    def restore(self, whole: str) -> None:
        """Takes the output that the host kept, where the model got only a part of it."""
        if len(whole) > len(self.output):
            self.shown, self.output = self.output, whole


class Said(NamedTuple):
    """Words of the model: its text, its reasoning or its arguments to a tool."""

    place: Place
    step: str
    text: str


class Compaction(NamedTuple):
    place: Place
    time: float


class Load(NamedTuple):
    place: Place
    loaded: Loaded
    time: float  # when the session began


class SharedCall(NamedTuple):
    """A call from someone's export, of which only figures are known."""

    place: Place
    host_id: str
    time: float
    figures: dict[str, object]  # by column
    tokens_fetched: int


class Unknown(NamedTuple):
    kind: str


class BadCount(NamedTuple):
    """A field that should hold a count, and was read as 0."""

    field: str


Event = ToolCall | Said | Turn | Compaction | Load | SharedCall | Unknown | BadCount


def asked(place: Place, host_id: str, step: str, name: str, arguments: Record, command: str, time: float) -> ToolCall:
    """Returns a call that has no result yet. It is a terminal call if it has a command."""
    if command:
        return ToolCall(place, host_id, step, SHELL, command, started=time, time=time)
    tool = name if name and name != SHELL else "other"
    return ToolCall(place, host_id, step, tool, well_formed(target_of(arguments.fields)), started=time, time=time)
