"""Copilot CLI. Its own payloads name no event, and it also runs hooks that were written for other hosts."""

import os
import re

from termprune.hosts.hooks.common import call_of, log_tool, log_unchanged, note_compaction, pruned, saved_output
from termprune.hosts.hooks.payload import Payload, part, text
from termprune.log.calls import Call
from termprune.pipeline.options import Options

SHELLS = ("bash", "powershell")
RESULT_CHARS = 20_000  # beyond this, the model gets a path and a preview
TOO_LARGE = "Output too large to read at once"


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
    tool = text(payload, "toolName")
    shown = text(part(payload, "toolResult"), "textResultForLlm") or text(payload, "error")
    if tool in SHELLS:
        return _on_shell(call, shown, can_replace=True)
    if "trigger" in payload:
        note_compaction(call)
    log_tool(call, tool, part(payload, "toolArgs"), shown)
    return None


def own_hook_file() -> str:
    return os.path.join(os.environ.get("COPILOT_HOME") or os.path.expanduser("~/.copilot"), "hooks", "termprune.json")


def _on_borrowed_hook(payload: Payload) -> None:
    """A hook in VS Code's or Claude Code's format logs the call, unless our own hook for Copilot sees it too."""
    if "tool_result" not in payload or os.path.exists(own_hook_file()):
        return
    from termprune.log.database import borrowed

    call, tool = call_of("copilot", payload), text(payload, "tool_name")
    # There is no call id, but every hook of one call gets the same timestamp.
    call = call._replace(time=_seconds(text(payload, "timestamp")))
    with borrowed() as db:
        if db.execute("SELECT 1 FROM calls WHERE session = ? AND time = ?", (call.session, call.time)).fetchone():
            return
    shown = text(part(payload, "tool_result"), "text_result_for_llm")
    if tool.lower() in SHELLS:
        _on_shell(call, shown, can_replace=False)
    else:
        log_tool(call, tool, part(payload, "tool_input"), shown)


def _seconds(timestamp: str) -> float:
    """0, which the log takes for now, if it cannot be read."""
    from datetime import datetime

    try:
        return datetime.fromisoformat(timestamp).timestamp()
    except ValueError:
        return 0.0


def _on_shell(call: Call, shown: str, can_replace: bool) -> Payload | None:
    body, _, status = shown.rpartition("\n")
    ended = re.fullmatch(r"<shellId: \S+ completed with exit code (-?\d{1,10})>", status)
    if not ended:
        log_unchanged(call, shown)
        return None
    call = call._replace(exit_code=int(ended[1]))
    is_cut = body.startswith(TOO_LARGE)
    output = _whole_output(body) if is_cut else body
    if output is None or not can_replace:
        log_unchanged(call, output or body, body)
        return None
    view = pruned(call, output, Options(limit=RESULT_CHARS, host_text=body if is_cut else None))
    if view is None:
        return None
    return {"modifiedResult": {"resultType": "success", "textResultForLlm": f"{view.rstrip()}\n{status}"}}


def _whole_output(notice: str) -> bytes | None:
    """A command could print such a notice itself, so the path must be one that Copilot would choose."""
    path = notice.partition("\n")[0].partition(" Saved to: ")[2]
    return saved_output(path) if re.fullmatch(r"\d+-copilot-tool-output-[\w-]+\.txt", os.path.basename(path)) else None
