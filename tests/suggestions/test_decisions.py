from pathlib import Path

import pytest

from termprune.errors import TermpruneError
from termprune.rulefiles import decisions
from termprune.rulefiles.load import is_trusted, load_rulebook

RULE = """\
pack: sync
commands: [sync_catalog.sh]
rules:
  - {id: shard, action: drop, match: synced shard, samples: {drop: [synced shard 7]}}
"""


@pytest.fixture
def repository(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "src").mkdir()
    return tmp_path


def test_builtin_leaves_commands_and_context_alone():
    decisions.approve_builtin()
    rulebook = load_rulebook()
    assert all(map(rulebook.is_on, ["pytest", "ranker", "content", "repeats"]))
    assert not any(map(rulebook.is_on, ["recap", "quiet/npm"]))


def test_approving_twice_is_one_decision():
    decisions.approve_builtin()
    assert decisions.approve_builtin().number == 0
    decisions.undo()
    assert not load_rulebook().prunes


def test_undo_goes_back_one_decision_at_a_time_and_the_history_only_grows():
    decisions.approve("sync/shard", RULE)
    decisions.turn_off("sync/shard")
    assert not load_rulebook().is_on("sync/shard")
    decisions.undo()
    assert load_rulebook().is_on("sync/shard")
    decisions.undo()
    assert not load_rulebook().is_on("sync/shard")
    assert [decision.action for decision in decisions.history()] == ["approve", "disable", "undo", "undo"]
    with pytest.raises(TermpruneError, match="no decision"):
        decisions.undo()


def test_undo_sets_an_edited_file_aside():
    for edit in ("# first thoughts\n", "# second thoughts\n"):
        path = Path(decisions.approve("sync/shard", RULE).path)
        path.write_text(edit + RULE)
        assert "kept as" in decisions.undo().message
    assert not load_rulebook().prunes
    assert {kept.read_text().splitlines()[0] for kept in path.parent.iterdir()} == {
        "# first thoughts",
        "# second thoughts",
    }


def test_an_approval_never_overwrites_a_file(home):
    (home / "rules").mkdir(parents=True)
    (home / "rules" / "builtin.yaml").write_text("# mine\n")
    decisions.approve_builtin()
    assert (home / "rules" / "builtin.yaml").read_text() == "# mine\n"
    assert load_rulebook().is_on("ranker")


def test_a_half_written_line_of_history_costs_nothing_else(home):
    decisions.approve_builtin()
    with (home / "decisions.jsonl").open("a") as file:
        file.write('{"time": 17')
    decisions.approve("sync/shard", RULE)
    assert [decisions.undo().id, decisions.undo().id] == ["sync/shard", "builtin"]


def test_approving_what_is_turned_off_says_so():
    decisions.turn_off("pytest")
    with pytest.raises(TermpruneError, match=r"off-pytest\.yaml"):
        decisions.approve("pytest", "enable: [pytest]\n")


def test_a_project_approval_lands_at_the_repository_root_and_stays_trusted(repository):
    inside = str(repository / "src")
    decisions.approve("sync/shard", RULE, inside, for_project=True)
    decisions.approve_builtin(inside, for_project=True)
    decisions.undo()
    assert (repository / ".termprune" / "sync-shard.yaml").exists()
    assert load_rulebook(inside).is_on("sync/shard")
    assert not load_rulebook().prunes


def test_neither_an_approval_nor_an_undo_trusts_what_others_wrote(repository):
    decisions.approve_builtin(str(repository), for_project=True)
    (repository / ".termprune" / "pulled.yaml").write_text(RULE)
    with pytest.raises(TermpruneError, match="rules trust"):
        decisions.approve("ranker", "enable: [ranker]\n", str(repository), for_project=True)
    decisions.undo()
    assert not is_trusted(str(repository / ".termprune"))


def test_trust_puts_a_projects_rules_in_force(repository, termprune_cli):
    assert termprune_cli("rules", "trust").returncode == 1
    (repository / ".termprune").mkdir()
    (repository / ".termprune" / "sync.yaml").write_text(RULE)
    assert "rules trust" in termprune_cli("rules", "list").stderr
    assert termprune_cli("rules", "trust").returncode == 0
    assert "sync/shard" in termprune_cli("rules", "list").stdout


@pytest.mark.parametrize("command", ["suggest", "approve --builtin", "rules list", "rules test"])
def test_an_invalid_rule_file_is_named_with_its_line(home, termprune_cli, command):
    (home / "rules").mkdir(parents=True)
    (home / "rules" / "mine.yaml").write_text(RULE.replace("synced shard", "'(open'"))
    done = termprune_cli(*command.split())
    assert done.returncode == 1
    assert "mine.yaml:4:" in done.stderr
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("name", ["secrets", "CORE"])
def test_turning_off_a_protection_asks_first(termprune_cli, name):
    declined = termprune_cli("rules", "disable", name, input="n\n")
    assert (declined.returncode, decisions.history()) == (1, []) and f"Turn off {name}?" in declined.stdout
    assert termprune_cli("rules", "disable", name, "--yes").returncode == 0
    assert not load_rulebook().is_on(name.lower())
