"""The pruning rate day by day, beside the signs of harm."""

import sqlite3
from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple

from termprune.log.harm import Rerun, fetches_of_pruned, shrunk_results
from termprune.log.outcomes import outcome_times
from termprune.log.savings import recent_savings


class Day(NamedTuple):
    """Terminal calls of one local day. `tokens` is what the hosts would have shown unpruned."""

    day: str
    calls: int
    tokens: int
    saved: int
    rate: float
    possible_rate: float  # with the built-in rules approved, for the calls that were not pruned
    fetches: int
    reruns: int
    successes: int
    failures: int
    saved_usd: float  # less what was fetched back
    shrunk_fetches: int  # old results that the agent fetched after they were shrunk


def daily(db: sqlite3.Connection, reruns: list[Rerun], days: int = 30) -> list[Day]:
    """Returns days without gaps, oldest first, up to the last one that has a terminal call."""
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for sums in recent_savings(db, (days + 1) * 86400):
        counts[date.fromtimestamp(sums["time"]).toordinal()].update(dict(sums))
    if not counts:
        return []
    first, last = max(min(counts), max(counts) - days + 1), max(counts)
    fetches = [(fetch.time, "fetch") for fetch in fetches_of_pruned(db)]
    fetches += [(old.fetched_at, "shrunk") for old in shrunk_results(db) if old.fetched_at]
    for time, sign in [*fetches, *((run.time, "rerun") for run in reruns), *outcome_times(db)]:
        counts[min(date.fromtimestamp(time).toordinal(), last)][sign] += 1
    return [_day(date.fromordinal(day), counts[day]) for day in range(first, last + 1)]


def _day(day: date, counts: Counter[str]) -> Day:
    tokens, saved = counts["tokens"], counts["saved"]
    rates = saved / max(tokens, 1), (saved + counts["prunable"]) / max(tokens, 1)
    signs = counts["fetch"], counts["rerun"], counts["success"], counts["failure"]
    return Day(day.isoformat(), counts["calls"], tokens, saved, *rates, *signs, counts["saved_usd"], counts["shrunk"])
