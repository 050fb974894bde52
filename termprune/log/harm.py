"""Finds the signs that a pruned answer lacked something: lines fetched back, and commands run again at once."""

import json
import re
import sqlite3
from typing import NamedTuple

RERUN_SECONDS = 60  # seconds from the pruned answer to the start of the next run
# What an agent adds to a command, or takes off it, to see other lines of the same output.
_OUTPUT_FILTERS = r"TERMPRUNE_OFF=\S+ |2>&1|\| *(?:head|tail|cat|e?grep|rg|sed)\b[^;&\n]*$"
_AFTER_SHRINKING = "tokens_shrunk AND fetches.time >= calls.time + shrunk_after_ms / 1000.0"
_NEXT_RUNS = """
SELECT later.time, later.tokens_host, coalesce((SELECT token_cost FROM weights WHERE seq = later.seq), 0),
    earlier.command, later.command
FROM calls AS earlier
JOIN calls AS later ON later.seq = (
    SELECT seq FROM calls INDEXED BY calls_by_session
    WHERE session = earlier.session AND time >= earlier.time AND (time > earlier.time OR seq > earlier.seq)
        AND subagent = earlier.subagent
    ORDER BY time, seq LIMIT 1
)
WHERE earlier.pruned AND earlier.command != ''
    AND later.terminal AND later.program = earlier.program AND later.project = earlier.project
    AND later.time - COALESCE(later.duration_ms, 0) / 1000.0 <= earlier.time + :at_once
    AND (later.exit_code IS earlier.exit_code OR later.command != earlier.command)
"""


class Rerun(NamedTuple):
    time: float
    tokens: int  # what the agent read of it, and what pruning claims to have saved on it
    cost: float


class Fetch(NamedTuple):
    time: float
    call_id: str
    project: str
    first: int | None
    last: int | None
    tokens: int


class ShrunkResult(NamedTuple):
    call_id: str
    project: str
    tokens_saved: int
    fetched_tokens: int | None  # since it was shrunk
    fetched_at: float | None


class LiveCall(NamedTuple):
    program: str
    id: str
    time: float
    project: str
    tokens: int  # as the host would have shown it
    shown: int
    errors: int
    pruned: bool
    rules: str


def fetches_of_pruned(db: sqlite3.Connection) -> list[Fetch]:
    """Returns the fetches that pruning caused, newest first: not those of a whole or a shrunk result."""
    query = f"""SELECT fetches.time, call_id, project, first, last, tokens
        FROM fetches CROSS JOIN calls ON calls.id = call_id
        WHERE pruned AND NOT ({_AFTER_SHRINKING}) ORDER BY 1 DESC"""
    return list(map(Fetch._make, db.execute(query)))


def shrunk_results(db: sqlite3.Connection) -> list[ShrunkResult]:
    """Returns the old results that were shrunk, newest first."""
    query = f"""SELECT calls.id, project, tokens_saved, sum(fetches.tokens), max(fetches.time)
        FROM shrunk JOIN calls ON calls.id = shrunk.call_id
        LEFT JOIN fetches ON fetches.call_id = calls.id AND {_AFTER_SHRINKING}
        WHERE shrunk.text != '' GROUP BY calls.id ORDER BY shrunk.time DESC"""
    return list(map(ShrunkResult._make, db.execute(query)))


def latest_savings(db: sqlite3.Connection, rule: str, limit: int) -> dict[str, int]:
    """Returns the tokens that a rule saved in each of the latest calls that it pruned, by the call's id."""
    query = "SELECT id, rules FROM calls WHERE pruned AND instr(rules, ?) ORDER BY seq DESC LIMIT ?"
    return {call: json.loads(rules).get(rule, 0) for call, rules in db.execute(query, [json.dumps(rule), limit])}


def live_calls(db: sqlite3.Connection, min_tokens: int, limit: int) -> list[LiveCall]:
    """Returns the latest calls that rules could have pruned as they were made, oldest first."""
    query = """SELECT program, id, time, project, tokens_host, tokens_shown, error_lines, pruned, rules FROM calls
        WHERE terminal AND source != 'import' AND program != '' AND program NOT LIKE 'termprune %' AND tokens_host >= ?
            AND family NOT IN ('read', 'search', 'vcs') AND session NOT IN (SELECT session FROM holdout WHERE held_out)
        ORDER BY seq DESC LIMIT ?"""
    return list(map(LiveCall._make, db.execute(query, [min_tokens, limit])))[::-1]


def reruns(db: sqlite3.Connection) -> list[Rerun]:
    """Finds re-runs. A call in between, such as an edit, or another exit code gives a run a reason of its own."""
    return [
        Rerun(time, tokens, tokens * token_cost)
        for time, tokens, token_cost, first, second in db.execute(_NEXT_RUNS, {"at_once": RERUN_SECONDS})
        if first == second or _without_filters(first) == _without_filters(second)
    ]


def _without_filters(command: str) -> list[str]:
    return re.sub(_OUTPUT_FILTERS, "", command).split()
