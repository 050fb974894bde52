"""What several adapters do alike."""

import json
import os
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from termprune import faults
from termprune.hosts.payload import Payload, number, part, text
from termprune.log.calls import Call, logged_id
from termprune.log.context import keep_only
from termprune.log.database import borrowed
from termprune.log.matching import adopt_run
from termprune.log.spool import take_in
from termprune.pipeline import service
from termprune.pipeline.options import Options
from termprune.pipeline.switches import may_prune
from termprune.rulefiles.load import builtin_rulebook, load_rulebook

MAX_SAVED_BYTES = 256_000_000
LOG_ONLY = Options(log_only=True)


class Unwrapped(NamedTuple):
    """A terminal's result, without the text that the host puts around it."""

    output: str
    exit_code: int | None = None  # None if the host does not say that the command ended
    trailer: str = ""  # the host's own lines after the output
    saved_path: str = ""  # where the host says that it saved an output too long to show


def chosen_folder(variable: str, default: str, *below: str) -> str:
    return os.path.join(os.path.expanduser(os.environ.get(variable) or default), *below)


def configured_number(paths: list[str], *keys: str) -> int | None:
    """Returns a setting from the first of a host's JSON files that has it."""
    for path in paths:
        with suppress(OSError, ValueError, AttributeError), open(path, "rb") as file:
            if (chosen := number(reduce(part, keys[:-1], json.load(file)), keys[-1])) is not None:
                return chosen
    return None


def call_of(agent: str, payload: Payload) -> Call:
    """Reads the field names that Claude Code introduced and most hosts have taken up."""
    return Call(
        "hook",
        agent=agent,
        session=text(payload, "session_id"),
        subagent=text(payload, "agent_id"),
        project=text(payload, "cwd"),
        command=text(part(payload, "tool_input"), "command"),
        duration_ms=number(payload, "duration_ms"),
        host_id=text(payload, "tool_use_id"),
    )


def pruned_tool(call: Call, tool: str, arguments: Payload, shown: str, options: Options = LOG_ONLY) -> str | None:
    """Logs a call of a tool other than the terminal, and returns the text that should take its place, if any."""
    if not tool or tool.endswith(("termprune_run", "termprune_read_terminal")):  # these log themselves
        return None
    is_fetch = tool.endswith(("termprune_show", "termprune_search"))
    result = service.handle_tool(call, tool, arguments, shown, LOG_ONLY if is_fetch else options)
    return result.text if result.changed else None


def pruned(call: Call, shown: str, options: Options = LOG_ONLY, saved_path: str = "") -> str | None:
    """Logs a terminal call, and returns the text that should take its output's place, if any.

    With `saved_path`, the host has cut what is `shown`, and has saved the whole output there.
    """
    if "termprune" in call.command and builtin_rulebook().classify(call.command).wrapped:
        take_in()
        with borrowed() as db:  # `termprune run` has logged the call already
            if logged_id(db, call) or adopt_run(db, call, shown):
                return None
    whole = saved_output(saved_path) if saved_path else shown
    # Without an exit code, the text may end in the host's explanation of why the command did not finish.
    log_only = options.log_only or whole is None or call.exit_code is None
    options = options._replace(log_only=log_only, host_text=options.host_text or (shown if saved_path else None))
    result = service.handle(call, whole or shown, options)
    return result.text if result.changed else None


def saved_output(path: str) -> bytes | None:
    """Returns the host's complete copy of an output that it has cut."""
    if not os.path.isfile(path) or os.path.islink(path) or os.path.getsize(path) > MAX_SAVED_BYTES:
        return None
    with open(path, "rb") as file:
        return file.read()


def on_session_event(call: Call, payload: Payload) -> Payload | None:
    """Claude Code and Codex report a compaction, and then start the session again, taking added context."""
    event, source = text(payload, "hook_event_name"), text(payload, "source")
    if event == "PostCompact" or source == "compact":
        note_compaction(call)
    if event == "SessionStart" and source == "compact" and (recap := approved_recap(call)):
        return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": recap}}
    return None


def note_compaction(call: Call) -> None:
    service.note_compaction(call.agent, call.session, call.subagent)


def note_context(call: Call, host_ids: list[str]) -> None:
    """Stops later folds from pointing to any of the session's calls but these."""
    with faults.recorded(f"hook {call.agent}"), borrowed() as db:
        keep_only(db, call.session, host_ids)


def approved_recap(call: Call) -> str:
    from termprune.pipeline.recap import recap  # it would cost every hook 1 ms

    rulebook = load_rulebook(call.project)
    if call.subagent or not rulebook.is_on("recap"):
        return ""
    with borrowed() as db:
        return recap(db, call.session) if may_prune(db, call, rulebook) else ""
