"""The figures that may leave the log for a team's roll-up. Nothing here selects output, commands or paths."""

import sqlite3
from collections.abc import Iterator

from termprune.log.turns import SIZE_COLUMNS, USAGE_COLUMNS

SHARED_SOURCE = "export"  # of calls that came from someone's export
SHARED_PREFIX = "shared-"  # of their sessions
CALL_COUNTS = (
    *("terminal", "pruned", "line_count", "byte_count", "error_lines"),
    *("tokens_raw", "tokens_host", "tokens_shown", "tokens_pruned", "tokens_spent"),
    *("tokens_shrunk", "shrunk_after_ms"),
)
_COMMON = "agent, session, subagent, time"
_IS_OWN = f"session NOT LIKE '{SHARED_PREFIX}%'"
# An imported call keeps its host's id in any log. A live one may gain that id later, so it goes by ours.
_CALLS = f"""SELECT 'call' AS type, iif(source = 'import', host_id, id) AS id, {_COMMON}, tool, family, exit_code,
    duration_ms, {", ".join(CALL_COUNTS)},
    (SELECT coalesce(sum(tokens), 0) FROM fetches WHERE call_id = calls.id) AS tokens_fetched
    FROM calls WHERE source != '{SHARED_SOURCE}' AND time >= ?"""
_REQUESTS = f"""SELECT 'request' AS type, host_id AS id, {_COMMON}, model, requests,
    {", ".join(USAGE_COLUMNS + SIZE_COLUMNS)} FROM turns WHERE {_IS_OWN} AND time >= ?"""
_COMPACTIONS = f"SELECT 'compaction' AS type, '' AS id, {_COMMON} FROM compactions WHERE {_IS_OWN} AND time >= ?"


def own_figures(db: sqlite3.Connection, since: float) -> list[Iterator[sqlite3.Row]]:
    """Returns the calls, requests and compactions that came from no export, each oldest first."""
    return [db.execute(f"{query} ORDER BY time", [since]) for query in (_CALLS, _REQUESTS, _COMPACTIONS)]
