"""Cursor. Its shell hook takes no answer, so it only logs."""

import os

from termprune.hosts.common import note_compaction, pruned
from termprune.hosts.payload import Payload, number, prose, text
from termprune.log.calls import Call


def folder() -> str:
    return os.path.expanduser("~/.cursor")


def respond(payload: Payload) -> None:
    call = Call(
        "hook",
        agent="cursor",
        session=text(payload, "conversation_id"),
        project=text(payload, "cwd") or prose(payload.get("workspace_roots")).partition("\n")[0],
        command=text(payload, "command"),
        duration_ms=number(payload, "duration"),
    )
    event = text(payload, "hook_event_name")
    if event == "afterShellExecution":
        pruned(call, text(payload, "output"))
    elif event == "preCompact":
        note_compaction(call)
