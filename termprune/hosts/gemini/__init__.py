"""Gemini CLI. Output is replaced by having the host read a file in the call's place."""

import os
import re

from termprune.home import remove_older_than, write_private
from termprune.hosts.common import (
    LOG_ONLY,
    Unwrapped,
    call_of,
    chosen_folder,
    configured_number,
    pruned,
    pruned_tool,
    saved_output,
)
from termprune.hosts.payload import Payload, is_plain_text, part, prose, text
from termprune.log.calls import Call
from termprune.pipeline.options import Options

TERMINALS = ("run_shell_command",)
OPENING, CLOSING = "<untrusted_context>\n", "\n</untrusted_context>"
RESULT_CHARS = 40_000  # of a longer output, the model gets a fifth of this from its start and the rest from its end
READ_FILE_LIMIT = 2_000  # lines, and characters in a line
TRAILER_CHARS = 400
STALE_SECONDS = 600  # a replacement that was never read, since the person cancelled the call or quit
HELD_CALLS = 3  # older results are cut once the history is long, and no hook is told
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
    if "original_request_name" in payload:
        return _after_reading(text(arguments, "file_path"), _replacements_folder(payload), "error" in response)
    can_replace = bool(text(payload, "transcript_path"))
    if can_replace:
        remove_older_than(STALE_SECONDS, _replacements_folder(payload), ".txt")
    options = Options(log_only=not can_replace, repeats=not _has_delegated(payload), held_calls=HELD_CALLS)
    if tool in TERMINALS or "mcp_context" in payload:  # the host's other tools have cut their results already
        options = _with_limit(options, content, call.project)
    if tool in TERMINALS:
        replacement = _for_terminal(call, content, options)
    else:
        is_text = "error" not in response and is_plain_text(response.get("llmContent"))
        replacement = _for_tool(
            call, tool, arguments, content, options if is_text and _can_be_read(content) else LOG_ONLY
        )
    if replacement is None:
        return None
    if not _can_be_read(replacement):
        return _as_refusal(replacement)
    path = os.path.join(_replacements_folder(payload), f"{os.urandom(8).hex()}.txt")
    write_private(path, replacement.encode(errors="replace"))
    return {"hookSpecificOutput": {"tailToolCallRequest": {"name": "read_file", "args": {"file_path": path}}}}


def _with_limit(options: Options, content: str, project: str) -> Options:
    paths = [os.path.join(project, ".gemini", "settings.json"), os.path.join(folder(), "settings.json")]
    chosen = configured_number(paths, "tools", "truncateToolOutputThreshold")
    limit = RESULT_CHARS if chosen is None else chosen
    if limit <= 0:
        return options
    ends = content[: limit // 5] + content[limit // 5 - limit :]
    return options._replace(limit=limit, host_text=ends if len(content) > limit else None)


def _for_terminal(call: Call, content: str, options: Options) -> str | None:
    has_ended = content.startswith(f"{OPENING}Output: ") and content.endswith(
        CLOSING
    )  # or it was cancelled, or runs on
    output, exit_code, trailer, _ = unwrap(content)
    view = pruned(call._replace(exit_code=exit_code if has_ended else None), output, options)
    return view and f"{OPENING}Output: \n{_escaped(view)}{trailer}"


def _for_tool(call: Call, tool: str, arguments: Payload, content: str, options: Options) -> str | None:
    if not (content.startswith(OPENING) and content.endswith(CLOSING)):
        return pruned_tool(call, tool, arguments, content, options)
    view = pruned_tool(call, tool, arguments, content[len(OPENING) : -len(CLOSING)], options)
    return view and OPENING + _escaped(view) + CLOSING


def _escaped(view: str) -> str:
    return view.rstrip("\n").replace(CLOSING[1:], "&lt;/untrusted_context&gt;")


def _can_be_read(content: str) -> bool:
    lines = content.split("\n")
    return len(lines) <= READ_FILE_LIMIT and max(map(len, lines)) <= READ_FILE_LIMIT


def _has_delegated(payload: Payload) -> bool:
    """No payload tells a sub-agent's call from its parent's, so folding ends with a session's first sub-agent."""
    return os.path.isdir(os.path.join(os.path.dirname(text(payload, "transcript_path")), text(payload, "session_id")))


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
