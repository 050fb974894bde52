"""All the health figures at once. They are about the whole log, whatever is being looked at."""

import sqlite3
from typing import NamedTuple

from profiler.health.days import Day, daily
from profiler.health.rates import RateWarning, rate_warnings
from profiler.health.retirement import Retirement, rules_to_retire
from profiler.health.trial import Trial, trial
from termprune.log.harm import reruns
from termprune.log.savings import NetSaving, net_saving

Concern = Retirement | RateWarning


class Checkup(NamedTuple):
    saving: NetSaving
    days: list[Day]
    concerns: list[Concern]
    trial: Trial | None


def check_up(db: sqlite3.Connection) -> Checkup:
    again = reruns(db)
    return Checkup(net_saving(db, again), daily(db, again), concerns(db), trial(db))


def concerns(db: sqlite3.Connection) -> list[Concern]:
    return [*rules_to_retire(db), *rate_warnings(db)]
