"""Codex. The payload has no exit code and a cut output, so both come from the session's rollout file."""

import json
import os
import time

from termprune.hosts.common import call_of, chosen_folder, on_session_event, pruned, pruned_tool
from termprune.hosts.payload import Payload, number, part, prose, text
from termprune.pipeline.options import Options

TERMINALS = ("exec_command", "shell", "shell_command", "container.exec")  # hooks get all of them as "Bash"
REPLACEMENT_BYTES = 9_500  # Codex cuts a hook's text at about 10,000, and our header needs some
CUT_BY_CODEX = "Warning: truncated output"
CUT_IN_ROLLOUT = "\n... command output truncated for persistence ...\n"
ROLLOUT_TAILS = (1 << 17, 1 << 22, 1 << 22, 1 << 22, 1 << 22)  # bytes read at each attempt
RETRY_SECONDS = 0.05


def folder() -> str:
    return chosen_folder("CODEX_HOME", "~/.codex")


def respond(payload: Payload) -> Payload | None:
    call = call_of("codex", payload)
    if text(payload, "hook_event_name") != "PostToolUse":
        return on_session_event(call, payload)
    shown = prose(payload.get("tool_response"))
    if (tool := text(payload, "tool_name")) != "Bash":
        pruned_tool(call, tool, part(payload, "tool_input"), shown)
        return None
    execution = _execution(text(payload, "transcript_path"), call.host_id)
    call = call._replace(exit_code=number(execution, "exit_code"))
    output = text(execution, "aggregated_output") or shown
    in_code_mode = call.host_id.startswith("exec-")
    is_last_piece = output != shown and not shown.startswith(CUT_BY_CODEX)  # of a command that the model polled
    limit = REPLACEMENT_BYTES * (len(output) + 1) // (len(output.encode(errors="replace")) + 1)
    view = pruned(call, output, Options(limit=limit, host_text=shown, log_only=in_code_mode or is_last_piece))
    if view is None:
        return None
    header = f"Process exited with code {call.exit_code}\n"
    if (cut := output.find(CUT_IN_ROLLOUT)) >= 0:
        line = output.count("\n", 0, cut) + 2
        header += (
            f"[Codex discarded the middle of this output, at line {line}; later numbers count only what it kept."
            " To see the middle, run the command with its output sent to a file.]\n"
        )
    return {"continue": False, "stopReason": f"{header}Output:\n{view}"}


def _execution(rollout: str, call_id: str) -> Payload:
    """Returns the rollout's record of the command. Another thread writes it, so it may be a moment late."""
    if not call_id or not os.path.isfile(rollout):
        return {}
    for attempt, size in enumerate(ROLLOUT_TAILS):
        time.sleep(RETRY_SECONDS if attempt > 1 else 0)
        with open(rollout, "rb") as file:
            file.seek(max(0, os.path.getsize(rollout) - size))
            lines = file.read().split(b"\n")[1:-1]  # the first and the last may be incomplete
        for line in reversed(lines):
            if b'"CommandExecution"' in line and json.dumps(call_id).encode() in line:
                item = part(part(json.loads(line), "payload"), "item")
                if item.get("id") == call_id:
                    return item
    return {}
