"""VS Code's built-in chat agent. Its hooks can only add to a result, so they only log."""

import os
import re

from termprune.hosts.common import Unwrapped, call_of, note_compaction, pruned, pruned_tool
from termprune.hosts.payload import Payload, part, prose, text

TERMINALS = ("run_in_terminal",)


def folder() -> str:
    """VS Code reads hooks and instructions from Copilot's default folder."""
    return os.path.expanduser("~/.copilot")


def unwrap(shown: str) -> Unwrapped:
    status = re.compile(r"\n{0,2}Command exited with code (\d{1,10})\s*\Z").search(shown, max(len(shown) - 100, 0))
    return Unwrapped(shown[: status.start()], int(status[1]), status[0]) if status else Unwrapped(shown)


def respond(payload: Payload) -> None:
    call = call_of("vscode", payload)
    call = call._replace(host_id=call.host_id.partition("__vscode")[0])  # as the saved chat has it
    event, tool = text(payload, "hook_event_name"), text(payload, "tool_name")
    output = prose(payload.get("tool_response"))
    if event == "PreCompact":
        note_compaction(call)
    elif event == "PostToolUse" and tool in TERMINALS:
        pruned(call._replace(exit_code=unwrap(output).exit_code), output)
    elif event == "PostToolUse":
        pruned_tool(call, tool, part(payload, "tool_input"), output)
