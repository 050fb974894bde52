"""Temporary tables of what each call and turn cost. Until they are filled, sums of calls give sizes alone."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

WEIGHED_CALLS = "calls LEFT JOIN weights USING (seq)"


class CallWeight(NamedTuple):
    seq: int
    carried: int | None  # its tokens times the turns that read them; None if the window has no reported turns
    cost: float | None  # None if a price is unknown
    repeat: str  # "re-read", "re-run" or ""


class TurnBill(NamedTuple):
    session: str
    agent: str
    time: float
    input: int
    cost: float | None


class Weights(NamedTuple):
    """Lists in JSON, which another process can hand over and SQLite can take in without Python touching each row."""

    sessions: str
    calls: str
    turns: str


def create_tables(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA temp_store = MEMORY")
    db.execute("CREATE TEMP TABLE weights (seq INTEGER PRIMARY KEY, carried INTEGER, cost REAL, repeat TEXT)")
    db.execute("CREATE TEMP TABLE bills (session TEXT, agent TEXT, time REAL, input INTEGER, cost REAL)")
    db.execute("CREATE INDEX temp.bills_by_session ON bills (session, agent, time, input, cost)")


def store(db: sqlite3.Connection, weights: Weights) -> None:
    def rows(fields: Sequence[str]) -> str:
        columns = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(len(fields)))
        return f"SELECT {columns} FROM json_each(?)"

    db.execute("DELETE FROM bills WHERE session IN (SELECT value FROM json_each(?))", [weights.sessions])
    db.execute(f"INSERT INTO bills {rows(TurnBill._fields)}", [weights.turns])
    db.execute(f"INSERT OR REPLACE INTO weights {rows(CallWeight._fields)}", [weights.calls])
