"""What every reader turns its agent's history into."""

from dataclasses import dataclass
from typing import NamedTuple

from profiler.history.record import Record, well_formed
from termprune.pipeline.targets import target_of

SHELL = "shell"


class Place(NamedTuple):
    """One model context."""

    agent: str
    session: str
    subagent: str = ""
    project: str = ""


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

    def restore(self, whole: str | None) -> None:
        """Takes the output that the host kept, where the model got only a part of it."""
        if whole and len(whole) > len(self.output):
            self.shown, self.output = self.output, whole


class Said(NamedTuple):
    """Words of the model: its text, its reasoning or its arguments to a tool."""

    place: Place
    step: str
    text: str


class Turn(NamedTuple):
    """One response. A later event with the same id replaces it."""

    place: Place
    host_id: str
    time: float
    model: str
    input_tokens: int  # not counting the cache
    cache_read_tokens: int
    cache_write_tokens: int
    output_tokens: int

    @property
    def usage(self) -> tuple[int, int, int, int]:
        return self.input_tokens, self.cache_read_tokens, self.cache_write_tokens, self.output_tokens


class Compaction(NamedTuple):
    place: Place
    time: float


class Unknown(NamedTuple):
    kind: str


Event = ToolCall | Said | Turn | Compaction | Unknown


def asked(place: Place, host_id: str, step: str, name: str, arguments: Record, command: str, time: float) -> ToolCall:
    """A call without its result. It is a terminal call if it has a command."""
    if command:
        return ToolCall(place, host_id, step, SHELL, command, started=time, time=time)
    tool = name if name and name != SHELL else "other"
    return ToolCall(place, host_id, step, tool, well_formed(target_of(arguments.fields)), started=time, time=time)
