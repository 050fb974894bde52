"""An agent that calls `termprune run` has its command logged by it, and then reported by the hook as well."""

import re
import time

from termprune.engine.terminal import to_text
from termprune.log.calls import Call, logged_id
from termprune.log.database import borrowed
from termprune.rulefiles.load import builtin_rulebook

ENDED_WITHIN_SECONDS = 60
_RECENT_RUNS = """
    SELECT id, command FROM (SELECT * FROM calls ORDER BY seq DESC LIMIT 200)
    WHERE source = 'run' AND host_id = '' AND session IN ('', ?) AND time + duration_ms / 1000.0 > ?"""


def adopt_run(call: Call, output: str | bytes) -> bool:
    """Gives the row that `run` wrote the host's own identifiers. False if there is none, as in a sandbox."""
    if not builtin_rulebook().classify(call.command).wrapped:
        return False
    named = re.findall(r"termprune show (\w+) ", to_text(output[-2000:]))
    with borrowed() as db:
        if logged_id(db, call):
            return True
        runs = db.execute(_RECENT_RUNS, (call.session, time.time() - ENDED_WITHIN_SECONDS)).fetchall()
        # Output that passed through has no footer to name it.
        matches = [run for run in runs if run["id"] in named or (not named and run["command"] in call.command)]
        for run in matches[:1]:
            statement = "UPDATE calls SET agent = ?, session = ?, subagent = ?, host_id = ? WHERE id = ?"
            db.execute(statement, (call.agent, call.session, call.subagent, call.host_id, run["id"]))
    return bool(matches)
