"""What pruning has saved, counted from what the host would have shown."""

import sqlite3
from typing import NamedTuple

from termprune.engine.rulebook import AGEING
from termprune.log.harm import Rerun
from termprune.log.weights import COST_OF_SHOWN_TOKEN, WEIGHED_CALLS

# These are expressions over a call and its weight. Every figure of a saving is made from them.
_REMOVED = "tokens_host - tokens_shown"
_FETCHED = "(SELECT coalesce(sum(tokens), 0) FROM fetches WHERE call_id = calls.id)"
_CHANGED = "(pruned OR tokens_shrunk)"
SAVED = f"iif({_CHANGED}, {_REMOVED} + tokens_shrunk - tokens_spent - {_FETCHED}, 0)"
SAVED_USD = f"({SAVED} - tokens_shrunk) * token_cost + coalesce(shrunk_usd, 0)"
_UNUSED = "iif(pruned OR reachable IS 0, 0, max(0, tokens_shown - tokens_pruned))"
PRUNABLE = f"iif(terminal, {_UNUSED}, 0)"  # other tools need an approval of their own
POINTER_TOKENS = 50  # about what stands in place of a repeated read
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
    query = f"""SELECT rule.key, count(*), sum(rule.value), sum(rule.value * token_cost)
        FROM {WEIGHED_CALLS}, json_each(calls.rules) rule WHERE pruned GROUP BY 1
        UNION ALL SELECT ?, count(*), sum(tokens_shrunk), sum(shrunk_usd)
        FROM {WEIGHED_CALLS} WHERE tokens_shrunk GROUP BY 1"""
    return {rule: RuleSaving(*saving) for rule, *saving in db.execute(query, [AGEING])}


def possible_in_other_tools(db: sqlite3.Connection) -> RuleSaving:
    """Returns what pruning other tools' results would have saved: as an import measured, and in unchanged re-reads.

    Dollars are given if the cost of most of the saving is known.
    """
    reread = f"repeat = 're-read' AND reachable AND NOT pruned AND tokens_shown > {POINTER_TOKENS}"
    query = f"""SELECT count(*), total(tokens), total(iif(rate IS NULL, 0, tokens)), sum(tokens * rate)
        FROM (SELECT iif({reread}, tokens_shown - {POINTER_TOKENS}, {_UNUSED}) AS tokens, {COST_OF_SHOWN_TOKEN} AS rate
        FROM {WEIGHED_CALLS} WHERE NOT terminal) WHERE tokens"""
    calls, tokens, priced, dollars = db.execute(query).fetchone()
    return RuleSaving(calls, int(tokens), dollars if 2 * priced > tokens else None)


def total_saved(db: sqlite3.Connection) -> int:
    return int(db.execute(f"SELECT total({SAVED}) FROM calls").fetchone()[0])


def net_saving(db: sqlite3.Connection, reruns: list[Rerun]) -> NetSaving:
    """Returns the saving in its parts, and takes off the commands that were run again at once."""
    query = f"""SELECT total({_REMOVED} + tokens_shrunk), total({_FETCHED}), total(tokens_spent), total({SAVED}),
        total((SELECT count(*) FROM fetches WHERE call_id = calls.id)), sum({SAVED_USD})
        FROM {WEIGHED_CALLS} WHERE {_CHANGED}"""
    *sums, saved_usd = db.execute(query).fetchone()
    removed, fetched, spent, saved, fetches = map(int, sums)
    rerun = sum(run.tokens for run in reruns)
    net_usd = None if saved_usd is None else saved_usd - sum(run.cost for run in reruns)
    return NetSaving(removed, fetched, rerun, spent, saved - rerun, fetches, len(reruns), net_usd)


def recent_savings(db: sqlite3.Connection, seconds: float) -> list[sqlite3.Row]:
    """Sums the terminal calls of the log's last seconds by the quarter of an hour, oldest first."""
    query = f"""SELECT max(time) AS time, count(*) AS calls, sum(tokens_host) AS tokens, sum({_REMOVED}) AS saved,
        sum({PRUNABLE}) AS prunable, total({SAVED_USD}) AS saved_usd FROM {WEIGHED_CALLS}
        WHERE terminal AND time >= (SELECT max(time) FROM calls) - ?
        GROUP BY CAST(time / {QUARTER_HOUR} AS INTEGER)"""
    return db.execute(query, [seconds]).fetchall()
