"""Compares the sessions that were drawn to be pruned with those that were held out."""

import sqlite3
from typing import NamedTuple

from profiler.health import intervals

MIN_SESSIONS = 10  # in each group, with a value for the measure
IDLE = 600  # seconds; a longer gap between two calls is a person's break, and counts as this much

_CONTEXT = "input_tokens + cache_read_tokens + cache_write_tokens"
_DRAWN = "session IN (SELECT session FROM holdout)"
# Each gives one value a session.
_MEASURES = {
    # A fetch is in the calls' tokens already when a hook saw it run.
    "tokens": f"""
        SELECT session, SUM(tokens_shown + tokens_spent) + CASE WHEN MAX(program = 'termprune show') THEN 0
            ELSE TOTAL(CASE WHEN pruned THEN (SELECT TOTAL(tokens) FROM fetches WHERE call_id = id) END) END
        FROM calls WHERE {_DRAWN} GROUP BY 1""",
    "model input": f"SELECT session, SUM({_CONTEXT}) FROM turns WHERE {_DRAWN} GROUP BY 1",
    "calls": f"SELECT session, COUNT(*) FROM calls WHERE {_DRAWN} GROUP BY 1",
    "peak context": f"SELECT session, MAX({_CONTEXT}) FROM turns WHERE {_DRAWN} AND subagent = '' GROUP BY 1",
    "minutes": f"""
        SELECT session, TOTAL(MIN(gap, {IDLE})) / 60
        FROM (SELECT session, time - LAG(time) OVER (PARTITION BY session ORDER BY time) AS gap
            FROM calls WHERE {_DRAWN})
        GROUP BY 1""",
    "success": f"SELECT session, outcome = 'success' FROM outcomes WHERE {_DRAWN}",
}


class Comparison(NamedTuple):
    """Means a session. `low` and `high` bound the difference, pruned less held out, with 95% confidence."""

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

    @property
    def message(self) -> str:
        groups = f"{self.pruned_sessions} pruned and {self.held_out_sessions} held-out sessions"
        if min(self.pruned_sessions, self.held_out_sessions) < MIN_SESSIONS:
            return f"{groups}: too few to tell, until each group has {MIN_SESSIONS}."
        clear = [f"{row.measure} {row.verdict}" for row in self.comparisons if row.verdict.endswith("when pruned")]
        return f"{groups}: {'; '.join(clear) or 'no clear difference'}."


def trial(db: sqlite3.Connection) -> Trial | None:
    """None if no session was ever drawn. A session counts in the group it was drawn for, whatever happened in it."""
    held_out = {session: bool(drawn) for session, drawn in db.execute("SELECT session, held_out FROM holdout")}
    if not held_out:
        return None
    comparisons = []
    for measure, query in _MEASURES.items():
        groups: tuple[list[float], list[float]] = ([], [])
        for session, value in db.execute(query):
            if session in held_out:  # else it was drawn a moment ago
                groups[held_out[session]].append(value)
        comparisons.append(_compare(measure, *groups))
    return Trial(len(held_out) - sum(held_out.values()), sum(held_out.values()), comparisons)


def _compare(measure: str, pruned: list[float], held_out: list[float]) -> Comparison:
    one, two = (intervals.mean(group) if group else None for group in (pruned, held_out))
    difference = None if one is None or two is None else one - two
    if min(len(pruned), len(held_out)) < MIN_SESSIONS:
        return Comparison(measure, one, two, difference, None, None, "too few to tell")
    low, high = (intervals.of_shares if measure == "success" else intervals.of_means)(pruned, held_out)
    verdict = "lower when pruned" if high < 0 else "higher when pruned" if low > 0 else "no clear difference"
    return Comparison(measure, one, two, difference, low, high, verdict)
