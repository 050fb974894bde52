"""Runs a script of Claude Code's Bash tool, so that a failure's output can be pruned before the host cuts it.

The script that `init` writes starts this, inside the sandbox. Until we have written "started" to it, any way of
ending, even a crash, makes it run the command itself.
"""

import os
import re

from termprune import faults
from termprune.errors import TermpruneError
from termprune.log.calls import Call
from termprune.log.spool import may_prune, spool_path
from termprune.pipeline.options import Options
from termprune.rulefiles.load import load_rulebook
from termprune.settings import is_paused

STARTED_DESCRIPTOR = 3
FAILURE_CHARS = 9_900  # Claude Code cuts a failure's text at 10,000, counting its own first line
# These print what was asked for and seldom fail at length. The hook serves them better, since it can fold repeats.
LEFT_TO_THE_HOOK = ("read", "search")


def run_script(script: str) -> int:
    with faults.recorded("hook claude-code"):
        return _run_if_wanted(script)
    return 1


def _run_if_wanted(script: str) -> int:
    project = os.getcwd()
    if is_paused() or not load_rulebook(project).prunes:
        return 0
    if (command := command_in(script)) is None:
        raise TermpruneError("the shell prefix did not recognise Claude Code's script, so it could not prune")
    kind = load_rulebook(project).classify(command)
    session = os.environ.get("CLAUDE_CODE_SESSION_ID", "")
    if kind.fetches or kind.wrapped or kind.family in LEFT_TO_THE_HOOK or not may_prune(session):
        return 0

    from termprune.runner.main import run_attached  # most commands are not run by us, and need not wait for it

    call = Call("hook", agent="claude-code", session=session, project=project, command=command)
    # Nothing here says whether a sub-agent is calling, so nothing may be folded as seen before.
    options = Options(limit=FAILURE_CHARS, repeats=False, database=spool_path(), failures_only=True)
    os.write(STARTED_DESCRIPTOR, b"started")
    os.close(STARTED_DESCRIPTOR)
    # Claude Code sets SHELL to the shell that it wrote the script for.
    return run_attached([os.environ.get("SHELL") or "bash", "-c", script], call, options)


def command_in(script: str) -> str | None:
    """Returns the command as the model wrote it. The script's shape is Claude Code's own affair, and may change."""
    quoted = script.partition("} && eval ")[2].rpartition(" && pwd -P >| ")[0].removesuffix(" < /dev/null")
    if re.fullmatch(r"[\w./:=@+,-]+", quoted):
        return quoted
    pieces = quoted[1:-1].split("'\"'\"'")
    if len(quoted) > 1 and quoted[0] == quoted[-1] == "'" and not any("'" in piece for piece in pieces):
        return "'".join(pieces)
    return None
