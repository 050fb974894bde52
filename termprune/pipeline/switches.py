"""Everything besides the rules that can keep a call from being pruned."""

import os
import sqlite3

from termprune.engine.rulebook import Rulebook
from termprune.log.calls import Call
from termprune.log.holdout import is_held_out
from termprune.settings import is_paused, settings


def may_prune(db: sqlite3.Connection, call: Call, rulebook: Rulebook) -> bool:
    """Returns False during a pause, for an excluded call, and in a session that a trial holds out."""
    return not (is_paused() or is_excluded(call, rulebook) or is_held_out(db, call.session))


def is_excluded(call: Call, rulebook: Rulebook) -> bool:
    """Says whether the command line asks for its raw output, or the settings exclude the command or its project."""
    excluded = settings()["exclude"]
    if call.project and any(_is_inside(call.project, folder) for folder in excluded["projects"]):
        return True
    if call.tool != "shell":
        return False
    command = rulebook.classify(call.command)
    names = {" ".join(entry.lower().split()) for entry in excluded["commands"]}
    return command.off or any(not names.isdisjoint(step.names) for step in command.steps)


def _is_inside(path: str, folder: str) -> bool:
    path, folder = (os.path.normcase(os.path.realpath(os.path.expanduser(each))) for each in (path, folder))
    return os.path.join(path, "").startswith(os.path.join(folder, ""))
