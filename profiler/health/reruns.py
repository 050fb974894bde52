"""Finds commands that the agent ran again straight after a pruned answer: a sign that the answer lacked something."""

import re
import sqlite3
from typing import NamedTuple

AT_ONCE = 60  # seconds from the pruned answer to the start of the next run
# What an agent adds to a command, or takes off it, to see other lines of the same output.
_VIEWING = r"TERMPRUNE_OFF=\S+ |2>&1|\| *(?:head|tail|cat|e?grep|rg|sed)\b[^;&\n]*$"
_FOLLOWERS = """
SELECT later.time, later.tokens_host, earlier.command, later.command
FROM calls AS earlier
JOIN calls AS later ON later.seq = (
    SELECT seq FROM calls INDEXED BY calls_by_session
    WHERE session = earlier.session AND time >= earlier.time AND (time > earlier.time OR seq > earlier.seq)
        AND subagent = earlier.subagent
    ORDER BY time, seq LIMIT 1
)
WHERE earlier.pruned AND earlier.time >= :since AND earlier.command != ''
    AND later.terminal AND later.program = earlier.program AND later.project = earlier.project
    AND later.time - COALESCE(later.duration_ms, 0) / 1000.0 <= earlier.time + :at_once
    AND (later.exit_code IS earlier.exit_code OR later.command != earlier.command)
"""


class Rerun(NamedTuple):
    time: float
    tokens: int  # what the agent read of it, and what pruning claims to have saved on it


def reruns(db: sqlite3.Connection, since: float = 0) -> list[Rerun]:
    """Any call in between, such as an edit, gives the second run a reason of its own. So does another exit code."""
    return [
        Rerun(time, tokens)
        for time, tokens, first, second in db.execute(_FOLLOWERS, {"since": since, "at_once": AT_ONCE})
        if first == second or _core(first) == _core(second)
    ]


def _core(command: str) -> list[str]:
    return re.sub(_VIEWING, "", command).split()
