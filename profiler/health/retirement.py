"""Finds the rules whose lines the agent keeps fetching back."""

import sqlite3
from collections import defaultdict
from typing import NamedTuple

from termprune.engine.rulebook import AGEING
from termprune.errors import TermpruneError
from termprune.log.harm import Fetch, fetches_of_pruned, latest_savings, shrunk_results
from termprune.log.outputs import read_view
from termprune.rulefiles.load import load_rulebook

JUDGED_CALLS = 20  # a rule's latest pruned calls
MIN_FETCHED_CALLS = 2
MIN_SHARE = 0.15  # of those calls
MIN_SHARE_OF_FEATURE = 0.5  # the ranker and the like cut on most calls, and some fetches are their known price
MIN_BLAME = 0.25  # of the omitted lines in a fetch
JUDGED_SHRUNK = 100  # the latest old results that were shrunk
MAX_FETCHES = 500  # the newest that are looked at


class Retirement(NamedTuple):
    """Counts are over the rule's latest calls. `call_id` and `line` say where the latest fetch began."""

    rule: str
    calls: int
    saved: int
    fetched: int
    call_ids: tuple[str, ...]  # those that were fetched from
    call_id: str
    line: int
    message: str
    cause: str = "fetched back"


def is_in_force(rule: str, project: str) -> bool:
    """Health speaks only of rules that a person can still turn off or mend."""
    try:
        rulebook = load_rulebook(project)
    except TermpruneError:  # no rule applies then, and `doctor` names the file
        return False
    pack, _, name = rule.partition("/")
    exists = not name or (pack in rulebook.packs and any(known.id == rule for known in rulebook.packs[pack].rules))
    return exists and rulebook.is_on(rule)


def rules_to_retire(db: sqlite3.Connection) -> list[Retirement]:
    blames: defaultdict[str, list[Fetch]] = defaultdict(list)  # each rule's part of each fetch
    for fetch in fetches_of_pruned(db)[:MAX_FETCHES]:
        lines = _omitted_lines(db, fetch.call_id, fetch.first or 1, fetch.last or 2**62)
        total = sum(len(numbers) for ranges in lines.values() for numbers in ranges)
        for rule, ranges in lines.items():
            if (share := sum(map(len, ranges)) / total) >= MIN_BLAME:
                tokens = round(fetch.tokens * share)
                blames[rule].append(fetch._replace(first=ranges[0][0], last=ranges[-1][-1], tokens=tokens))
    found = [retirement for rule in blames if (retirement := _judge(db, rule, blames[rule]))]
    return sorted(found + _harm_of_ageing(db), key=lambda retirement: -retirement.fetched)


def _harm_of_ageing(db: sqlite3.Connection) -> list[Retirement]:
    latest = shrunk_results(db)[:JUDGED_SHRUNK]
    missed = [old for old in latest if old.fetched_at]
    if len(missed) < max(MIN_FETCHED_CALLS, MIN_SHARE * len(latest)) or not is_in_force(AGEING, missed[0].project):
        return []
    saved, fetched = sum(old.tokens_saved for old in latest), sum(old.fetched_tokens or 0 for old in missed)
    message = (
        f"Consider retiring {AGEING}: {len(missed)} of the last {len(latest)} old results that it shrank were fetched"
        f" back ({fetched:,} tokens fetched, {saved:,} saved), most recently {missed[0].call_id}."
    )
    call_ids = tuple(old.call_id for old in missed)
    return [Retirement(AGEING, len(latest), saved, fetched, call_ids, call_ids[0], 1, message)]


def _omitted_lines(db: sqlite3.Connection, call_id: str, first: int, last: int) -> dict[str, list[range]]:
    """Returns the fetched lines that had been omitted, by the rule that omitted them."""
    view = read_view(db, call_id)
    if view is None or view.draft is None:  # expired
        return {}
    lines: defaultdict[str, list[range]] = defaultdict(list)
    for gap in view.draft.omitted:
        if numbers := range(max(gap.first, first), min(gap.last, last) + 1):
            lines[gap.rule].append(numbers)
    return lines


def _judge(db: sqlite3.Connection, rule: str, blames: list[Fetch]) -> Retirement | None:
    if len({blame.call_id for blame in blames}) < MIN_FETCHED_CALLS or not is_in_force(rule, blames[0].project):
        return None
    savings = latest_savings(db, rule, JUDGED_CALLS)
    blames = [blame for blame in blames if blame.call_id in savings]
    call_ids = tuple(dict.fromkeys(blame.call_id for blame in blames))
    if len(call_ids) < max(MIN_FETCHED_CALLS, len(savings) * (MIN_SHARE if "/" in rule else MIN_SHARE_OF_FEATURE)):
        return None
    saved, fetched, latest = sum(savings.values()), sum(blame.tokens for blame in blames), blames[0]
    message = (
        f"Consider retiring {rule}: its lines were fetched back in {len(call_ids)} of its last {len(savings)} calls"
        f" ({fetched:,} tokens fetched, {saved:,} saved),"
        f" most recently lines {latest.first}-{latest.last} of {latest.call_id}."
    )
    return Retirement(rule, len(savings), saved, fetched, call_ids, latest.call_id, latest.first or 1, message)
