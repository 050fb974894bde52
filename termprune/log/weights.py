"""Stores what each call and each quarter of an hour cost, so that a report is a quick sum.

Triggers note each session that changes, and `profiler.bill.weighing` works those out again.
"""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from termprune.log.bills import BillRow
from termprune.log.database import transaction

WEIGHED_CALLS = "calls LEFT JOIN weights USING (seq)"
COST_OF_SHOWN_TOKEN = "cost / max(tokens_shown, 1)"  # what more pruning could save, after any shrinking


class CallWeight(NamedTuple):
    seq: int
    carried: int | None  # the provider's count of its tokens, summed over the requests that read them
    cost: float | None  # None if no usage was reported, or the model has no price
    token_cost: float | None  # the dollars for one token of it, by our estimate, had it never been shrunk
    repeat: str  # "re-read", "re-run" or ""
    reachable: bool  # our route to its host could deliver it pruned
    shrunk_usd: float | None  # what shrinking it saved, less its share of the cache that was lost


class WeighedSession(NamedTuple):
    session: str
    changes: int  # as `unweighed_sessions` gave them
    calls: list[CallWeight]
    bills: list[BillRow]


def unweighed_sessions(db: sqlite3.Connection, method: str) -> dict[str, int]:
    """Returns the sessions that changed since they were weighed, each with a count of its changes.

    `method` names the prices and the code in use. When it changes, so has every session.
    """
    if not db.execute("SELECT 1 FROM weighed_with WHERE method = ?", [method]).fetchone():
        with transaction(db):
            db.execute("DELETE FROM weighed_with")
            db.execute("INSERT INTO weighed_with VALUES (?)", [method])
            db.execute("REPLACE INTO unweighed SELECT session, 0 FROM calls UNION SELECT session, 0 FROM turns")
    return dict(map(tuple, db.execute("SELECT session, changes FROM unweighed WHERE session != ''")))


def store_weights(db: sqlite3.Connection, sessions: Sequence[WeighedSession]) -> None:
    """A session that changed meanwhile stays unweighed, and one that was forgotten meanwhile is left out."""
    with transaction(db):
        for session, changes, calls, bills in sessions:
            if not db.execute("SELECT 1 FROM unweighed WHERE session = ?", [session]).fetchone():
                continue
            db.executemany("REPLACE INTO weights VALUES (?, ?, ?, ?, ?, ?, ?)", calls)
            db.execute("DELETE FROM bills WHERE session = ?", [session])
            for row in bills:
                columns = row.columns()
                names, places = ", ".join(columns), ", ".join("?" * len(columns))
                db.execute(f"INSERT INTO bills ({names}) VALUES ({places})", list(columns.values()))
            db.execute("DELETE FROM unweighed WHERE session = ? AND changes = ?", [session, changes])


def token_costs(db: sqlite3.Connection) -> dict[str, float]:
    """Returns the dollars that one token less of a call's output would have saved, by the call's id."""
    query = f"SELECT id, {COST_OF_SHOWN_TOKEN} FROM weights JOIN calls USING (seq) WHERE cost IS NOT NULL"
    return dict(map(tuple, db.execute(query)))
