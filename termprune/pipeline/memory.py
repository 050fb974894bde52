"""Remembers what each call put into the agent's context, and hands that to the calls after it."""

import sqlite3

from termprune.engine.fingerprints import Seen
from termprune.engine.result import Result
from termprune.engine.rulebook import Rulebook
from termprune.engine.seen import seen_in, seen_written
from termprune.log.calls import Call
from termprune.log.context import Context, Held
from termprune.pipeline.options import Options

MIN_CHARS = 100  # a shorter text holds no run that is worth folding
_DEFAULTS = Options()


def context_of(
    db: sqlite3.Connection, call: Call, call_id: str, options: Options = _DEFAULTS, rulebook: Rulebook | None = None
) -> Context:
    """With the `rulebook` that masks it, the text that this very call wrote is part of the context."""
    held = Held(options.held_calls, options.held_tokens, options.held_idle_seconds)
    own = seen_written(options.written, rulebook) if options.written and rulebook else None
    return Context(db, call, call_id, held, own)


def seen_by(
    call: Call, text: str, view: Result, options: Options, rulebook: Rulebook, has_secrets: bool
) -> Seen | None:
    """`view` is what the agent got of `text`."""
    if not call.session or len(options.written or text) < MIN_CHARS:
        return None
    if options.written:
        return seen_written(options.written, rulebook)
    seen = seen_in(text, view.draft, call.tool, rulebook, has_secrets)
    return seen._replace(run=view.run) if seen and not has_secrets else seen
