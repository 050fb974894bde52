"""What all the screens share."""

import asyncio
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import NamedTuple

from profiler.report.calls import key_label
from profiler.suggestions import Suggestion
from profiler.tui.background import Background
from profiler.usage.choosing import parse_period
from termprune.log.rollup import HOUR
from termprune.log.scope import Level, Scope

PERIODS = {"": "all time", "24h": "last 24 hours", "7d": "last 7 days", "30d": "last 30 days"}


class Change(Flag):
    FILTERS = auto()
    CALLS = auto()
    RULES = auto()
    SUGGESTIONS = auto()
    NOTHING = 0
    FIGURES = FILTERS | CALLS
    EVERYTHING = FIGURES | RULES | SUGGESTIONS


def filter_label(level: Level, key: str | None) -> str:
    return f"all {level}s" if key is None else key_label(level, key)


class Filters(NamedTuple):
    agent: str | None = None
    project: str | None = None
    period: str = ""  # FROM..TO, each an age or a date. Either can be left out.

    def applied(self, scope: Scope) -> Scope:
        """Returns the part of the scope that passes the filters."""
        start, _, end = self.period.partition("..")
        period = parse_period(start.strip() or None, end.strip() or None, ("The start", "The end"))
        # Rounding makes asking twice the same question, and whole hours are the quickest to add up.
        step = HOUR if self.period in PERIODS and scope.since is None else 60
        since = [time // step * step for time in (period.since, scope.since) if time is not None]
        until = [time // step * step for time in (period.until, scope.until) if time is not None]
        project = self.project if scope.project is None else scope.project
        scope = scope._replace(since=max(since, default=None), until=min(until, default=None))
        return scope._replace(agent=self.agent, project=project)

    @property
    def narrow(self) -> bool:
        return self != Filters()

    def describe(self) -> str:
        project = [] if self.project is None else [filter_label("project", self.project)]
        return " · ".join([filter_label("agent", self.agent), *project, PERIODS.get(self.period, self.period)])


@dataclass
class State:
    project: str  # the folder whose .termprune/ is read, and written by "for the project"
    demo: bool
    background: Background
    filters: Filters = field(default_factory=Filters)
    suggestions: list[Suggestion] | None = None  # None until the first list is ready
    mode: str = ""  # such as "pruning", "measuring only" or "paused"
    problem: str = ""  # why the rules cannot be loaded
    notice: str = ""
    warnings: int = 0  # how many the health screen has
    live: bool = True
    importing: bool = False
    deciding: set[str] = field(default_factory=set)  # suggestions whose approval or rejection is being saved
    # Long work waits for this, so that it does not hold the first figures up.
    first_screen_drawn: asyncio.Event = field(default_factory=asyncio.Event)
