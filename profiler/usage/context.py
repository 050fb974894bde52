"""A session's context over time, its compactions, and the calls behind its largest jumps."""

import sqlite3
from typing import NamedTuple

from termprune.log.sessions import Output, session_windows

JUMPS = 5


class Jump(NamedTuple):
    step: int
    growth: int
    cause: Output  # the largest output that came in at this step


class Timeline(NamedTuple):
    sizes: list[int]  # tokens of context at each step
    times: list[float]
    compactions: list[int]  # the first step after each
    jumps: list[Jump]  # largest first
    reported: bool  # steps are the provider's requests; if it reported none, calls, whose outputs are added up


def timeline(db: sqlite3.Connection, session: str) -> Timeline:
    """The main agent's context. Sub-agents have their own."""
    windows = sorted((key, window) for key, window in session_windows(db, session).items() if not key.subagent)
    line = Timeline([], [], [], [], any(window.turns for _, window in windows))
    for key, window in windows:
        start = len(line.sizes)
        arrivals: dict[int, Output] = {}
        if line.reported:
            line.sizes.extend(turn.usage.context for turn in window.turns)
            line.times.extend(turn.time for turn in window.turns)
            for output in sorted(window.outputs, key=lambda output: output.tokens):
                arrivals[start + window.first_request_after(output.time)] = output
        else:
            size = 0
            for output in window.outputs:
                size += output.tokens
                arrivals[len(line.sizes)] = output
                line.sizes.append(size)
                line.times.append(output.time)
        if key.compactions_before and start < len(line.sizes):
            line.compactions.append(start)
        line.jumps.extend(
            Jump(step, line.sizes[step] - line.sizes[step - 1], cause)
            for step, cause in arrivals.items()
            if start < step < len(line.sizes) and line.sizes[step] > line.sizes[step - 1]
        )
    return line._replace(jumps=sorted(line.jumps, key=lambda jump: (-jump.growth, jump.step))[:JUMPS])
