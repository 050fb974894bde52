"""Claude Code. A hook can replace the output of a success only; failures are pruned by the shell prefix."""

import os

from termprune.hosts.hooks.common import call_of, log_tool, log_unchanged, on_session_event, pruned, saved_output
from termprune.hosts.hooks.payload import Payload, part, prose, text
from termprune.log import spool
from termprune.log.calls import Call
from termprune.pipeline.options import Options

SUCCESS_CHARS = 30_000  # beyond this, the model gets a path and a preview
FAILURE_CHARS = 10_000  # beyond this, it gets both ends of the first SUCCESS_CHARS
PREVIEW_CHARS = 2_250
SHELLS = ("Bash", "PowerShell")


def respond(payload: Payload) -> Payload | None:
    call = call_of("claude-code", payload)
    event, tool = text(payload, "hook_event_name"), text(payload, "tool_name")
    if event not in ("PostToolUse", "PostToolUseFailure"):
        spool.take_in(shown_unpruned)
        return on_session_event(call, payload)
    if tool not in SHELLS:
        output = text(payload, "error") or _tool_text(payload.get("tool_response"))
        log_tool(call, tool, part(payload, "tool_input"), output)
        return None
    if event == "PostToolUse":
        return _on_success(call, part(payload, "tool_response"))
    _on_failure(call, text(payload, "error"))
    return None


def shown_unpruned(output: str, exit_code: int | None) -> str:
    """What the model would have been given of this output, to within the host's own wording."""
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
    path = text(response, "persistedOutputPath")
    output = saved_output(path) if path else stdout
    host_text = stdout[:PREVIEW_CHARS] if path else None
    if output is None or response.get("interrupted") or "backgroundTaskId" in response:
        log_unchanged(call, stdout, host_text)
        return None
    # Exit code 1 counts as success for grep, diff and the like, and is then interpreted.
    call = call._replace(exit_code=1 if "returnCodeInterpretation" in response else 0)
    view = pruned(call, output, Options(limit=SUCCESS_CHARS, host_text=host_text))
    if view is None:
        return None
    # With these two keys, the text would be framed as a preview.
    kept = {key: value for key, value in response.items() if not key.startswith("persistedOutput")}
    return {"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": kept | {"stdout": view}}}


def _on_failure(call: Call, error: str) -> None:
    if spool.take_in(shown_unpruned, call, error):
        return
    head, _, output = error.partition("\n")
    code = head.removeprefix("Exit code ")
    if code != head and code.isdecimal() and len(code) <= 10:
        log_unchanged(call._replace(exit_code=int(code)), output)
    else:
        log_unchanged(call, error)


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
