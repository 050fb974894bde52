"""Finds the rules whose lines the agent keeps fetching back."""

import json
import sqlite3
from collections import Counter, defaultdict
from typing import NamedTuple

from profiler.health.in_force import is_in_force

WINDOW = 20  # a rule's latest pruned calls
MIN_FETCHED_CALLS = 2
MIN_SHARE = 0.15  # of those calls
MIN_SHARE_OF_FEATURE = 0.5  # the ranker and the like cut on most calls, and some fetches are their known price
MIN_BLAME = 0.25  # of the omitted lines in a fetch
MAX_FETCHES = 500  # the newest that are looked at


class Retirement(NamedTuple):
    """Counts are over the rule's latest calls. `call_id`, `first` and `last` are the latest lines fetched."""

    rule: str
    calls: int
    fetched_calls: int
    saved: int
    fetched: int
    call_id: str
    first: int
    last: int
    message: str
    call_ids: tuple[str, ...]


class _Blame(NamedTuple):
    call_id: str
    project: str
    first: int
    last: int
    tokens: int


def rules_to_retire(db: sqlite3.Connection) -> list[Retirement]:
    blames: defaultdict[str, list[_Blame]] = defaultdict(list)
    for call_id, project, first, last, tokens in db.execute(
        "SELECT call_id, project, first, last, tokens FROM fetches JOIN calls ON calls.id = call_id"
        f" WHERE pruned ORDER BY fetches.time DESC LIMIT {MAX_FETCHES}"
    ).fetchall():
        lines = _omitted_lines(db, call_id, first or 1, last or 2**62)
        total = sum(len(numbers) for ranges in lines.values() for numbers in ranges)
        for rule, ranges in lines.items():
            if (share := sum(map(len, ranges)) / total) >= MIN_BLAME:
                blames[rule].append(_Blame(call_id, project, ranges[0][0], ranges[-1][-1], round(tokens * share)))
    found = [retirement for rule in blames if (retirement := _judge(db, rule, blames[rule]))]
    return sorted(found, key=lambda retirement: -retirement.fetched)


def _omitted_lines(db: sqlite3.Connection, call_id: str, first: int, last: int) -> dict[str, list[range]]:
    """The fetched lines that had been omitted, by the rule that omitted them."""
    from termprune.log.outputs import read_view

    view = read_view(db, call_id)
    if view is None or view.draft is None:  # expired
        return {}
    lines: defaultdict[str, list[range]] = defaultdict(list)
    for gap in view.draft.omitted:
        if numbers := range(max(gap.first, first), min(gap.last, last) + 1):
            lines[gap.rule].append(numbers)
    return lines


def _judge(db: sqlite3.Connection, rule: str, blames: list[_Blame]) -> Retirement | None:
    if len({blame.call_id for blame in blames}) < MIN_FETCHED_CALLS or not is_in_force(rule, blames[0].project):
        return None
    latest = db.execute(
        f"SELECT id, rules FROM calls WHERE pruned AND instr(rules, ?) ORDER BY seq DESC LIMIT {WINDOW}",
        (json.dumps(rule),),
    )
    savings = Counter({call_id: json.loads(rules).get(rule, 0) for call_id, rules in latest})
    blames = [blame for blame in blames if blame.call_id in savings]
    call_ids = tuple(dict.fromkeys(blame.call_id for blame in blames))
    if len(call_ids) < max(MIN_FETCHED_CALLS, len(savings) * (MIN_SHARE if "/" in rule else MIN_SHARE_OF_FEATURE)):
        return None
    saved, fetched, (call_id, _, first, last, _) = savings.total(), sum(blame.tokens for blame in blames), blames[0]
    message = (
        f"Consider retiring {rule}: its lines were fetched back in {len(call_ids)} of its last {len(savings)} calls"
        f" ({fetched:,} tokens fetched, {saved:,} saved), most recently lines {first}-{last} of {call_id}."
    )
    return Retirement(rule, len(savings), len(call_ids), saved, fetched, call_id, first, last, message, call_ids)
