"""Which calls a query is about."""

import sqlite3
from typing import Literal, NamedTuple

Level = Literal["agent", "project", "session", "tool", "command"]

# A terminal call goes by its program, so that every `pytest ...` adds up; any other tool's by its target.
KEYS: dict[Level, str] = {
    "agent": "agent",
    "project": "project",
    "session": "session",
    "tool": "tool",
    "command": "iif(terminal, program, command)",
}


class Scope(NamedTuple):
    """None means any. An empty string is a value: calls made outside a session have the session ''."""

    agent: str | None = None
    since: float | None = None
    project: str | None = None
    session: str | None = None
    tool: str | None = None
    command: str | None = None
    terminal_only: bool = False
    until: float | None = None

    def narrowed(self, level: Level, key: str) -> "Scope":
        return self._replace(**{level: key})  # type: ignore[arg-type]

    def listing(self, level: Level) -> "Scope":
        """Returns the calls to list at a level. Other tools' targets are listed only once the tool is chosen."""
        return self._replace(terminal_only=True) if level == "command" and self.tool is None else self

    def sessions(self) -> "Scope":
        """Returns the scope of the same sessions, with all of their calls."""
        return self._replace(tool=None, command=None, terminal_only=False)

    def where(self) -> tuple[str, list[object]]:
        """Returns a condition on the `calls` table, and its parameters."""
        tests: dict[str, object] = {f"{key} = ?": getattr(self, level) for level, key in KEYS.items()}
        tests["time >= ?"] = self.since
        tests["time < ?"] = self.until
        tests["terminal = ?"] = 1 if self.terminal_only else None
        given = {test: value for test, value in tests.items() if value is not None}
        return " AND ".join(given) or "1", list(given.values())


EVERYTHING = Scope()


def names_in(db: sqlite3.Connection, level: Level, scope: Scope = EVERYTHING) -> list[str]:
    """Returns the agents, projects, sessions, tools or commands that the scope's calls have, in order."""
    where, values = scope.where()
    return sorted(row[0] for row in db.execute(f"SELECT DISTINCT {KEYS[level]} FROM calls WHERE {where}", values))
