"""Health, on calls that went through the real service and engine."""

import re
import time
from contextlib import closing

import pytest

from profiler.clustering import line_types
from profiler.health.checkup import check_up
from profiler.health.days import daily
from profiler.health.rates import rate_warnings
from profiler.health.retirement import rules_to_retire
from profiler.health.trial import trial
from termprune.home import in_home, write_private
from termprune.log.calls import Call
from termprune.log.database import connect
from termprune.log.savings import rule_savings, total_saved
from termprune.log.scope import Scope
from termprune.log.show import show
from termprune.log.shrunk import Shrunk, write_short_forms
from termprune.pipeline.service import handle, note_tool
from termprune.rulefiles.decisions import approve, turn_off, undo
from termprune.settings import set_paused

RULE = """pack: sync
reason: Progress of the script.
commands: [sync.sh]
rules:
  - id: copied
    action: drop
    match: '^copied item \\d+'
    reason: Counted at the end.
    samples: {drop: [copied item 1], keep: [done]}
"""
USUAL = "".join(f"copied item {n} to the staging area\n" for n in range(200)) + "done\n"
CHANGED = USUAL.replace("copied item", "uploaded object")
FAILING = "".join(f"error: item {n} is not writable by user{n}\n" for n in range(200))


@pytest.fixture
def db():
    approve("sync/copied", RULE)
    with closing(connect()) as db:
        yield db


def run(output, times=1, command="./sync.sh", **fields):
    call = Call("hook", "claude-code", "s", command=command, exit_code=0)._replace(**fields)
    return [handle(call, output) for _ in range(times)]


def causes(db):
    return [(warning.program, warning.cause) for warning in rate_warnings(db)]


def test_an_empty_log(db):
    assert (check_up(db).days, rate_warnings(db), rules_to_retire(db), trial(db)) == ([], [], [], None)
    assert not any(check_up(db).saving)


def test_a_changed_format_is_named_until_it_is_mended(db):
    run(USUAL, 4)
    run(CHANGED, 2)
    assert causes(db) == []
    run(CHANGED, 40)
    (warning,) = rate_warnings(db)
    assert warning.cause == "changed format"
    assert re.search(r"from 9\d% to 0%", warning.message)
    assert "sync.sh" in warning.message
    assert "sync/copied" in warning.message
    approve("uploads", RULE.replace("copied item", "uploaded object").replace("id: copied", "id: uploaded"))
    run(CHANGED)
    assert causes(db) == []


def test_many_errors(db):
    run(USUAL, 3)
    run(FAILING, 3, exit_code=1)
    assert causes(db) == [("sync.sh", "many errors")]


def test_a_new_command_but_not_an_old_or_a_reading_one(db):
    run(CHANGED, command="./old.sh")
    run(USUAL)
    for command in ("./old.sh", "./new.sh", "cat notes.txt"):
        run(CHANGED, 3, command)
    assert causes(db) == [("new.sh", "new command")]


def test_the_set_threshold(db):
    run(USUAL + CHANGED, 3)
    assert causes(db) == []
    write_private(in_home("config.yaml"), "health: {min_rate: 0.8}")
    assert causes(db) == [("sync.sh", "low rate")]


def test_smaller_outputs_are_no_fall(db):
    run(USUAL + CHANGED[:1500], 3)
    run(CHANGED[:1500], 3)
    assert causes(db) == []


@pytest.mark.parametrize("stop", [lambda: set_paused(True), undo, lambda: turn_off("sync/copied")])
def test_the_persons_own_choice_is_no_warning(db, stop):
    run(USUAL, 3)
    stop()
    run(USUAL, 3)
    set_paused(False)
    assert causes(db) == []


def test_net_saving_subtracts_fetches_and_reruns(db):
    first, second = run(USUAL, 2)
    show(first.id, 1, 10)
    saving = check_up(db).saving
    assert (saving.fetches, saving.reruns, saving.rerun) == (1, 1, second.tokens_raw)
    assert saving.saved == 2 * first.tokens_raw - first.tokens - second.tokens
    assert saving.net == saving.saved - saving.fetched - saving.rerun == total_saved(db) - saving.rerun


@pytest.mark.parametrize(
    ("later", "reruns"),
    [
        ({"command": "TERMPRUNE_OFF=1 ./sync.sh 2>&1 | tail -50"}, 1),
        ({"command": "./sync.sh --all"}, 0),
        ({"exit_code": 1}, 0),
        ({"subagent": "helper"}, 0),
        ({"session": "another"}, 0),
        ({"time": 2000}, 0),
    ],
)
def test_what_counts_as_a_rerun(db, later, reruns):
    run(USUAL, time=1000)
    run(USUAL, **{"time": 1005} | later)
    assert check_up(db).saving.reruns == reruns


def test_a_run_after_an_edit_is_no_rerun(db):
    run(USUAL)
    note_tool(Call("hook", "claude-code", "s", tool="Edit"), "")
    run(USUAL)
    assert check_up(db).saving.reruns == 0


def test_days_have_no_gaps_and_outcomes_go_to_their_sessions_day(db, termprune_cli):
    noon = time.mktime((2026, 3, 2, 12, 0, 0, 0, 0, -1))
    run(USUAL, 2, time=noon)
    run(CHANGED, time=noon + 2 * 86400, session="later")
    termprune_cli("outcome", "failure", "--session", "s")
    first, idle, last = check_up(db).days
    assert (first.day, first.calls, first.reruns, first.failures) == ("2026-03-02", 2, 1, 1)
    assert first.rate == first.saved / first.tokens > 0.9
    assert (idle.calls, idle.rate, last.day, last.rate) == (0, 0, "2026-03-04", 0)
    assert daily(db, [], days=1) == [last]


def test_a_rule_that_keeps_being_fetched_back_is_to_be_retired(db):
    first, second, third = run(USUAL, 3)
    show(first.id, 5, 9)
    show(first.id, 20, 29)
    show(third.id, 201, 201)  # a line that was shown
    assert rules_to_retire(db) == []
    show(second.id, 40, 42)
    (retirement,) = rules_to_retire(db)
    assert (retirement.rule, retirement.calls, len(retirement.call_ids)) == ("sync/copied", 3, 2)
    assert (retirement.call_id, retirement.line) == (second.id, 40)
    assert "lines 40-42" in retirement.message
    undo()
    assert rules_to_retire(db) == []


def test_rare_fetches_retire_nothing(db):
    for result in run(USUAL, 20)[:2]:
        show(result.id, 5, 9)
    assert rules_to_retire(db) == []


def test_outcome_defaults_to_the_latest_session_of_the_folder(db, termprune_cli, tmp_path):
    done = termprune_cli("outcome", "success")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    run("", session="here", project=str(tmp_path))
    run("", session="elsewhere", project=f"{tmp_path}-two")
    termprune_cli("outcome", "success")
    termprune_cli("outcome", "Failure")
    assert [tuple(row) for row in db.execute("SELECT session, outcome FROM outcomes")] == [("here", "failure")]
    assert "check the id" in termprune_cli("outcome", "success", "--session", "typo").stdout


def test_the_holdout_keeps_each_session_in_its_group(db):
    run(USUAL, session="began before")
    write_private(in_home("config.yaml"), "holdout: 1.0")
    assert not run(USUAL, session="new")[0].changed
    assert run(USUAL, session="began before")[0].changed
    assert run(USUAL, session="")[0].changed
    write_private(in_home("config.yaml"), "holdout: 0.000000001")
    assert not run(USUAL, session="new")[0].changed
    assert run(USUAL, session="newer")[0].changed
    found = trial(db)
    assert (found.pruned_sessions, found.held_out_sessions) == (1, 1)
    assert {row.verdict for row in found.comparisons} == {"too few to tell"}


def test_a_bare_run_is_not_credited_with_more_than_a_host_would_show(db):
    (result,) = run(USUAL * 100, source="run")

    assert 0 < total_saved(db) < result.tokens_raw * 50_000 / len(USUAL * 100)


def test_fetches_of_shrunk_results_are_a_sign_of_harm_of_ageing_alone(db):
    approve("ageing", "enable: [ageing]")
    results = run(USUAL, 4)
    forms = [Shrunk(result.id, result.id, 900, "[shrunk]") for result in results]
    write_short_forms(db, "s", time.time() - 1, forms)
    for result in results[:2]:
        show(result.id, 5, 9)

    health = check_up(db)

    assert [(concern.rule, concern.calls) for concern in health.concerns] == [("ageing", 4)]
    assert (health.days[-1].shrunk_fetches, health.days[-1].fetches) == (2, 0)
    assert rule_savings(db)["ageing"] == (4, sum(result.tokens for result in results), None)
    db.execute("DELETE FROM shrunk")  # as when the short forms expire
    assert check_up(db).days[-1].fetches == 0


def test_a_line_type_has_only_the_tokens_that_the_agent_got(db):
    (result,) = run(USUAL)

    tokens = {kind.template.split()[0]: kind.tokens for kind in line_types(db, Scope())}

    assert tokens["copied"] == 0 < tokens["done"] <= result.tokens
