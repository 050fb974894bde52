import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termprune.errors import TermpruneError
from termprune.log.outputs import read_output
from termprune.rulefiles import cases, decisions
from termprune.rulefiles.load import load_rulebook
from tests.suggestions.noisy_script import log, run_output
from tests.suggestions.test_decisions import RULE


def test_an_approval_that_would_lose_a_pinned_line_is_stopped(db):
    lines = run_output(0)
    cases.pin(db, log(lines).id, [3])
    with pytest.raises(TermpruneError, match="line 3 ") as stopped:
        decisions.approve("sync/shard", RULE)
    assert lines[2] in str(stopped.value)
    assert not load_rulebook().prunes
    assert decisions.history() == []


def test_a_case_that_fails_already_does_not_stop_other_approvals(db):
    decisions.approve("sync/shard", RULE)
    cases.pin(db, log(run_output(0)).id, [3])
    assert decisions.approve("pytest", "enable: [pytest]\n").number


def test_a_case_holds_no_secret(db):
    token = "ghp_" + "a1B2c3" * 6
    case = cases.pin(db, log([f"using {token}", "done"], command=f"./push.sh {token}").id, [2])
    assert token not in Path(case.path).read_text()


@given(st.lists(st.text(), min_size=1, max_size=5))
def test_any_output_comes_back_from_its_case_unchanged(db, lines):
    call = log(["first", *lines]).id
    assert cases.pin(db, call, [1]).text == read_output(db, call)


@pytest.mark.parametrize("lines", ["0", "9", "2-1", "x", "1-999999999999"])
def test_lines_that_are_not_there_cannot_be_pinned(termprune_cli, lines):
    done = termprune_cli("pin", log(["one", "two"]).id, lines)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cases.read_cases() == []


def test_an_unknown_call_cannot_be_pinned(db):
    with pytest.raises(TermpruneError, match="zzzz"):
        cases.pin(db, "zzzz", [1])


def test_a_committed_folder_is_tested_with_no_home_and_no_trust(home, tmp_path, termprune_cli):
    (tmp_path / ".git").mkdir()
    lines = run_output(0)
    assert termprune_cli("pin", log(lines).id, f"1,{len(lines)}", "--project").returncode == 0
    shutil.rmtree(home)
    rule = tmp_path / ".termprune" / "sync.yaml"
    rule.write_text(RULE)
    case = next((tmp_path / ".termprune" / "cases").iterdir())
    case.write_bytes(b"\xef\xbb\xbf" + case.read_bytes().replace(b"\n", b"\r\n"))
    passed = termprune_cli("rules", "test")
    assert passed.returncode == 0
    assert "recall 100.0% (2 of 2 lines)" in passed.stdout
    assert "saving 0.0%" not in passed.stdout
    rule.write_text(RULE.replace("synced shard", "shard|starting"))
    failed = termprune_cli("rules", "test")
    assert failed.returncode == 1
    assert f"lost line 1 to sync/shard: {lines[0]}" in failed.stdout


def test_a_rule_that_misses_its_sample_fails_the_test(home, termprune_cli):
    decisions.approve("sync/shard", RULE.replace("[synced shard 7]", "[another line]"))
    done = termprune_cli("rules", "test")
    assert done.returncode == 1
    assert "sync-shard.yaml:4: sync/shard" in done.stdout


def test_a_broken_case_file_is_named_with_its_line(home):
    (home / "cases").mkdir(parents=True)
    (home / "cases" / "mine.yaml").write_text("output: [one]\nkeep: [2]\n")
    with pytest.raises(TermpruneError, match=r"mine\.yaml:2: there is no line 2"):
        cases.read_cases()
