"""Claude Code. Our mod reports each result's final text, as the event ToolResult, and can replace any of them.

Where mods do not load, command hooks report a tool's data instead, and can replace successes only.
"""

import os
import re

from termprune.hosts.claude_code.shell_prefix import take_copy
from termprune.hosts.common import (
    LOG_ONLY,
    Unwrapped,
    call_of,
    chosen_folder,
    configured_number,
    note_context,
    on_session_event,
    pruned,
    pruned_tool,
)
from termprune.hosts.payload import Payload, is_plain_text, number, part, prose, text
from termprune.log.calls import Call
from termprune.pipeline.options import Options

SUCCESS_CHARS = 30_000  # beyond this, the model gets a path and a preview
LEAST_SUCCESS_CHARS, MOST_SUCCESS_CHARS = 4_000, 128_000  # the range of the setting bashOutputMaxChars
FAILURE_CHARS = 10_000  # beyond this, it gets both ends of the first SUCCESS_CHARS
PREVIEW_CHARS = 2_250
TERMINALS = ("Bash", "PowerShell")
OPTIONS = Options(held_idle_seconds=3600)  # after an idle hour, old results may be cleared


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
    arguments, response = part(payload, "tool_input"), payload.get("tool_response")
    if event == "ToolResult":
        view = _final_text(call, payload)
        return {"text": view} if view else None
    if event == "PostToolUse":
        if tool in TERMINALS:
            updated: object = _updated_stdout(call, part(payload, "tool_response"))
        else:
            updated = _updated_data(call, tool, arguments, response)
        return {"hookSpecificOutput": {"hookEventName": event, "updatedToolOutput": updated}} if updated else None
    if event == "TaskNotification":
        _log_notification(call, text(payload, "shown"))
    elif event == "Rewind":
        note_context(call, [])
    elif event == "PostToolUseFailure" and tool in TERMINALS:
        _on_failure(call, text(payload, "error"), LOG_ONLY)
    elif event == "PostToolUseFailure":
        pruned_tool(call, tool, arguments, text(payload, "error"))
    return on_session_event(call, payload)


def _final_text(call: Call, payload: Payload) -> str | None:
    tool, shown, response = text(payload, "tool_name"), text(payload, "shown"), part(payload, "tool_response")
    if tool not in TERMINALS:
        options = LOG_ONLY if payload.get("is_error") else OPTIONS
        return pruned_tool(call, tool, part(payload, "tool_input"), shown, options)
    if payload.get("is_error"):
        return _on_failure(call, shown, OPTIONS._replace(limit=FAILURE_CHARS))
    if "persistedOutputPath" in response and unwrap(shown, is_error=False).saved_path:
        view = _on_success(call, response, host_text=shown)
        return view and view.rstrip("\n") + text(response, "stderr")
    # The host's remarks, such as that it reset the working folder, follow the output.
    stdout = text(response, "stdout").strip()
    if not (stdout and shown.lstrip().startswith(stdout)):  # another hook has changed it, perhaps to hide something
        stdout = shown
    end = shown.index(stdout) + len(stdout)
    view = _on_success(call, response | {"stdout": shown[:end], "persistedOutputPath": ""})
    return view and view.rstrip("\n") + shown[end:]


def _updated_stdout(call: Call, response: Payload) -> Payload | None:
    preview = text(response, "stdout")[:PREVIEW_CHARS] if "persistedOutputPath" in response else None
    if (view := _on_success(call, response, preview)) is None:
        return None
    # With these two keys, the text would be framed as a preview.
    return {key: value for key, value in response.items() if not key.startswith("persistedOutput")} | {"stdout": view}


def _on_success(call: Call, response: Payload, host_text: str | None = None) -> str | None:
    stdout, saved_path = text(response, "stdout"), text(response, "persistedOutputPath")
    if response.get("isImage"):
        return pruned_tool(call, "Image", {"description": call.command}, "")
    if not response.get("interrupted") and "backgroundTaskId" not in response:
        # Exit code 1 counts as success for grep, diff and the like, and is then interpreted.
        call = call._replace(exit_code=1 if "returnCodeInterpretation" in response else 0)
    return pruned(call, stdout, OPTIONS._replace(limit=_success_limit(call.project), host_text=host_text), saved_path)


def _on_failure(call: Call, error: str, options: Options) -> str | None:
    failure = unwrap(error, is_error=True)
    if whole := take_copy(call, failure.output):
        options = options._replace(host_text=failure.output)
    view = pruned(call._replace(exit_code=failure.exit_code), whole or failure.output, options)
    return view and f"Exit code {failure.exit_code}\n{view}"


def _success_limit(project: str) -> int:
    """Reads the person's limit from the settings files, the one that overrules the others first."""
    shared = os.path.join(os.environ.get("CLAUDE_PROJECT_DIR") or project, ".claude")
    paths = [f"{shared}/settings.local.json", f"{shared}/settings.json", f"{folder()}/settings.json"]
    chosen = configured_number(paths, "bashOutputMaxChars") or SUCCESS_CHARS
    return min(max(chosen, LEAST_SUCCESS_CHARS), MOST_SUCCESS_CHARS)


def _log_notification(call: Call, shown: str) -> None:
    """A background sub-agent's report, or word that a background command has ended."""
    summary = re.search(r"<summary>(.{0,300})</summary>", shown)
    tool = "Agent" if "<result>" in shown else "Notification"
    pruned_tool(call, tool, {"description": summary and summary[1]}, shown)


def _updated_data(call: Call, tool: str, arguments: Payload, response: object) -> object:
    """Returns a changed copy of a tool's data, which the host renders. It drops a copy of any other shape."""

    def view_of(shown: str, options: Options = OPTIONS) -> str | None:
        return pruned_tool(call, tool, arguments, shown, options)

    if tool.startswith("mcp__") and is_plain_text(response):
        return view_of(prose(response))
    data = response if isinstance(response, dict) else {}
    if tool == "Read" and data.get("type") == "text":
        file = part(data, "file")
        view = view_of(text(file, "content"), OPTIONS._replace(numbered_from=number(file, "startLine") or 1))
        return view and data | {"file": file | {"content": view, "numLines": view.count("\n") + 1}}
    if tool in ("Grep", "Glob", "WebFetch"):
        key = next((key for key in ("content", "result") if key in data), "filenames")
        view = view_of(prose(data.get(key)))
        return view and data | {key: view.splitlines() if key == "filenames" else view}
    if "structuredPatch" in data:  # an edit: the model is told only that it was made
        return view_of(os.path.basename(text(data, "filePath")), LOG_ONLY)
    return view_of(prose(data.get("content") or data.get("result") or response), LOG_ONLY)
