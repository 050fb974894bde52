"""Every preview prunes a call as it would be pruned live."""

from contextlib import closing

import termprune
from termprune.engine.render import shown_lines
from termprune.log.calls import Call
from termprune.log.database import connect
from termprune.pipeline.replay import Replay
from termprune.pipeline.service import handle
from termprune.rulefiles.load import load_rulebook
from tests.stored import failing_run, joined, save

WORDS = ["ledger", "cache", "router", "schema", "widget", "socket", "parser", "queue", "index", "vault", "mailer"]
ERRORS = joined(f"error: the {a} has no {b} for its {c}" for a in WORDS for b in WORDS for c in WORDS[:4])


def test_a_replay_keeps_to_the_configured_budget(home):
    call = Call("hook", command="make", exit_code=2)
    logged = handle(call, ERRORS)
    with closing(connect()) as db:
        roomy = Replay.from_log(db, logged.id).pruned(load_rulebook(explicit=True))
        save(home / "config.yaml", "budgets: {build: 120}")
        tight = Replay.from_log(db, logged.id).pruned(load_rulebook(explicit=True))
    live = termprune.prune(ERRORS, "make", 2)
    assert tight.lines == live.lines and len(tight.lines) < len(roomy.lines)


def test_each_line_of_a_view_knows_its_origin():
    result = termprune.prune(failing_run(), "pytest", 1)
    shown = shown_lines(result)
    assert joined(line.text for line in shown) == result.text and shown[-1].kind == "footer"
    assert [line.number for line in shown if line.kind == "kept"] == [line["number"] for line in result.lines]
