"""Gemini CLI. Output is replaced by having the host read a file in the shell call's place."""

import os
import re

from termprune.home import write_private
from termprune.hosts.hooks.common import call_of, log_tool, pruned, saved_output
from termprune.hosts.hooks.payload import Payload, part, prose, text
from termprune.log.calls import Call
from termprune.pipeline.options import Options

SHELL = "run_shell_command"
OPENING, CLOSING = "<untrusted_context>\nOutput: ", "\n</untrusted_context>"
FACTS = ("Process Group PGID: ", "Background PIDs: ", "Signal: ", "Exit Code: ")  # after the output, last first
HEAD_CHARS, TAIL_CHARS = 8_000, 32_000  # what the model gets of a longer output
READ_FILE_LIMIT = 2_000  # lines, and characters in a line
FOLDER = "termprune-replacements"


def respond(payload: Payload) -> Payload | None:
    # PreCompress is no sign of a compaction: it fires before every turn.
    if text(payload, "hook_event_name") != "AfterTool":
        return None
    call, tool = call_of("gemini", payload), text(payload, "tool_name")
    arguments, response = part(payload, "tool_input"), part(payload, "tool_response")
    content = prose(response.get("llmContent"))
    if text(payload, "original_request_name") == SHELL:
        return _after_reading(text(arguments, "file_path"), _folder(payload), "error" in response)
    if tool != SHELL:
        log_tool(call, tool, arguments, content)
        return None
    replacement = _replacement(call, content, can_replace=bool(text(payload, "transcript_path")))
    if replacement is None:
        return None
    lines = replacement.split("\n")
    if len(lines) > READ_FILE_LIMIT or max(map(len, lines)) > READ_FILE_LIMIT:
        return _as_refusal(replacement)
    path = os.path.join(_folder(payload), f"{os.urandom(8).hex()}.txt")
    write_private(path, replacement.encode(errors="replace"))
    return {"hookSpecificOutput": {"tailToolCallRequest": {"name": "read_file", "args": {"file_path": path}}}}


def _replacement(call: Call, content: str, can_replace: bool) -> str | None:
    has_ended = content.startswith(OPENING) and content.endswith(CLOSING)  # not cancelled, nor in the background
    output, facts = content.removeprefix(OPENING).removesuffix(CLOSING), ""
    for name in FACTS:
        rest, _, last = output.rpartition("\n")
        if last.startswith(name):
            output, facts = rest, f"\n{last}{facts}"
    code = re.search(r"\n(Exit Code|Signal): (-?\d{1,10})\b", facts)
    exit_code = int(code[2]) + 128 * (code[1] == "Signal") if code else 0
    is_cut = len(content) > HEAD_CHARS + TAIL_CHARS
    options = Options(
        limit=HEAD_CHARS + TAIL_CHARS - 500,
        host_text=content[:HEAD_CHARS] + content[-TAIL_CHARS:] if is_cut else None,
        log_only=not (has_ended and can_replace),
        repeats=False,  # nothing in the payload tells a sub-agent's call from its parent's
    )
    view = pruned(call._replace(exit_code=exit_code if has_ended else None), output, options)
    if view is None:
        return None
    return OPENING + "\n" + view.rstrip("\n").replace(CLOSING[1:], "&lt;/untrusted_context&gt;") + facts + CLOSING


def _folder(payload: Payload) -> str:
    """In the project's temporary folder, the one place outside the project that read_file accepts."""
    return os.path.join(os.path.dirname(os.path.dirname(text(payload, "transcript_path"))), FOLDER)


def _after_reading(path: str, folder: str, has_failed: bool) -> Payload | None:
    replacement = saved_output(path) if os.path.dirname(path) == folder else None
    if replacement is None:
        return None
    os.remove(path)  # it is not masked
    return _as_refusal(replacement.decode(errors="replace")) if has_failed else None


def _as_refusal(replacement: str) -> Payload:
    """The other way to replace: the text arrives whole, but as the tool's error."""
    return {"decision": "deny", "reason": replacement}
