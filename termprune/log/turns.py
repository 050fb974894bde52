"""The requests that agents made to their models, as the provider reported them."""

import sqlite3
from typing import NamedTuple


class Place(NamedTuple):
    """The context of one agent or sub-agent."""

    agent: str
    session: str
    subagent: str = ""
    project: str = ""


class Usage(NamedTuple):
    """The provider's count of a request's tokens."""

    uncached: int = 0
    cache_read: int = 0
    cache_write: int = 0
    output: int = 0
    cache_write_1h: int = 0  # the part of `cache_write` that is kept for an hour, at a higher price

    @classmethod
    def from_total(cls, total_input: int, cache_read: int, cache_write: int, output: int) -> "Usage":
        """For providers whose count of the input includes the cache."""
        return cls(max(total_input - cache_read - cache_write, 0), cache_read, cache_write, output)

    @property
    def context(self) -> int:
        return self.uncached + self.cache_read + self.cache_write


class Sizes(NamedTuple):
    """Our estimates of the text around a request, in tokens."""

    prompt: int = 0  # what the person and the host added since the last request
    reply: int = 0  # the model's text, and the thinking that the history shows
    arguments: int = 0  # what it passed to tools
    first_context: int = 0  # the input of the history's first request, which a fork shares with its parent


class Turn(NamedTuple):
    """One request and its response."""

    place: Place
    host_id: str
    time: float
    model: str
    usage: Usage
    sizes: Sizes = Sizes()
    requests: int = 1  # more where the host kept only the sum of several
    may_be_a_copy: bool = False  # a fork may have copied it from another session, under another id


USAGE_COLUMNS = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens", "cache_write_1h_tokens")
SIZE_COLUMNS = ("prompt_tokens", "reply_tokens", "argument_tokens", "first_context_tokens")
_FIGURES = ", ".join((*USAGE_COLUMNS, *SIZE_COLUMNS, "requests", "model", "project"))
_IDENTITY = "host_id, agent, session, subagent, time"
_PLACES = ", ".join("?" * (len(USAGE_COLUMNS) + len(SIZE_COLUMNS) + 3))


def write_turn(db: sqlite3.Connection, turn: Turn, in_any_session: bool) -> bool:
    """Adds the turn, or updates the one with its id. Returns whether it was new."""
    agent, session, subagent, project = turn.place
    figures = (*turn.usage, *turn.sizes, turn.requests, turn.model, project)
    query = f"SELECT rowid, session, {_FIGURES} FROM turns WHERE host_id = ? AND agent = ? AND (session = ? OR ?)"
    known = db.execute(query, (turn.host_id, agent, session, in_any_session)).fetchone()
    if known is None and turn.may_be_a_copy and _has_original(db, turn):
        return False
    if known is None:
        insert = f"INSERT INTO turns ({_FIGURES}, {_IDENTITY}) VALUES ({_PLACES}, ?, ?, ?, ?, ?)"
        db.execute(insert, (*figures, turn.host_id, agent, session, subagent, turn.time))
    elif known["session"] == session and known[2:] != figures:
        db.execute(f"UPDATE turns SET ({_FIGURES}) = ({_PLACES}) WHERE rowid = ?", (*figures, known["rowid"]))
    return known is None


def _has_original(db: sqlite3.Connection, turn: Turn) -> bool:
    """An original has the same usage, and the same time or the same running total at the end of its id."""
    query = """SELECT 1 FROM turns WHERE input_tokens = ? AND cache_read_tokens = ? AND cache_write_tokens = ?
        AND output_tokens = ? AND agent = ? AND (time = ? OR host_id LIKE '%/' || ?)"""
    total = turn.host_id.rpartition("/")[2]
    return bool(db.execute(query, (*turn.usage[:4], turn.place.agent, turn.time, total)).fetchone())


def session_turns(db: sqlite3.Connection, session: str) -> list[Turn]:
    """Returns the turns of a session and its sub-agents, oldest first."""
    query = f"SELECT {_FIGURES}, {_IDENTITY} FROM turns WHERE session = ? ORDER BY time, rowid"
    return [
        Turn(Place(agent, session, subagent, project), host_id, time, model, Usage(*n[:5]), Sizes(*n[5:]), requests)
        for *n, requests, model, project, host_id, agent, _, subagent, time in db.execute(query, [session])
    ]
