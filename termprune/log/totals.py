"""Sums of calls: in total, by one level of the drill-down, and those that only repeated an earlier output."""

import sqlite3
from typing import Final, NamedTuple

from termprune.log.bills import bill_by
from termprune.log.rollup import FIGURES, summed_calls
from termprune.log.scope import KEYS, Level, Scope


class Group(NamedTuple):
    """Dollars and `carried` are None where the provider's usage or the model's price is not known."""

    key: str
    calls: int = 0
    tokens: int = 0  # as the agent got them
    saved: int = 0
    prunable: int = 0  # what the built-in rules would have saved of the calls left unpruned
    carried: int | None = None
    cost: float | None = None
    saved_usd: float | None = None
    prunable_usd: float | None = None
    last_time: float | None = None
    terminal: bool = False
    agent: str = ""
    project: str = ""
    input_share: float | None = None  # carried, over all the input that the provider reported for the scope
    bill: float | None = None  # the whole bill of an agent, a project or a session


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


BILLED_LEVELS: Final = ("agent", "project", "session")
_SUMS = ", ".join(f"sum({name})" for name in FIGURES)


def share(part: float | None, whole: float | None) -> float | None:
    return part / whole if part is not None and whole else None


def totals(db: sqlite3.Connection, scope: Scope) -> Group:
    return next(iter(_groups(db, scope, None)), Group(""))


def count_sessions(db: sqlite3.Connection, scope: Scope) -> tuple[int, int]:
    """Returns how many sessions made the scope's calls, and how many of those reported no usage."""
    rows, values = summed_calls(db, scope)
    where, bill_values = scope.sessions().where()
    query = f"""SELECT count(*), total(session NOT IN (SELECT session FROM bills WHERE {where}))
        FROM (SELECT DISTINCT session FROM ({rows}) WHERE session != '')"""
    sessions, unbilled = db.execute(query, [*bill_values, *values]).fetchone()
    return sessions, int(unbilled)


def agents_and_projects(db: sqlite3.Connection) -> tuple[list[str], list[str]]:
    """Returns the names of both, from the largest."""
    agents, projects = ([group.key for group in breakdown(db, Scope(), level)] for level in BILLED_LEVELS[:2])
    return agents, projects


def breakdown(db: sqlite3.Connection, scope: Scope, level: Level) -> list[Group]:
    """Returns the scope's calls grouped at one level: by their bill where they have one, and else by their tokens."""
    groups = {group.key: group for group in _groups(db, scope, level)}
    if level in BILLED_LEVELS and scope == scope.sessions():
        for billed in bill_by(db, scope, level):
            groups[billed.key] = groups.get(billed.key, Group(billed.key))._replace(bill=billed.cost)
    return sorted(groups.values(), key=lambda group: (-(group.bill or 0), -group.tokens, group.key))


def _groups(db: sqlite3.Connection, scope: Scope, level: Level | None) -> list[Group]:
    rows, values = summed_calls(db, scope, by_command=level == "command")
    key, grouping = (KEYS[level], "GROUP BY 1") if level else ("''", "")
    # With one max() in the query, SQLite takes the bare columns from that row: here, the latest call.
    query = f"SELECT {key}, {_SUMS}, max(time), terminal, agent, project FROM ({rows}) {grouping}"
    groups = [Group(*row) for row in db.execute(query, values) if row[1]]
    where, values = scope.sessions().where()
    tokens, dollars = db.execute(f"SELECT sum(input), sum(cost) FROM bills WHERE {where}", values).fetchone()
    return _within(groups, tokens, dollars)


def _within(groups: list[Group], tokens: int | None, dollars: float | None) -> list[Group]:
    """A call can be re-read after the scope ends, so its figures are scaled down to what was billed in the scope."""
    of_tokens = min(1.0, (tokens or 0) / (sum(group.carried or 0 for group in groups) or 1))
    of_dollars = min(1.0, (dollars or 0) / (sum(group.cost or 0 for group in groups) or 1))
    fitted = []
    for group in groups:
        carried = group.carried and int(group.carried * of_tokens)
        cost, prunable = (usd and usd * of_dollars for usd in (group.cost, group.prunable_usd))
        fitted.append(
            group._replace(carried=carried, cost=cost, prunable_usd=prunable, input_share=share(carried, tokens))
        )
    return fitted


def repeats(db: sqlite3.Connection, scope: Scope) -> list[Repeat]:
    """Returns the files read again and commands run again while the same output was still in the context."""
    where, values = scope.where()
    rows = db.execute(
        f"""SELECT repeat, tool, command, count(*), sum(tokens_shown) AS size, sum(carried), sum(cost),
            id, terminal, project, max(time) FROM weights CROSS JOIN calls USING (seq) WHERE repeat != '' AND {where}
            GROUP BY repeat, tool, command ORDER BY size DESC, command""",
        values,
    )
    return [Repeat(*row[:-1]) for row in rows]
