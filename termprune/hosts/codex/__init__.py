"""Codex. The payload has no exit code and a cut output, so both come from the session's rollout file.

A hook can replace a result only if the model called the tool directly and did not poll it. `shell` prunes the rest.
"""

import json
import os
import time

from termprune.hosts.common import LOG_ONLY, call_of, chosen_folder, on_session_event, pruned, pruned_tool
from termprune.hosts.payload import Payload, is_plain_text, number, part, prose, text
from termprune.log import spool
from termprune.log.calls import Call
from termprune.pipeline.options import Options

TERMINALS = ("exec_command", "shell", "shell_command", "container.exec")  # hooks get all of them as "Bash"
SHOWN_CHARS = 40_000  # Codex cuts the middle out of a longer output, unless the call sets another limit
REPLACEMENT_BYTES = 9_500  # Codex cuts a hook's text at about 10,000, and our header needs some
CUT_BY_CODEX = "Warning: truncated output"
CUT_IN_ROLLOUT = "\n... command output truncated for persistence ...\n"
ROLLOUT_TAILS = (1 << 17, 1 << 22, 1 << 22, 1 << 22, 1 << 22)  # bytes read at each attempt
RETRY_SECONDS = 0.05
THREAD_ID_CHARS = 36


def folder() -> str:
    return chosen_folder("CODEX_HOME", "~/.codex")


def is_code_mode(call: Call) -> bool:
    """In code mode the model writes a script that calls the tools, and reads what the script prints."""
    return call.host_id.startswith("exec-")


def respond(payload: Payload) -> Payload | None:
    spool.take_in()
    call, rollout = call_of("codex", payload), text(payload, "transcript_path")
    # A resident hook cannot ask for `agent_id`, which the main thread lacks. A rollout's name ends in its thread's id.
    thread = rollout.removesuffix(".jsonl")
    if not call.subagent and not thread.endswith(call.session):
        call = call._replace(subagent=thread[-THREAD_ID_CHARS:])
    if text(payload, "hook_event_name") != "PostToolUse":
        return on_session_event(call, payload)
    tool, response = text(payload, "tool_name"), payload.get("tool_response")
    if tool == "Bash":
        view = _on_command(call, prose(response), rollout)
    else:
        shown = prose(response)
        can_replace = tool.startswith("mcp__") and not is_code_mode(call) and _is_plain_success(response)
        options = Options(limit=_most_chars(shown), repeats=bool(rollout)) if can_replace else LOG_ONLY
        view = pruned_tool(call, tool, part(payload, "tool_input"), shown, options)
    return {"continue": False, "stopReason": view} if view else None


def _is_plain_success(response: object) -> bool:
    """A replacement is text alone, so it would lose an image, or the mark of an error."""
    return isinstance(response, dict) and not response.get("isError") and is_plain_text(response.get("content"))


def _most_chars(output: str) -> int:
    return REPLACEMENT_BYTES * (len(output) + 1) // (len(output.encode(errors="replace")) + 1)


def _on_command(call: Call, shown: str, rollout: str) -> str | None:
    execution = _execution(rollout, call.host_id)
    call = call._replace(exit_code=number(execution, "exit_code"))
    output = text(execution, "aggregated_output") or shown
    is_last_piece = output != shown and not shown.startswith(CUT_BY_CODEX)  # of a command that the model polled
    options = Options(limit=_most_chars(output), host_text=shown, log_only=is_code_mode(call) or is_last_piece)
    if (view := pruned(call, output, options)) is None:
        return None
    header = f"Process exited with code {call.exit_code}\n"
    if (cut := output.find(CUT_IN_ROLLOUT)) >= 0:
        line = output.count("\n", 0, cut) + 2
        header += (
            f"[Codex discarded the middle of this output, at line {line}; later numbers count only what it kept."
            " To see the middle, run the command with its output sent to a file.]\n"
        )
    return f"{header}Output:\n{view}"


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
