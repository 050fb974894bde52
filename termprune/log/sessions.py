"""Reads sessions as context windows. A window is what one agent or sub-agent saw between two compactions."""

import sqlite3
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from termprune.log.turns import Turn, session_turns


class Output(NamedTuple):
    """What one tool call put into the context."""

    time: float
    seq: int
    id: str
    tool: str
    terminal: bool
    family: str
    command: str
    hash: str
    tokens: int
    exit_code: int | None
    tokens_shrunk: int
    shrunk_after_ms: int


@dataclass
class Window:
    turns: list[Turn] = field(default_factory=list)
    outputs: list[Output] = field(default_factory=list)
    sums: list[Turn] = field(default_factory=list)  # usage that says nothing of the context's size

    def first_request_after(self, time: float) -> int:
        """Returns the index of the first turn after this time, or the number of turns if there is none."""
        return bisect_right(self.turns, time, key=lambda turn: turn.time)

    def arrivals(self) -> list[list[Output]]:
        """Returns for each turn the outputs that it was the first to read, and then those that none has read."""
        groups: list[list[Output]] = [[] for _ in range(len(self.turns) + 1)]
        for output in self.outputs:
            groups[self.first_request_after(output.time)].append(output)
        return groups


class WindowKey(NamedTuple):
    agent: str
    subagent: str
    compactions_before: int


def session_windows(db: sqlite3.Connection, session: str) -> dict[WindowKey, Window]:
    def rows(table: str, columns: str, order: str = "time") -> list[sqlite3.Row]:
        query = f"SELECT agent, subagent, {columns} FROM {table} WHERE session = ? ORDER BY {order}"
        return db.execute(query, [session]).fetchall()

    compactions: dict[str, list[float]] = defaultdict(list)
    for _, subagent, time in rows("compactions", "time"):
        compactions[subagent].append(time)

    windows: dict[WindowKey, Window] = defaultdict(Window)

    def window_of(agent: str, subagent: str, time: float) -> Window:
        # The request that writes the summary may bear the compaction's own time, and it read the old context.
        return windows[WindowKey(agent, subagent, bisect_left(compactions[subagent], time))]

    for turn in session_turns(db, session):
        window = window_of(turn.place.agent, turn.place.subagent, turn.time)
        (window.turns if turn.requests == 1 and turn.usage.context else window.sums).append(turn)
    columns = """time, seq, id, tool, terminal, family, command, output_hash, tokens_shown, exit_code,
        tokens_shrunk, shrunk_after_ms"""
    for row in rows("calls", columns, "time, seq"):
        window_of(*row[:3]).outputs.append(Output(*row[2:]))
    return dict(windows)


def session_project(db: sqlite3.Connection, session: str) -> str:
    """Returns the project of the session's first call, or "" if it has none."""
    row = db.execute("SELECT project FROM calls WHERE session = ? ORDER BY time LIMIT 1", [session]).fetchone()
    return row[0] if row else ""
