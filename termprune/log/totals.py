"""Sums of calls: in total, by one level of the drill-down, and those that only repeated an earlier output."""

import sqlite3
from typing import NamedTuple

from termprune.log.savings import PRUNABLE, SAVED
from termprune.log.scope import KEYS, Level, Scope
from termprune.log.weights import WEIGHED_CALLS


class Group(NamedTuple):
    key: str
    calls: int
    tokens: int  # as the agent got them
    saved: int
    prunable: int  # what the built-in and approved rules would have saved of the calls left unpruned
    carried: int | None
    cost: float | None
    last_time: float
    terminal: bool
    agent: str
    project: str
    input_share: float | None  # carried, over all the input that the provider reported for these sessions


class Totals(NamedTuple):
    sessions: int
    calls: int
    tokens: int
    saved: int
    prunable: int
    carried: int | None
    cost: float | None
    reported_input: int | None
    reported_cost: float | None  # of every request whose model has a known price, output included

    @property
    def input_share(self) -> float | None:
        return share(self.carried, self.reported_input)


class Repeat(NamedTuple):
    kind: str
    tool: str
    command: str
    calls: int
    tokens: int
    carried: int | None
    cost: float | None
    last_id: str
    terminal: bool
    project: str


def share(part: int | None, whole: int | None) -> float | None:
    return part / whole if part is not None and whole else None


def totals(db: sqlite3.Connection, scope: Scope) -> Totals:
    where, values = scope.where()
    sums = db.execute(
        f"""SELECT count(DISTINCT nullif(session, '')), count(*), coalesce(sum(tokens_shown), 0),
            coalesce(sum({SAVED}), 0), coalesce(sum({PRUNABLE}), 0), sum(carried), sum(cost)
            FROM {WEIGHED_CALLS} WHERE {where}""",
        values,
    ).fetchone()
    return Totals._make([*sums, *(reported(db, scope) if sums[5] is not None else (None, None))])


def reported(db: sqlite3.Connection, scope: Scope) -> tuple[int | None, float | None]:
    """Returns the input tokens that providers reported for the scope's sessions, and their cost at list prices."""
    where, values = scope.sessions().where()
    row = db.execute(
        f"""SELECT sum(input), sum(cost) FROM bills
            WHERE time >= ? AND (session, agent) IN (SELECT session, agent FROM calls WHERE {where})""",
        [scope.since or 0, *values],
    ).fetchone()
    return row[0], row[1]


def breakdown(db: sqlite3.Connection, scope: Scope, level: Level, limit: int = -1) -> list[Group]:
    """Returns the scope's calls grouped at one level, largest first."""
    where, values = scope.where()
    # With one max() in the query, SQLite takes the bare columns from that row: here, the latest call.
    rows = db.execute(
        f"""SELECT {KEYS[level]} AS key, count(*), sum(tokens_shown) AS size, sum({SAVED}), sum({PRUNABLE}),
            sum(carried), sum(cost), max(time), terminal, agent, project
            FROM {WEIGHED_CALLS} WHERE {where} GROUP BY key ORDER BY size DESC, key LIMIT ?""",
        [*values, limit],
    ).fetchall()
    whole = reported(db, scope)[0] if any(row[5] is not None for row in rows) else None
    return [Group._make([*row, share(row[5], whole)]) for row in rows]


def repeats(db: sqlite3.Connection, scope: Scope, limit: int = -1) -> list[Repeat]:
    """Returns the files read again and commands run again while the same output was still in the context."""
    where, values = scope.where()
    rows = db.execute(
        f"""SELECT repeat, tool, command, count(*), sum(tokens_shown) AS size, sum(carried), sum(cost),
            id, terminal, project, max(time) FROM weights CROSS JOIN calls USING (seq) WHERE repeat != '' AND {where}
            GROUP BY repeat, tool, command ORDER BY size DESC, command LIMIT ?""",
        [*values, limit],
    )
    return [Repeat(*row[:-1]) for row in rows]


def overview(db: sqlite3.Connection, scope: Scope) -> tuple[Totals, list[Group], list[Group]]:
    """Returns the first screen's sums: in total, by tool and by terminal command."""
    return totals(db, scope), breakdown(db, scope, "tool"), breakdown(db, scope._replace(terminal_only=True), "command")
