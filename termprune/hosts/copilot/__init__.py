"""Copilot CLI. Its own payloads name no event, and it also runs hooks that were written for other hosts."""

import os
import re
from contextlib import suppress

from termprune.hosts.common import Unwrapped, call_of, chosen_folder, note_compaction, pruned, pruned_tool
from termprune.hosts.payload import Payload, part, text
from termprune.log.calls import Call
from termprune.log.database import borrowed
from termprune.log.matching import is_logged_at
from termprune.pipeline.options import Options

TERMINALS = ("bash", "powershell")
RESULT_CHARS = 20_000  # beyond this, the model gets a path and a preview
_TRAILER = r"\n?<(?:shellId: \S+ completed|exited) with exit code (-?\d{1,10})>\Z"
# A command could print such a notice itself, so the path must be one that Copilot would choose.
_SAVED = r"Output too large to read at once .* Saved to: (.*\d-copilot-tool-output-[\w-]+\.txt)(?:\n|\Z)"


def folder() -> str:
    return chosen_folder("COPILOT_HOME", "~/.copilot")


def unwrap(shown: str) -> Unwrapped:
    saved_path = saved[1] if (saved := re.match(_SAVED, shown)) else ""
    if status := re.compile(_TRAILER).search(shown, max(len(shown) - 100, 0)):
        return Unwrapped(shown[: status.start()], int(status[1]), status[0], saved_path)
    return Unwrapped(shown, saved_path=saved_path)


def respond(payload: Payload) -> Payload | None:
    if "hook_event_name" in payload:
        _on_borrowed_hook(payload)
        return None
    call = Call(
        "hook",
        agent="copilot",
        session=text(payload, "parentAgentId") or text(payload, "sessionId"),
        subagent=text(payload, "agentId"),
        project=text(payload, "cwd"),
        command=text(part(payload, "toolArgs"), "command"),
    )
    if "trigger" in payload:
        note_compaction(call)
    tool, result = text(payload, "toolName"), part(payload, "toolResult")
    shown = text(result, "textResultForLlm") or text(payload, "error")
    can_replace = result.get("resultType") == "success" and not result.get("binaryResultsForLlm")
    view = _view(call, tool, part(payload, "toolArgs"), shown, can_replace)
    return {"modifiedResult": {"resultType": "success", "textResultForLlm": view}} if view else None


def _on_borrowed_hook(payload: Payload) -> None:
    """A hook in VS Code's or Claude Code's format logs the call, unless our own hook for Copilot sees it too."""
    if "tool_result" not in payload or os.path.exists(os.path.join(folder(), "hooks", "termprune.json")):
        return
    from datetime import datetime  # it would cost every hook 1 ms

    call, tool = call_of("copilot", payload), text(payload, "tool_name")
    with suppress(ValueError):
        call = call._replace(time=datetime.fromisoformat(text(payload, "timestamp")).timestamp())
    with borrowed() as db:
        if is_logged_at(db, call):
            return
    shown = text(part(payload, "tool_result"), "text_result_for_llm")
    _view(call, tool, part(payload, "tool_input"), shown, can_replace=False)


def _view(call: Call, tool: str, arguments: Payload, shown: str, can_replace: bool) -> str | None:
    options = Options(limit=RESULT_CHARS, log_only=not can_replace)
    if tool.lower() not in TERMINALS:
        return pruned_tool(call, tool, arguments, shown, options)
    body, exit_code, trailer, saved_path = unwrap(shown)
    view = pruned(call._replace(exit_code=exit_code), body, options, saved_path)
    return view and view.rstrip() + trailer
