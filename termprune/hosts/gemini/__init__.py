"""Gemini CLI. Output is replaced by having the host read a file in the shell call's place."""

import os
import re

from termprune.home import write_private
from termprune.hosts.common import Unwrapped, call_of, chosen_folder, log_tool, pruned, saved_output
from termprune.hosts.payload import Payload, part, prose, text
from termprune.log.calls import Call
from termprune.pipeline.options import Options

TERMINALS = ("run_shell_command",)
OPENING, CLOSING = "<untrusted_context>\nOutput: ", "\n</untrusted_context>"
HEAD_CHARS, TAIL_CHARS = 8_000, 32_000  # what the model gets of a longer output
READ_FILE_LIMIT = 2_000  # lines, and characters in a line
TRAILER_CHARS = 400
# Older releases name the command first, and write "(none)" for each fact that does not apply.
_HEADER = r"(?s)\A(?:<untrusted_context>\n)?(?:Command: .*?\nDirectory: [^\n]*\n)?Output: "
_TRAILER = (
    r"(?:\nError: \(none\))?(?:\nExit Code: (?:(-?\d{1,10})|.*))?(?:\nSignal: (?:\(none\)|(.*)))?"
    r"(?:\nBackground PIDs: .*)?(?:\nProcess Group PGID: .*)?(?:\n</untrusted_context>)?\Z"
)


def folder() -> str:
    return chosen_folder("GEMINI_CLI_HOME", "~", ".gemini")


def unwrap(shown: str) -> Unwrapped:
    """Gemini CLI does not write an exit code of 0. A signal counts as a shell would report it."""
    trailer = next(re.compile(_TRAILER).finditer(shown, max(len(shown) - TRAILER_CHARS, 0)))
    code, signal = trailer.groups()
    exit_code = int(code) if code else 0 if trailer[0] else None
    if signal and not exit_code:
        exit_code = 128 + int(signal) if re.fullmatch("[0-9]{1,3}", signal) else None
    output = re.sub(_HEADER, "", shown[: trailer.start()])
    saved = re.match(r"Output too large\..* For full output see: (.+)", shown)
    return Unwrapped("" if output == "(empty)" else output, exit_code, trailer[0], saved[1] if saved else "")


def respond(payload: Payload) -> Payload | None:
    # PreCompress is no sign of a compaction: it fires before every turn.
    if text(payload, "hook_event_name") != "AfterTool":
        return None
    call, tool = call_of("gemini", payload), text(payload, "tool_name")
    arguments, response = part(payload, "tool_input"), part(payload, "tool_response")
    content = prose(response.get("llmContent"))
    if text(payload, "original_request_name") in TERMINALS:
        return _after_reading(text(arguments, "file_path"), _replacements_folder(payload), "error" in response)
    if tool not in TERMINALS:
        log_tool(call, tool, arguments, content)
        return None
    replacement = _replacement(call, content, can_replace=bool(text(payload, "transcript_path")))
    if replacement is None:
        return None
    lines = replacement.split("\n")
    if len(lines) > READ_FILE_LIMIT or max(map(len, lines)) > READ_FILE_LIMIT:
        return _as_refusal(replacement)
    path = os.path.join(_replacements_folder(payload), f"{os.urandom(8).hex()}.txt")
    write_private(path, replacement.encode(errors="replace"))
    return {"hookSpecificOutput": {"tailToolCallRequest": {"name": "read_file", "args": {"file_path": path}}}}


def _replacement(call: Call, content: str, can_replace: bool) -> str | None:
    has_ended = content.startswith(OPENING) and content.endswith(CLOSING)  # not cancelled, nor in the background
    output, exit_code, trailer, _ = unwrap(content)
    is_cut = len(content) > HEAD_CHARS + TAIL_CHARS
    options = Options(
        limit=HEAD_CHARS + TAIL_CHARS - 500,
        host_text=content[:HEAD_CHARS] + content[-TAIL_CHARS:] if is_cut else None,
        log_only=not can_replace,
        repeats=False,  # nothing in the payload tells a sub-agent's call from its parent's
    )
    view = pruned(call._replace(exit_code=exit_code if has_ended else None), output, options)
    if view is None:
        return None
    return OPENING + "\n" + view.rstrip("\n").replace(CLOSING[1:], "&lt;/untrusted_context&gt;") + trailer


def _replacements_folder(payload: Payload) -> str:
    """It is in the project's temporary folder, the one place outside the project that read_file accepts."""
    return os.path.join(os.path.dirname(os.path.dirname(text(payload, "transcript_path"))), "termprune-replacements")


def _after_reading(path: str, folder: str, has_failed: bool) -> Payload | None:
    replacement = saved_output(path) if os.path.dirname(path) == folder else None
    if replacement is None:
        return None
    os.remove(path)  # it is not masked
    return _as_refusal(replacement.decode(errors="replace")) if has_failed else None


def _as_refusal(replacement: str) -> Payload:
    """This is the other way to replace. The text arrives whole, but as the tool's error."""
    return {"decision": "deny", "reason": replacement}
