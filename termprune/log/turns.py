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
    """The tokens of one request."""

    uncached: int = 0
    cache_read: int = 0
    cache_write: int = 0
    output: int = 0

    @classmethod
    def from_total(cls, total_input: int, cache_read: int, cache_write: int, output: int) -> "Usage":
        """For providers whose count of the input includes the cache."""
        return cls(max(total_input - cache_read - cache_write, 0), cache_read, cache_write, output)


class Turn(NamedTuple):
    """One request and its response."""

    place: Place
    host_id: str
    time: float
    model: str
    usage: Usage


def write_turn(db: sqlite3.Connection, turn: Turn, in_any_session: bool) -> bool:
    """Adds the turn, or updates the one with its id. Returns whether it was new."""
    update = """UPDATE turns SET input_tokens = ?, cache_read_tokens = ?, cache_write_tokens = ?, output_tokens = ?
        WHERE host_id = ? AND agent = ? AND (session = ? OR ?)"""
    insert = """INSERT INTO turns (input_tokens, cache_read_tokens, cache_write_tokens, output_tokens,
        host_id, agent, session, subagent, time, model) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
    known = (*turn.usage, turn.host_id, turn.place.agent, turn.place.session)
    if db.execute(update, (*known, in_any_session)).rowcount:
        return False
    db.execute(insert, (*known, turn.place.subagent, turn.time, turn.model))
    return True
