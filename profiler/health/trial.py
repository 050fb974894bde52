"""Compares the sessions that were drawn to be pruned with those that were held out."""

import sqlite3
from statistics import fmean
from typing import NamedTuple

from profiler.health import intervals
from termprune.log.holdout import MEASURES, group_sizes, measure_groups

MIN_SESSIONS = 10  # in each group, with a value for the measure


class Comparison(NamedTuple):
    """Holds each group's mean. `low` and `high` bound the difference, pruned less held out, with 95% confidence."""

    measure: str
    pruned: float | None
    held_out: float | None
    difference: float | None
    low: float | None
    high: float | None
    verdict: str


class Trial(NamedTuple):
    pruned_sessions: int
    held_out_sessions: int
    comparisons: list[Comparison]


def trial(db: sqlite3.Connection) -> Trial | None:
    """Returns None if no session was ever drawn. A session counts in the group that it was drawn for."""
    pruned, held_out = group_sizes(db)
    if not pruned + held_out:
        return None
    return Trial(pruned, held_out, [_compare(measure, *measure_groups(db, measure)) for measure in MEASURES])


def _compare(measure: str, pruned: list[float], held_out: list[float]) -> Comparison:
    one, two = (fmean(group) if group else None for group in (pruned, held_out))
    difference = None if one is None or two is None else one - two
    if min(len(pruned), len(held_out)) < MIN_SESSIONS:
        return Comparison(measure, one, two, difference, None, None, "too few to tell")
    low, high = (intervals.of_shares if measure == "success" else intervals.of_means)(pruned, held_out)
    verdict = "lower when pruned" if high < 0 else "higher when pruned" if low > 0 else "no clear difference"
    return Comparison(measure, one, two, difference, low, high, verdict)
