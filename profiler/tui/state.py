"""What all the screens share."""

import asyncio
import time
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import NamedTuple

from profiler.suggestions import Suggestion
from profiler.tui.background import Background
from termprune.log.scope import Scope

PERIODS = {0: "all time", 1: "last 24 hours", 7: "last 7 days", 30: "last 30 days"}


class Change(Flag):
    FILTERS = auto()
    CALLS = auto()
    WEIGHTS = auto()
    RULES = auto()
    SUGGESTIONS = auto()
    NOTHING = 0
    FIGURES = FILTERS | CALLS | WEIGHTS
    EVERYTHING = FIGURES | RULES | SUGGESTIONS


def agent_name(agent: str | None) -> str:
    return "all agents" if agent is None else agent or "no agent"


class Filters(NamedTuple):
    agent: str | None = None
    days: int = 0

    def applied(self, scope: Scope) -> Scope:
        minute = time.time() // 60 * 60  # so that asking twice is the same question
        return scope._replace(agent=self.agent, since=minute - self.days * 86400 if self.days else None)

    @property
    def narrow(self) -> bool:
        return self != Filters()

    def describe(self) -> str:
        return f"{agent_name(self.agent)} · {PERIODS[self.days]}"


@dataclass
class State:
    project: str  # the folder whose .termprune/ is read, and written by "for the project"
    demo: bool
    background: Background
    filters: Filters = field(default_factory=Filters)
    suggestions: list[Suggestion] | None = None  # None until the first list is ready
    mode: str = ""  # "pruning", "measuring only" or "paused"
    problem: str = ""  # why the rules cannot be loaded
    notice: str = ""
    warnings: int = 0  # how many the health screen has
    live: bool = True
    importing: bool = False
    weighing: bool = True  # until the first weights are in
    deciding: set[str] = field(default_factory=set)  # suggestions whose approval or rejection is being saved
    # Long work waits for this, so that it does not hold the first figures up.
    first_screen_drawn: asyncio.Event = field(default_factory=asyncio.Event)
