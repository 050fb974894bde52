"""Claude Code. A hook can replace the output of a success only; failures are pruned by the shell prefix."""

import os
import re

from termprune.hosts.common import Unwrapped, call_of, chosen_folder, log_tool, on_session_event, pruned
from termprune.hosts.payload import Payload, part, prose, text
from termprune.log import spool
from termprune.log.calls import Call
from termprune.pipeline.options import Options

SUCCESS_CHARS = 30_000  # beyond this, the model gets a path and a preview
FAILURE_CHARS = 10_000  # beyond this, it gets both ends of the first SUCCESS_CHARS
PREVIEW_CHARS = 2_250
TERMINALS = ("Bash", "PowerShell")


def folder() -> str:
    return chosen_folder("CLAUDE_CONFIG_DIR", "~/.claude")


def unwrap(shown: str, is_error: bool) -> Unwrapped:
    """An error without an exit code is a command that was refused or interrupted."""
    if is_error:
        status = re.match(r"Exit code (-?\d{1,10})(?:\n|\Z)", shown)
        return Unwrapped(shown[status.end() :], int(status[1])) if status else Unwrapped(shown)
    saved = re.match(r"<persisted-output>\n.*Full output saved to: (.+)", shown)
    return Unwrapped(shown, 0, saved_path=saved[1] if saved else "")


def respond(payload: Payload) -> Payload | None:
    call = call_of("claude-code", payload)
    event, tool = text(payload, "hook_event_name"), text(payload, "tool_name")
    if event not in ("PostToolUse", "PostToolUseFailure"):
        spool.take_in(shown_unpruned)
        return on_session_event(call, payload)
    if tool not in TERMINALS:
        output = text(payload, "error") or _tool_text(payload.get("tool_response"))
        log_tool(call, tool, part(payload, "tool_input"), output)
        return None
    if event == "PostToolUse":
        return _on_success(call, part(payload, "tool_response"))
    if not spool.take_in(shown_unpruned, call, error := text(payload, "error")):
        failure = unwrap(error, is_error=True)
        pruned(call._replace(exit_code=failure.exit_code), failure.output)
    return None


def shown_unpruned(output: str, exit_code: int | None) -> str:
    """Returns what the model would have been given of this output, to within the host's own wording."""
    if not exit_code:
        return output if len(output) <= SUCCESS_CHARS else output[:PREVIEW_CHARS]
    start, half = output[:SUCCESS_CHARS], FAILURE_CHARS // 2
    return start if len(start) <= FAILURE_CHARS else start[:half] + start[-half:]


def _on_success(call: Call, response: Payload) -> Payload | None:
    stdout = text(response, "stdout")
    if spool.take_in(shown_unpruned, call, stdout):
        return None
    if response.get("isImage"):
        log_tool(call, "Bash", {"description": call.command}, "")
        return None
    if not response.get("interrupted") and "backgroundTaskId" not in response:
        # Exit code 1 counts as success for grep, diff and the like, and is then interpreted.
        call = call._replace(exit_code=1 if "returnCodeInterpretation" in response else 0)
    path = text(response, "persistedOutputPath")
    view = pruned(call, stdout, Options(limit=SUCCESS_CHARS, host_text=stdout[:PREVIEW_CHARS] if path else None), path)
    if view is None:
        return None
    # With these two keys, the text would be framed as a preview.
    kept = {key: value for key, value in response.items() if not key.startswith("persistedOutput")}
    return {"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": kept | {"stdout": view}}}


def _tool_text(response: object) -> str:
    """The hook gets a tool's data rather than the text that the model reads, which this approximates."""
    if not isinstance(response, dict):
        return prose(response)
    if "structuredPatch" in response:  # an edit: the model is told only that it was made
        return os.path.basename(text(response, "filePath"))
    if "file" in response:
        lines = text(part(response, "file"), "content").splitlines()
        return "\n".join(f"{number}\t{line}" for number, line in enumerate(lines, 1))
    return prose(response.get("content") or response.get("result") or response)
