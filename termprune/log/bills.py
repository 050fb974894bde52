"""Sums of the whole bill: in its parts, by model or day, and what other settings would have taken off it."""

import sqlite3
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from termprune.log.scope import Scope

# The columns of `bills` that add up to its cost, each with its name in reports and its meaning.
PARTS = {
    "start": ("fixed start", "System prompt, tools, skills"),
    "prompts": ("prompts", "What you and the host added"),
    "replies": ("replies and thinking", "Written once, then re-read"),
    "tool_inputs": ("tool inputs", "Commands and edits it wrote"),
    "tool_results": ("tool results", "Output, file reads, searches"),
    "summaries": ("summaries", "Carried over by compactions"),
    "subagents": ("sub-agents", "All that they read and wrote"),
    "expired_cache": ("expired cache", "Context cached a second time"),
    "unexplained": ("unexplained", "Not shown by the history"),
}
SAVINGS = ("by_compacting", "by_compacting_before_breaks", "by_longer_cache")  # columns of dollars, negative if lost
_GROUPS = {"day": "date(time, 'unixepoch', 'localtime')", "month": "strftime('%Y-%m', time, 'unixepoch', 'localtime')"}
MCP_SERVER, SKILL, PLUGIN, INSTRUCTIONS = "MCP server", "skill", "plugin", "instructions"
BillLevel = Literal["model", "day", "month", "agent", "project", "session"]


@dataclass
class BillRow:
    """The requests of one session to one model, within a quarter of an hour."""

    session: str
    agent: str
    project: str
    model: str
    time: float = 0.0  # of the last one
    requests: int = 0
    input: int = 0  # with the cache
    cache_read: int = 0
    output: int = 0
    dollars: dict[str, float] = field(default_factory=dict)  # by column; empty if the model has no price

    def columns(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "dollars"} | self.dollars


class Part(NamedTuple):
    name: str
    cost: float
    meaning: str


class Bill(NamedTuple):
    requests: int
    input: int | None  # tokens, with the cache; None if no usage was reported
    output: int | None
    cost: float | None  # of the requests whose model has a price
    parts: list[Part]  # largest first and the unexplained last; they add up to the cost
    unpriced_models: list[str]


class BillGroup(NamedTuple):
    key: str
    requests: int
    input: int
    cache_read: int
    output: int
    cost: float | None


class Loaded(NamedTuple):
    """Something that a host put into the fixed start of a session's prompt."""

    kind: str  # MCP_SERVER, SKILL, PLUGIN or INSTRUCTIONS
    name: str
    tokens: int = 0
    used: bool = False


def whole_bill(db: sqlite3.Connection, scope: Scope) -> Bill:
    """A scope of one tool or command counts as that of its sessions, here and below."""
    where, values = scope.sessions().where()
    sums = ", ".join(f"total({column})" for column in PARTS)
    query = f"SELECT total(requests), sum(input), sum(output), sum(cost), {sums} FROM bills WHERE {where}"
    requests, read, written, cost, *costs = db.execute(query, values).fetchone()
    parts = [Part(name, dollars, meaning) for (name, meaning), dollars in zip(PARTS.values(), costs, strict=True)]
    parts.sort(key=lambda part: (part.name == "unexplained", -part.cost))
    unpriced = db.execute(f"SELECT DISTINCT model FROM bills WHERE cost IS NULL AND {where} ORDER BY 1", values)
    models = [model or "(no name)" for (model,) in unpriced]
    return Bill(int(requests), read, written, cost, [] if cost is None else parts, models)


def bill_by(db: sqlite3.Connection, scope: Scope, level: BillLevel) -> list[BillGroup]:
    """Returns days and months from the latest, in local time, and anything else from the dearest."""
    where, values = scope.sessions().where()
    query = f"""SELECT {_GROUPS.get(level, level)}, sum(requests), sum(input), sum(cache_read), sum(output), sum(cost)
        FROM bills WHERE {where} GROUP BY 1 ORDER BY {"1 DESC" if level in _GROUPS else "6 DESC, 3 DESC, 1"}"""
    return list(map(BillGroup._make, db.execute(query, values)))


def savings_by_agent(db: sqlite3.Connection, scope: Scope) -> list[sqlite3.Row]:
    where, values = scope.sessions().where()
    sums = ", ".join(f"total({column}) AS {column}" for column in SAVINGS)
    return db.execute(f"SELECT agent, {sums} FROM bills WHERE {where} GROUP BY 1", values).fetchall()


def unused_loads(db: sqlite3.Connection, scope: Scope) -> list[sqlite3.Row]:
    """Returns what the scope's sessions all left unused, with its largest size and its cost, from the dearest."""
    where, values = scope.sessions().where()
    query = f"""SELECT agent, kind, name, max(tokens) AS tokens, total(tokens * token_cost) AS cost
        FROM (SELECT session, agent, total(start_token_cost) AS token_cost FROM bills WHERE {where} GROUP BY 1, 2)
        JOIN loaded USING (session) GROUP BY 1, 2, 3 HAVING NOT max(used) ORDER BY cost DESC, name"""
    return db.execute(query, values).fetchall()


def write_loaded(db: sqlite3.Connection, session: str, loaded: Loaded) -> None:
    statement = """INSERT INTO loaded VALUES (?, ?, ?, ?, ?) ON CONFLICT (session, kind, name)
        DO UPDATE SET tokens = max(tokens, excluded.tokens), used = max(used, excluded.used)"""
    db.execute(statement, (session, *loaded))
