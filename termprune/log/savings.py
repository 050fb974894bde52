"""What pruning has saved, counted from what the host would have shown."""

import sqlite3
from typing import NamedTuple

from termprune.engine.rulebook import AGEING
from termprune.log.harm import Rerun
from termprune.log.weights import WEIGHED_CALLS

# These are expressions over a call and its weight. Every figure of a saving is made from them.
_REMOVED = "tokens_host - tokens_shown"
_FETCHED = "(SELECT coalesce(sum(tokens), 0) FROM fetches WHERE call_id = calls.id)"
SAVED = f"iif(pruned, {_REMOVED} - tokens_spent - {_FETCHED}, 0)"
PRUNABLE = "iif(pruned OR reachable IS 0, 0, max(0, tokens_shown - tokens_pruned))"
QUARTER_HOUR = 900  # every time zone's days begin on one


class RuleSaving(NamedTuple):
    calls: int
    tokens: int
    dollars: float | None


class NetSaving(NamedTuple):
    saved: int
    fetched: int
    rerun: int
    spent: int
    net: int
    fetches: int  # this and the next are counts, and the others tokens
    reruns: int
    net_usd: float | None  # of the calls whose cost is known


def rule_savings(db: sqlite3.Connection) -> dict[str, RuleSaving]:
    """The dollars of shrinking are not known, since the provider's usage shows only what was left."""
    query = f"""SELECT rule.key, count(*), sum(rule.value), sum(rule.value * token_cost)
        FROM {WEIGHED_CALLS}, json_each(calls.rules) rule WHERE pruned GROUP BY 1
        UNION ALL SELECT ?, count(*), sum(tokens_saved), NULL FROM shrunk WHERE text != '' GROUP BY 1"""
    return {rule: RuleSaving(*saving) for rule, *saving in db.execute(query, [AGEING])}


def total_saved(db: sqlite3.Connection) -> int:
    return int(db.execute(f"SELECT total({SAVED}) FROM calls").fetchone()[0])


def net_saving(db: sqlite3.Connection, reruns: list[Rerun]) -> NetSaving:
    """Returns the saving in its parts, and takes off the commands that were run again at once."""
    query = f"""SELECT total({_REMOVED}), total({_FETCHED}), total(tokens_spent), total({SAVED}),
        total((SELECT count(*) FROM fetches WHERE call_id = calls.id)), sum({SAVED} * token_cost)
        FROM {WEIGHED_CALLS} WHERE pruned"""
    *sums, saved_usd = db.execute(query).fetchone()
    removed, fetched, spent, saved, fetches = map(int, sums)
    rerun = sum(run.tokens for run in reruns)
    net_usd = None if saved_usd is None else saved_usd - sum(run.cost for run in reruns)
    return NetSaving(removed, fetched, rerun, spent, saved - rerun, fetches, len(reruns), net_usd)


def recent_savings(db: sqlite3.Connection, seconds: float) -> list[sqlite3.Row]:
    """Sums the terminal calls of the log's last seconds by the quarter of an hour, oldest first."""
    query = f"""SELECT max(time) AS time, count(*) AS calls, sum(tokens_host) AS tokens, sum({_REMOVED}) AS saved,
        sum({PRUNABLE}) AS prunable, total({SAVED} * token_cost) AS saved_usd FROM {WEIGHED_CALLS}
        WHERE terminal AND time >= (SELECT max(time) FROM calls) - ?
        GROUP BY CAST(time / {QUARTER_HOUR} AS INTEGER)"""
    return db.execute(query, [seconds]).fetchall()
