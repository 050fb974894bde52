"""The saving, day by day and in all, beside what it cost."""

import sqlite3
from collections import Counter
from typing import NamedTuple

from profiler.health.reruns import reruns

# Looking up a call that was delivered whole is no cost of pruning.
_FETCHES = "FROM fetches JOIN calls ON calls.id = call_id WHERE pruned"
_QUARTER_HOUR = 900  # every time zone's days begin on one


class NetSaving(NamedTuple):
    """In tokens, except for the last two, which are counts."""

    saved: int
    fetched: int
    rerun: int
    spent: int
    net: int
    fetches: int
    reruns: int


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


def net_saving(db: sqlite3.Connection) -> NetSaving:
    totals = db.execute("SELECT TOTAL(tokens_host - tokens_shown), TOTAL(tokens_spent) FROM calls").fetchone()
    saved, spent = map(int, totals)
    fetches, fetched = map(int, db.execute(f"SELECT COUNT(*), TOTAL(tokens) {_FETCHES}").fetchone())
    again = reruns(db)
    rerun = sum(run.tokens for run in again)
    return NetSaving(saved, fetched, rerun, spent, saved - fetched - rerun - spent, fetches, len(again))


def daily(db: sqlite3.Connection, days: int = 30) -> list[Day]:
    """Oldest first and without gaps, up to the last day on which something was logged."""
    from datetime import date

    (last,) = db.execute("SELECT MAX(time) FROM calls").fetchone()
    if last is None:
        return []
    end = date.fromtimestamp(last).toordinal()
    since = last - (days + 1) * 86400
    counts: Counter[tuple[int, str]] = Counter()

    def add(moment: float, **amounts: int) -> None:
        day = min(date.fromtimestamp(moment).toordinal(), end)
        for name, amount in amounts.items():
            counts[day, name] += amount

    for moment, calls, tokens, shown, pruned in db.execute(
        "SELECT MIN(time), COUNT(*), SUM(tokens_host), SUM(tokens_shown), SUM(tokens_pruned) FROM calls"
        f" WHERE terminal AND time >= ? GROUP BY CAST(time / {_QUARTER_HOUR} AS INTEGER)",
        (since,),
    ):
        add(moment, calls=calls, tokens=tokens, saved=tokens - shown, possible=tokens - pruned)
    for (moment,) in db.execute(f"SELECT fetches.time {_FETCHES} AND fetches.time >= ?", (since,)):
        add(moment, fetches=1)
    for run in reruns(db, since):
        add(run.time, reruns=1)
    # An outcome belongs to the day of its session, however much later it was recorded.
    for moment, outcome in db.execute(
        "SELECT COALESCE((SELECT MAX(time) FROM calls WHERE session = outcomes.session), time), outcome FROM outcomes"
    ):
        add(moment, **{outcome: 1})

    def summed(day: int) -> Day:
        tokens, saved = counts[day, "tokens"], counts[day, "saved"]
        rates = saved / max(tokens, 1), counts[day, "possible"] / max(tokens, 1)
        fetches, again, successes, failures = (
            counts[day, name] for name in ("fetches", "reruns", "success", "failure")
        )
        label = date.fromordinal(day).isoformat()
        return Day(label, counts[day, "calls"], tokens, saved, *rates, fetches, again, successes, failures)

    start = max(min((day for day, _ in counts), default=end), end - days + 1)
    return [summed(day) for day in range(start, end + 1)]
