"""What hooks, the bridge, the API and importers call with a finished tool call."""

import sqlite3
import time
from typing import Any, NamedTuple

from termprune import faults
from termprune.engine.prune import prune_text
from termprune.engine.result import Result
from termprune.engine.rulebook import Rulebook
from termprune.engine.secrets import mask_bytes
from termprune.engine.terminal import plain_bytes, to_bytes, to_text
from termprune.engine.tokens import estimate
from termprune.errors import RuleError
from termprune.log.calls import LONG_ID, Call, logged_id, new_id, write_call
from termprune.log.database import borrowed
from termprune.log.fetches import note_logged_fetch
from termprune.log.outputs import packed_chunks, write_chunks
from termprune.pipeline.capture import Capture
from termprune.pipeline.figures import Size, figures_of, request_for
from termprune.pipeline.options import Options
from termprune.rulefiles.load import load_rulebook, masking_rulebook

__all__ = ["Measured", "Options", "handle", "measure", "note_compaction", "note_tool", "observe", "store"]
DEFAULT_OPTIONS = Options()


def handle(call: Call, output: bytes | str, options: Options = DEFAULT_OPTIONS) -> Result:
    """Logs a terminal call, and prunes it as far as is approved. Never raises: a fault gives the raw output."""
    capture = Capture(call, options)
    capture.feed(to_bytes(output))
    result = capture.finish(call.exit_code, call.duration_ms)
    return result if result.changed else result._replace(text=to_text(output))


def note_tool(call: Call, output: str) -> None:
    """Logs the size and hash of another tool's output, never its text. Never raises."""
    try:
        try:
            rulebook = load_rulebook(call.project)
        except RuleError:
            rulebook = masking_rulebook(call.project)
        with borrowed() as db:
            observe(db, call, output, rulebook, terminal=False)
    except Exception as error:
        faults.record(call.source, error)


def note_compaction(agent: str, session: str, subagent: str = "") -> None:
    """Never raises."""
    try:
        with borrowed() as db:
            statement = "INSERT OR IGNORE INTO compactions (agent, session, subagent, time) VALUES (?, ?, ?, ?)"
            db.execute(statement, (agent, session, subagent, time.time()))
    except Exception as error:
        faults.record("compaction", error)


class Measured(NamedTuple):
    """A call that is over, ready for the log. `text` is its masked output."""

    call: Call
    figures: dict[str, Any]
    chunks: list[tuple[int, bytes]]
    text: str


def measure(call: Call, output: str, rulebook: Rulebook, shown: str | None = None, terminal: bool = True) -> Measured:
    """Does the slow work without the log. `shown` is what the host showed, if not the whole output."""
    options = Options(host_text=shown)
    data = plain_bytes(to_bytes(output))
    masked = mask_bytes(data, rulebook) if terminal else b""
    text = to_text(masked)
    if terminal:
        result = prune_text(text, request_for(call, options), rulebook)
    else:
        result = Result("", "", None, tokens := estimate(data), tokens)
    figures = figures_of(call, Size().plus(data), result, False, options, rulebook, terminal)
    return Measured(call, figures, packed_chunks(masked) if terminal else [], text)


def store(db: sqlite3.Connection, measured: Measured) -> str | None:
    """Returns the call's new id, or None if it is in the log already."""
    call = measured.call
    if logged_id(db, call):
        return None
    call_id = new_id(db, LONG_ID)
    write_chunks(db, call_id, measured.chunks)
    write_call(db, call_id, call, measured.figures)
    note_logged_fetch(db, call.command, measured.figures["tokens_raw"], call.time)
    return call_id


def observe(
    db: sqlite3.Connection, call: Call, output: str, rulebook: Rulebook, shown: str | None = None, terminal: bool = True
) -> str | None:
    return store(db, measure(call, output, rulebook, shown, terminal))
