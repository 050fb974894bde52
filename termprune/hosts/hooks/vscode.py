"""VS Code's built-in chat agent. Its hooks can only add to a result, so they only log."""

import re

from termprune.hosts.hooks.common import call_of, log_tool, log_unchanged, note_compaction
from termprune.hosts.hooks.payload import Payload, part, prose, text


def respond(payload: Payload) -> None:
    call = call_of("vscode", payload)
    call = call._replace(host_id=call.host_id.partition("__vscode")[0])  # as the saved chat has it
    event, tool = text(payload, "hook_event_name"), text(payload, "tool_name")
    output = prose(payload.get("tool_response"))
    if event == "PreCompact":
        note_compaction(call)
    elif event == "PostToolUse" and tool == "run_in_terminal":
        code = re.search(r"Command exited with code (\d{1,10})\s*$", output[-100:])
        log_unchanged(call._replace(exit_code=int(code[1]) if code else None), output)
    elif event == "PostToolUse":
        log_tool(call, tool, part(payload, "tool_input"), output)
