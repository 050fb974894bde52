"""All that profiler.health has to say. It is about the whole log, whatever is being looked at."""

import sqlite3
from typing import NamedTuple

from profiler import health

Concern = health.Retirement | health.RateWarning


class Checkup(NamedTuple):
    saving: health.NetSaving
    days: list[health.Day]
    concerns: list[Concern]
    trial: health.Trial | None


def check_up(db: sqlite3.Connection) -> Checkup:
    return Checkup(health.net_saving(db), health.daily(db), concerns(db), health.trial(db))


def concerns(db: sqlite3.Connection) -> list[Concern]:
    return [*health.rules_to_retire(db), *health.warnings(db)]
