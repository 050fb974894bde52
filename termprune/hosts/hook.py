"""`termprune hook`: reads a host's payload, hands it to that host's adapter, and prints the answer, if there is one."""

import json
import os
import sys
from codecs import BOM_UTF8

from termprune import faults
from termprune.errors import TermpruneError
from termprune.home import in_home, private_opener
from termprune.hosts.payload import Payload, text
from termprune.log.database import borrowed
from termprune.log.imports import follow_history

MAX_PAYLOAD_BYTES = 256_000_000


def main(args: list[str]) -> int:
    """A hook always succeeds, since hosts take other exit codes as a refusal of the tool's result."""
    if args[:1] == ["--codex-shell"]:
        from termprune.hosts.codex.shell import run_if_log

        return run_if_log(args[1:])
    if args[:1] == ["--copy-failure"]:
        from termprune.hosts.claude_code.shell_prefix import keep_copy

        keep_copy(args[-1])
        return 0
    if args[:1] == ["--shell-prefix"]:  # the prefix of release 0.1.0 runs the command itself when we do nothing
        return 0
    if args == ["--stay"]:
        for line in sys.stdin.buffer:
            print(answer_to(line, is_staying=True), flush=True)
        return 0
    sys.stdout.write(answer_to(sys.stdin.buffer.read(MAX_PAYLOAD_BYTES + 1)))
    return 0


def answer_to(data: bytes | Payload, is_staying: bool = False) -> str:
    """Returns one line of JSON, or nothing. The MCP server calls this too, with a payload that it has parsed."""
    where = "hook"
    try:
        payload = _parsed(data) if isinstance(data, bytes) else data
        if (agent := agent_of(payload)) is None:
            raise TermpruneError("a payload came from a host that termprune does not know")
        where = f"hook {agent}"
        for path in {firing_path(agent), firing_path(agent, by_plugin=is_staying)}:
            open(path, "wb", opener=private_opener).close()
        adapter = __import__(f"termprune.hosts.{agent.replace('-', '_')}", fromlist=["respond"])
        answer = adapter.respond(payload)
        _follow_history(agent, text(payload, "transcript_path"))
        return json.dumps(answer) if answer else ""
    except Exception as error:
        faults.record(where, error)
        return ""


def _follow_history(agent: str, path: str) -> None:
    """Usage is only in the host's history, which the profiler reads. VS Code names a transcript that has none."""
    if agent in ("claude-code", "codex", "gemini") and os.path.isabs(path):
        with faults.recorded(f"hook {agent}"), borrowed() as db:
            follow_history(db, os.path.realpath(path))


def _parsed(data: bytes) -> Payload:
    if len(data) > MAX_PAYLOAD_BYTES:
        raise TermpruneError(f"a payload was larger than {MAX_PAYLOAD_BYTES:,} bytes")
    try:
        payload = json.loads(data.lstrip(BOM_UTF8))  # Cursor on Windows sends one mark, or two
    except (ValueError, RecursionError) as error:
        raise TermpruneError(f"a payload of {len(data):,} bytes was cut short or is not JSON: {error}") from None
    return payload if isinstance(payload, dict) else {}


def agent_of(payload: Payload) -> str | None:
    """Hosts load each other's settings files, so only the payload tells which one is calling."""
    event = text(payload, "hook_event_name")
    transcript = os.path.basename(text(payload, "transcript_path"))
    if isinstance(payload.get("input"), dict):
        return "opencode"
    if "conversation_id" in payload:
        return "cursor"
    if "sessionId" in payload or "tool_result" in payload:
        return "copilot"
    if not event:
        return None
    if "turn_id" in payload or transcript.startswith("rollout-"):
        return "codex"
    if "timestamp" not in payload:
        return "claude-code"
    if event == "AfterTool" or transcript.startswith("session-"):
        return "gemini"
    return "vscode" if transcript or "tool_use_id" in payload else "copilot"


def firing_path(agent: str, by_plugin: bool = False) -> str:
    """Returns the file whose time tells `doctor` when the agent last called us."""
    return in_home("fired", f"{agent}-plugin" if by_plugin else agent)
