"""What an agent has been shown lately, which is what a repeat may refer to."""

import sqlite3
import time
from collections.abc import Iterator

from termprune.engine.result import Earlier
from termprune.engine.terminal import split_lines
from termprune.log.calls import Call
from termprune.log.outputs import read_output, read_view

RECENT_CALLS = 30
MAX_BYTES = 300_000  # the agent saw only a sliver of anything larger
MIN_BYTES = 200
_RECENT = f"""
    SELECT id, command, terminal, pruned, byte_count, output_hash, tokens_host >= tokens_raw AS whole FROM calls
    WHERE session = :session AND session != '' AND agent = :agent AND subagent = :subagent
        AND id != :id AND time <= :time
        AND (source != 'run' OR :source = 'run')  -- its output may have gone to a file, or to a sub-agent
        AND time > (SELECT coalesce(max(time), 0) FROM compactions
                    WHERE session = :session AND subagent IN (:subagent, '') AND time <= :time)
    ORDER BY time DESC, seq DESC LIMIT {RECENT_CALLS}"""
_known: dict[tuple[object, ...], Earlier] = {}
_MAX_KNOWN = 10 * RECENT_CALLS


class EarlierCalls:
    """The terminal calls in the agent's context since its last compaction, newest first, read when first needed."""

    def __init__(self, db: sqlite3.Connection, call: Call, call_id: str) -> None:
        self._db, self._values = db, call._asdict() | {"id": call_id, "time": call.time or time.time()}

    def __iter__(self) -> Iterator[Earlier]:
        if len(_known) > _MAX_KNOWN:
            _known.clear()
        for row in self._db.execute(_RECENT, self._values).fetchall():
            if row["terminal"]:
                yield _known.get(tuple(row)) or _known.setdefault(tuple(row), _earlier(self._db, row))


def _earlier(db: sqlite3.Connection, row: sqlite3.Row) -> Earlier:
    unseen = Earlier(row["id"], [], (), row["command"], False)
    if not MIN_BYTES <= row["byte_count"] <= MAX_BYTES or not (row["pruned"] or row["whole"]):
        return unseen
    lines = split_lines(read_output(db, row["id"]) or "")
    if not row["pruned"]:
        return unseen._replace(lines=lines, shown=range(1, len(lines) + 1))
    view = read_view(db, row["id"])
    if view is None or view.draft is None or not lines:
        return unseen
    shown = {each.number for each in view.draft.rows}
    shown -= {each.number for each in view.draft.rows if "…" in each.text and each.text != lines[each.number - 1]}
    return unseen._replace(lines=lines, shown=shown, folded="repeats" in view.rules)
