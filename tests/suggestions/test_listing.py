import json
from string import ascii_lowercase

import pytest

import termprune
from profiler import suggestions
from profiler.suggestions import listing
from termprune.log.calls import Call
from termprune.pipeline.service import handle_tool, note_compaction
from termprune.rulefiles import decisions
from tests.suggestions.noisy_script import log, log_three_runs

PYTEST = [
    "============ test session starts ============",
    *(f"tests/test_fx.py::test_case_{n} PASSED [{n:3}%]" for n in range(100)),
    "============ 100 passed in 1.20s ============",
]
SOURCE = [f"def convert_{name}(amount, rate): return round(amount * rate, {len(name)})" for name in ascii_lowercase]


def by_id(db):
    return {suggestion.id: suggestion for suggestion in suggestions.suggest(db)}


def test_an_empty_log_has_no_suggestions(db):
    assert suggestions.suggest(db) == []


def test_one_list_holds_every_kind_best_first(db):
    log_three_runs()
    log(PYTEST, "pytest -v")
    log([f"npm warn deprecated left-pad@1.{n}.0: use padStart" for n in range(30)], "npm install")
    log(SOURCE, "cat fx.py", session="s")
    log(SOURCE, "sed -n 1,40p fx.py", session="s")
    note_compaction("", "s")
    steps = []
    found = suggestions.suggest(db, progress=lambda done, total: steps.append((done, total)))
    assert {"pytest", "ranker", "repeats", "recap", "quiet/npm"} <= {suggestion.id for suggestion in found}
    assert found[0].kind == "learned"
    assert [each.saved_tokens for each in found] == sorted((each.saved_tokens for each in found), reverse=True)
    assert "`npm install --no" in by_id(db)["quiet/npm"].instruction
    assert steps[-1] == (len(steps), len(steps))


def test_approving_a_pack_changes_only_what_its_preview_showed(db):
    log(PYTEST, "pytest -v")
    pack = by_id(db)["pytest"]
    _, shown = suggestions.preview(db, pack, pack.call_ids[0])
    suggestions.approve(pack)
    assert log(PYTEST, "pytest -v").lines == shown.after.lines
    assert not log([f"compiling unit {n} of the tree" for n in range(3000)], "make").changed


def test_savings_count_only_beyond_the_rules_in_force(db):
    for _ in range(3):
        log(PYTEST, "pytest -v")
    decisions.approve_builtin()
    assert [each.id for each in suggestions.suggest(db) if each.saved_tokens] == []


def test_built_in_rules_are_not_suggested_for_calls_that_get_them_anyway(db):
    for _ in range(3):
        termprune.prune("\n".join(PYTEST), "pytest -v", 0)
    assert [each.id for each in suggestions.suggest(db) if each.saved_tokens] == []


def test_a_saving_too_small_to_matter_is_left_out(db):
    log(PYTEST[:12] + PYTEST[-1:], "pytest -v")
    assert "pytest" not in by_id(db)


def test_a_saving_is_priced_only_where_the_cost_of_its_calls_is_known(db, monkeypatch):
    call_id = log(PYTEST, "pytest -v").id
    assert by_id(db)["pytest"].to_json()["saved_usd"] is None
    monkeypatch.setattr("profiler.suggestions.replay.token_costs", lambda db: {call_id: 0.001})
    assert by_id(db)["pytest"].saved_usd == pytest.approx(by_id(db)["pytest"].saved_tokens / 1000)
    log(PYTEST, "pytest -v")
    log(PYTEST, "pytest -v")
    assert by_id(db)["pytest"].saved_usd is None


def test_other_tools_are_suggested_by_their_size_alone(db):
    handle_tool(Call("hook"), "Read", {"file_path": "fx.py"}, "\n".join(SOURCE))
    assert (by_id(db)["tools"].calls, by_id(db)["tools"].saved_tokens) == (1, 0)


def test_what_was_rejected_or_turned_off_is_not_suggested(db):
    log(PYTEST, "pytest -v")
    suggestions.reject(by_id(db)["pytest"])
    decisions.turn_off("ranker")
    assert {"pytest", "ranker"}.isdisjoint(by_id(db))


def test_risk_counts_the_calls_in_which_the_agent_used_an_omitted_line(db):
    log(PYTEST, "pytest -v", next_words="test_case_41")
    assert by_id(db)["pytest"].risk == "high"


def test_a_large_log_is_sampled_and_scaled_up(db, monkeypatch):
    for size in range(60):
        log(PYTEST[: 40 + size] + PYTEST[-1:], "pytest -v")
    exact = by_id(db)["pytest"]
    monkeypatch.setattr(listing, "MOST_CALLS", 20)
    sampled = by_id(db)["pytest"]
    assert (exact.estimated, sampled.estimated) == (False, True)
    assert sampled.saved_tokens == pytest.approx(exact.saved_tokens, rel=0.2)


def test_the_command_line_approves_what_it_listed(termprune_cli):
    log_three_runs()
    listed = [each for each in json.loads(termprune_cli("suggest", "--json").stdout) if each["kind"] == "learned"]
    assert listed[0]["id"] in termprune_cli("suggest").stdout
    for each in listed:
        assert termprune_cli("approve", each["id"]).returncode == 0
    in_force = json.loads(termprune_cli("rules", "list", "--json").stdout)
    assert {(rule["id"], rule["match"]) for rule in in_force} == {
        (rule["id"], rule["pattern"]) for rule in listed[0]["rules"]
    }
    assert "never fired" in termprune_cli("rules", "list").stdout


@pytest.mark.parametrize("command", [["approve", "pytest"], ["reject"], ["rules", "disable"]])
def test_an_unknown_id_is_one_line_and_decides_nothing(termprune_cli, command):
    done = termprune_cli(*command, "nonesuch")
    assert done.returncode == 1
    assert "'nonesuch'" in done.stderr
    assert done.stderr.count("\n") == 1
    assert decisions.history() == []
