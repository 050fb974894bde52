"""What hooks, the bridge and the API call with a finished tool call. Nothing here raises."""

from collections.abc import Mapping

from termprune import faults
from termprune.engine.result import Result
from termprune.engine.rulebook import TOOLS, Rulebook
from termprune.engine.secret_sources import searches_secret
from termprune.engine.terminal import to_bytes
from termprune.engine.tools import LEFT_ALONE, SHELL, command_of, target_of, tool_kind, written_text
from termprune.errors import RuleError
from termprune.log.calls import Call, write_compaction
from termprune.log.context import compaction_noted, is_just_compacted
from termprune.log.database import borrowed
from termprune.pipeline.capture import Capture
from termprune.pipeline.options import Options
from termprune.pipeline.replay import measure, store
from termprune.rulefiles.load import load_rulebook, masking_rulebook

__all__ = ["Options", "handle", "handle_tool", "note_compaction", "note_tool"]
DEFAULT_OPTIONS = Options()
MAX_TOOL_CHARS = 1_000_000  # no host shows a model more, and a result must be held whole to stay uncut


def handle(call: Call, output: bytes | str, options: Options = DEFAULT_OPTIONS) -> Result:
    """Logs a terminal call, and prunes it as far as is approved. A fault gives the raw output."""
    capture = Capture(call, options)
    capture.feed(to_bytes(output))
    result = capture.finish(call.exit_code, call.duration_ms)
    return result._replace(text=output) if isinstance(output, str) and not result.changed else result


def handle_tool(
    call: Call, tool: str, arguments: Mapping[str, object], text: str, options: Options = DEFAULT_OPTIONS
) -> Result:
    """Logs the result of any tool. Until `tools` is approved, only a terminal's is stored and pruned."""
    with faults.recorded(call.source):
        call = call._replace(tool=tool, command=target_of(arguments))
        rulebook = _rulebook(call.project, options.explicit)
        kind = tool_kind(tool, rulebook.programs)
        if kind == SHELL:
            return handle(call._replace(tool=SHELL, command=command_of(arguments)), text, options)
        may_store = rulebook.is_on(TOOLS) and kind not in LEFT_ALONE and not searches_secret(arguments, rulebook)
        if may_store and len(text) <= MAX_TOOL_CHARS:
            return handle(call, text, options._replace(written=written_text(arguments) if kind == "edit" else ""))
        return note_tool(call, text)
    return Result("", text)


def note_tool(call: Call, output: str) -> Result:
    """Logs the size and hash of another tool's output, never its text."""
    with faults.recorded(call.source), borrowed() as db:
        measured = measure(call, output, _rulebook(call.project, explicit=False), terminal=False)
        tokens = measured.figures["tokens_raw"]
        return Result(store(db, measured) or "", output, None, tokens, tokens)
    return Result("", output)


def _rulebook(project: str, explicit: bool) -> Rulebook:
    try:
        return load_rulebook(project, explicit)
    except RuleError:
        return masking_rulebook(project)


def note_compaction(agent: str, session: str, subagent: str = "") -> None:
    with faults.recorded("compaction"), compaction_noted(session, subagent), borrowed() as db:
        if not is_just_compacted(db, session, subagent):
            write_compaction(db, agent, session, subagent)
