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


_USAGE = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens", "cache_write_1h_tokens")
_SIZES = ("prompt_tokens", "reply_tokens", "argument_tokens", "first_context_tokens")
_FIGURES = ", ".join((*_USAGE, *_SIZES, "requests", "model", "project"))
_IDENTITY = "host_id, agent, session, subagent, time"
_PLACES = ", ".join("?" * (len(_USAGE) + len(_SIZES) + 3))


def write_turn(db: sqlite3.Connection, turn: Turn, in_any_session: bool) -> bool:
    """Adds the turn, or updates the one with its id. Returns whether it was new."""
    agent, session, subagent, project = turn.place
    figures = (*turn.usage, *turn.sizes, turn.requests, turn.model, project)
    query = f"SELECT rowid, session, {_FIGURES} FROM turns WHERE host_id = ? AND agent = ? AND (session = ? OR ?)"
    known = db.execute(query, (turn.host_id, agent, session, in_any_session)).fetchone()
    if known is None:
        insert = f"INSERT INTO turns ({_FIGURES}, {_IDENTITY}) VALUES ({_PLACES}, ?, ?, ?, ?, ?)"
        db.execute(insert, (*figures, turn.host_id, agent, session, subagent, turn.time))
    elif known["session"] == session and known[2:] != figures:
        db.execute(f"UPDATE turns SET ({_FIGURES}) = ({_PLACES}) WHERE rowid = ?", (*figures, known["rowid"]))
    return known is None


def session_turns(db: sqlite3.Connection, session: str) -> list[Turn]:
    """Returns the turns of a session and its sub-agents, oldest first."""
    query = f"SELECT {_FIGURES}, {_IDENTITY} FROM turns WHERE session = ? ORDER BY time, rowid"
    return [
        Turn(Place(agent, session, subagent, project), host_id, time, model, Usage(*n[:5]), Sizes(*n[5:]), requests)
        for *n, requests, model, project, host_id, agent, _, subagent, time in db.execute(query, [session])
    ]
