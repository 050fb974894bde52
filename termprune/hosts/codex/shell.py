"""Runs a command for Codex's shell, so that a log is pruned where a hook cannot: in code mode, and while it is polled.

shell-startup.sh starts this inside the sandbox. Until we tell it "started", any way of ending, even a crash, makes it
run the command itself.
"""

import os
import re

from termprune import faults
from termprune.engine.commands import Command
from termprune.errors import TermpruneError
from termprune.hosts.codex import SHOWN_CHARS, is_code_mode
from termprune.log.calls import Call
from termprune.log.spool import spool_folder, spool_path, trial_allows
from termprune.pipeline.options import Options
from termprune.pipeline.switches import is_excluded
from termprune.rulefiles.load import load_rulebook
from termprune.runner.main import run_attached
from termprune.settings import is_paused

ANSWER_DESCRIPTOR = 3
DATA_FORMAT = r"(?i)\b(json|jsonl|ndjson|xml|csv|sarif)\b(?<!\.json)(?<!\.xml)"  # not a file such as tsconfig.json


def run_if_log(argv: list[str]) -> int:
    """`argv` is the shell, its flags and the command."""
    with faults.recorded("hook codex"):
        thread = os.environ.get("CODEX_THREAD_ID", "")
        session = os.environ.get("CODEX_SESSION_ID", thread)
        call = Call("hook", "codex", session, "" if thread == session else thread, os.getcwd(), command=argv[-1])
        call = call._replace(host_id=os.environ["CODEX_TOOL_CALL_ID"])
        rulebook = load_rulebook(call.project)
        is_wanted = rulebook.prunes and is_log(rulebook.classify(call.command))
        is_allowed = not is_paused() and not is_excluded(call, rulebook)
        if is_wanted and is_allowed and os.access(spool_folder(), os.W_OK) and trial_allows(session):
            # The hook can fold repeats, so it gets whatever Codex will give it whole and let it replace.
            left_to_hook = 0 if is_code_mode(call) else SHOWN_CHARS
            options = Options(limit=SHOWN_CHARS, repeats=False, database=spool_path())
            os.set_inheritable(ANSWER_DESCRIPTOR, False)
            os.write(ANSWER_DESCRIPTOR, b"started")
            try:
                return run_attached(argv, call, options, left_to_hook=left_to_hook)
            except TermpruneError:  # it could not be started, so the shell must run it after all
                os.write(ANSWER_DESCRIPTOR, b", but failed")
                raise
    return 1


def is_log(command: Command) -> bool:
    """A script may parse any other output, so that has to reach it unchanged."""
    if command.fetches or command.wrapped or not any(step.noisy for step in command.steps):
        return False
    has_content = any(not step.noisy and step.family != "unknown" for step in command.steps)
    return not has_content and not re.search(DATA_FORMAT, command.text)
