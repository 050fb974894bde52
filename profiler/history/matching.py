"""Finds the row that a hook, a wrapper or another history has already logged for a call."""

import sqlite3

from profiler.history.events import ToolCall
from termprune.engine.secrets import mask
from termprune.log import forgotten
from termprune.log.forgotten import HOOK_SLACK_SECONDS, WRAPPER_SLACK_SECONDS, is_random
from termprune.log.imports import call_with_host_id, calls_without_host_id
from termprune.pipeline.figures import MAX_COMMAND_CHARS
from termprune.rulefiles.load import builtin_rulebook, load_rulebook

OWN_TOOLS = ("termprune_run", "termprune_read_terminal")  # each host puts a prefix of its own before them


def logged_row(db: sqlite3.Connection, call: ToolCall) -> sqlite3.Row | None:
    return _same_id(db, call) or _hook_without_id(db, call) or _own_wrapper(db, call)


def was_forgotten(db: sqlite3.Connection, call: ToolCall) -> bool:
    session, times = call.place.session, (call.started, call.time)
    return (
        forgotten.is_forgotten(db, session, call.host_id, *times)
        or forgotten.is_forgotten_command(db, session, _logged_command(call), *times)
        or (bool(_own_sources(call)) and forgotten.is_forgotten_command(db, "", "", *times))
    )


def _same_id(db: sqlite3.Connection, call: ToolCall) -> sqlite3.Row | None:
    row = call_with_host_id(db, call.place.agent, call.host_id, call.place.session)
    if row is None and is_random(call.host_id):  # a fork's history repeats the calls of its parent
        row = call_with_host_id(db, call.place.agent, call.host_id, None)
        if row and row["source"] in ("hook", "import") and row["command"] != _logged_command(call):
            return None
    return row


def _hook_without_id(db: sqlite3.Connection, call: ToolCall) -> sqlite3.Row | None:
    nearby = calls_without_host_id(db, call.started - HOOK_SLACK_SECONDS, call.time + HOOK_SLACK_SECONDS)
    rows = [row for row in nearby if (row["session"], row["terminal"]) == (call.place.session, call.terminal)]
    rows = [row for row in rows if row["command"] == _logged_command(call)]
    return min(rows, key=lambda row: (row["tool"] != call.tool, abs(row["time"] - call.time)), default=None)


def _own_wrapper(db: sqlite3.Connection, call: ToolCall) -> sqlite3.Row | None:
    """`termprune run` and our agent tools log the command they ran, without knowing which call asked for it."""
    if not (sources := _own_sources(call)):
        return None
    nearby = calls_without_host_id(db, call.started - WRAPPER_SLACK_SECONDS, call.time + WRAPPER_SLACK_SECONDS)

    def unlikeness(row: sqlite3.Row) -> tuple[bool, bool, bool, float]:
        named = f"termprune show {row['id']}" in call.output
        meanwhile = call.started <= row["time"] <= call.time
        return not named, not meanwhile, row["command"] not in call.command, abs(row["time"] - call.time)

    return min((row for row in nearby if row["source"] in sources), key=unlikeness, default=None)


def _own_sources(call: ToolCall) -> tuple[str, ...]:
    """Returns the sources under which this call may have logged itself."""
    if call.terminal and "termprune" in call.command and builtin_rulebook().classify(call.command).wrapped:
        return ("prune",) if "termprune prune" in call.command else ("run",)
    return ("mcp", "bridge") if call.tool.endswith(OWN_TOOLS) else ()


def _logged_command(call: ToolCall) -> str:
    return mask(call.command, load_rulebook(call.place.project, explicit=True))[:MAX_COMMAND_CHARS]
