"""What hooks, the bridge and the API call with a finished tool call. Nothing here raises."""

from termprune import faults
from termprune.engine.result import Result
from termprune.engine.terminal import to_bytes, to_text
from termprune.errors import RuleError
from termprune.log.calls import Call, write_compaction
from termprune.log.database import borrowed
from termprune.pipeline.capture import Capture
from termprune.pipeline.options import Options
from termprune.pipeline.replay import measure, store
from termprune.rulefiles.load import load_rulebook, masking_rulebook

__all__ = ["Options", "handle", "note_compaction", "note_tool"]
DEFAULT_OPTIONS = Options()


def handle(call: Call, output: bytes | str, options: Options = DEFAULT_OPTIONS) -> Result:
    """Logs a terminal call, and prunes it as far as is approved. A fault gives the raw output."""
    capture = Capture(call, options)
    capture.feed(to_bytes(output))
    result = capture.finish(call.exit_code, call.duration_ms)
    return result if result.changed else result._replace(text=to_text(output))


def note_tool(call: Call, output: str) -> None:
    """Logs the size and hash of another tool's output, never its text."""
    with faults.recorded(call.source):
        try:
            rulebook = load_rulebook(call.project)
        except RuleError:
            rulebook = masking_rulebook(call.project)
        with borrowed() as db:
            store(db, measure(call, output, rulebook, terminal=False))


def note_compaction(agent: str, session: str, subagent: str = "") -> None:
    with faults.recorded("compaction"), borrowed() as db:
        write_compaction(db, agent, session, subagent)
