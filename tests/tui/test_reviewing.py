"""Deciding on suggestions, and what the agent gets afterwards."""

import json
from contextlib import closing

import pytest

from profiler.suggestions import suggest
from termprune.log.database import connect
from termprune.rulefiles.cases import read_cases
from termprune.rulefiles.decisions import approve, standing
from termprune.rulefiles.load import load_rulebook
from tests.suggestions.noisy_script import log, run_output
from tests.tui.driving import driving

pytestmark = pytest.mark.usefixtures("noisy_runs")
HEARTBEATS = """pack: sync
commands: [sync_catalog.sh]
rules:
  - {id: beat, action: drop, match: 'heartbeat|synced shard', reason: They say only that it runs.}
"""


def agent_reads():
    return log(run_output(7)).text


async def open_learned(person):
    await person.press("3")
    await person.choose("synced shard")
    await person.see("Original: 217 lines")


async def retype(person, pattern):
    await person.press("f7")  # selects all
    await person.type(pattern)


async def test_one_key_approves_for_me_and_another_takes_it_back(home, tmp_path):
    async with driving(project=tmp_path) as person:
        await open_learned(person)
        assert "measuring only" in person.text

        await person.press("a")

        (written,) = (home / "rules").iterdir()
        assert written.read_text().startswith("#")
        assert written.name in person.notices[0]
        assert "· pruning" in person.text and "kinds of line in sync_catalog.sh" not in person.text
        assert "synced shard" not in agent_reads()

        await person.press("u")

        assert not written.exists()
        assert "kinds of line in sync_catalog.sh" in person.text
        assert "synced shard" in agent_reads()


async def test_approving_for_the_project_writes_there_and_is_in_force_only_there(home, tmp_path):
    (tmp_path / ".git").mkdir()
    async with driving(project=tmp_path) as person:
        await open_learned(person)
        await person.press("A")

    assert len(list((tmp_path / ".termprune").rglob("*.yaml"))) == 1
    assert not list(home.glob("rules/*"))
    assert log(run_output(7), project=str(tmp_path)).changed
    assert not log(run_output(8)).changed


async def test_only_the_ticked_rules_are_previewed_and_approved():
    async with driving() as person:
        await open_learned(person)
        assert person.text.count("[x]") == 3 and "5| 2026-03" not in person.text

        await person.press("enter", "down", "space")
        assert person.text.count("[x]") == 2 and "5| 2026-03" in person.text

        approve("other", HEARTBEATS.replace("sync_catalog.sh", "other.sh"))
        await person.see("· pruning")
        await person.settle()
        assert person.text.count("[x]") == 2

        await person.click("[x]")
        await person.click("[x]")
        await person.press("a")
        assert "Tick at least one" in person.notices[-1] and len(standing()) == 1

        await person.press("g", "space", "a")
    assert "synced shard" not in agent_reads() and "heartbeat" in agent_reads()


async def test_a_rejected_suggestion_stays_away():
    async with driving() as person:
        await open_learned(person)
        await person.press("r")
    async with driving() as person:
        await person.press("3")

        assert "Replaying" not in person.text and "kinds of line in sync_catalog.sh" not in person.text
    assert [decision.action for decision in standing()] == ["reject"]
    assert "synced shard" in agent_reads()


async def test_all_the_built_in_rules_at_once():
    async with driving() as person:
        await person.press("3", "B")

        assert "· pruning" in person.text
    assert load_rulebook().is_on("ranker")


async def test_the_preview_says_what_decided_each_line_and_goes_through_the_calls():
    async with driving() as person:
        await open_learned(person)
        assert "Line 2: Omitted. learned-sync" in person.text
        assert "1/3 $ ./sync_catalog.sh --all" in person.text

        await person.press("tab", "tab", "G")
        assert "Line 217: Kept" in person.text and "217| Wrote" in person.text

        await person.press("right_square_bracket")
        assert "2/3 $" in person.text


async def test_an_edited_pattern_is_previewed_as_it_is_typed_and_is_what_gets_approved():
    async with driving() as person:
        await open_learned(person)
        await person.press("e")
        assert "synced shard [0-9a-f]+" in person.text

        await retype(person, "shards")
        assert "This changes no logged call" in person.text

        await person.press("backspace")
        assert "5| 2026-03" in person.text and "Would save" in person.text

        await person.press("enter")
        assert "Suggestions, best first" in person.text
    assert "synced shard" not in agent_reads() and "heartbeat" in agent_reads()


async def test_a_pattern_that_is_no_pattern_is_named_and_cannot_be_approved():
    async with driving() as person:
        await open_learned(person)
        await person.press("e")
        await retype(person, "beat(")
        assert "missing )" in person.text

        await person.press("enter")

        assert "Pattern for the output" in person.text
    assert not standing()


async def test_fold_leaves_the_first_line_and_a_count():
    async with driving() as person:
        await open_learned(person)
        await person.press("e")
        await retype(person, "synced shard")
        await person.press("ctrl+t", "enter")

    assert "action: fold" in standing()[0].rule_text
    assert agent_reads().count("state=clean") == 1


async def test_keep_brings_back_lines_that_another_rule_drops():
    approve("sync", HEARTBEATS)
    async with driving() as person:
        await person.press("2", *["right"] * 4)
        await person.choose("heartbeat")
        await person.press("e")
        await person.click(" keep ")
        assert "always show them" in person.text and " 5 + " in person.text and "Would add" in person.text

        await person.press("enter")
    assert "heartbeat" in agent_reads() and "synced shard" not in agent_reads()


async def test_pinned_lines_are_remembered_and_stop_an_approval_that_would_lose_one():
    async with driving() as person:
        await person.press("6", "enter", "down", "space", "space", "p")
        assert [case.keep for case in read_cases()] == [[2, 3]]
        await person.press("escape", "enter")
        assert person.text.count("◆") == 2

        await open_learned(person)
        await person.press("a")

        assert "would lose line 2" in person.notices[-1] and "synced shard" in person.notices[-1]
        assert "kinds of line in sync_catalog.sh" in person.text
    assert not standing()


async def test_pinning_a_line_that_is_lost_already_says_so(tmp_path):
    (tmp_path / ".termprune").mkdir()
    approve("sync", HEARTBEATS)
    agent_reads()
    async with driving(project=tmp_path) as person:
        await person.press("6", "enter", "down")
        assert "Agent got" in person.text and "Line 2: Omitted. sync/beat" in person.text

        await person.press("P")

        assert "lose line 2" in person.notices[-1]
    assert len(list(tmp_path.glob(".termprune/cases/*.yaml"))) == 1


async def test_the_rules_screen_shows_savings_and_idle_rules_and_turns_one_off():
    approve("sync", HEARTBEATS + "  - {id: idle, action: drop, match: '^never$', reason: It is never printed.}\n")
    agent_reads()
    async with driving() as person:
        await person.press("4")
        assert "2 rules in force: the 1 that fired" in person.text and "sync/idle" not in person.text

        await person.press("n")
        assert "sync/idle" in person.text and "sync/beat" not in person.text

        await person.press("x", "n")
        assert "1 rule in force ─" in person.text
    assert not load_rulebook().is_on("sync/idle")


async def test_health_warns_of_a_rule_whose_lines_are_fetched_back_and_retires_it(termprune_cli):
    approve("sync", HEARTBEATS)
    for seed in range(3):
        termprune_cli("show", log(run_output(seed)).id, "2-40")
    assert "retiring sync/beat" in json.loads(termprune_cli("report", "--json").stdout)["health"]["warnings"][0]
    async with driving() as person:
        await person.click("1 warning")
        assert "Consider retiring sync/beat" in person.text

        await person.press("enter")
        assert "Line 2: Omitted. sync/beat" in person.text

        await person.press("escape", "x")
        assert "No warnings" in person.text and "1 warning" not in person.text
    assert "heartbeat" in agent_reads()


async def test_quiet_flags_can_be_copied_as_an_instruction():
    log([f"cc -c part_{number}.c" for number in range(200)], command="make")
    with closing(connect()) as db:
        (quiet,) = [idea for idea in suggest(db) if idea.kind == "quiet"]
    async with driving() as person:
        await person.press("3")
        await person.choose("quiet")
        await person.press("c")

        assert person.app.clipboard == quiet.instruction != ""


async def test_a_rule_file_that_does_not_load_is_named_until_it_is_mended(home):
    async with driving() as person:
        (home / "rules").mkdir(exist_ok=True)
        (home / "rules/mine.yaml").write_text(HEARTBEATS.replace("drop", "dorp"))
        await person.see("mine.yaml:4")
        await person.see("Suggestions need rules that load")

        (home / "rules/mine.yaml").write_text(HEARTBEATS)
        await person.see("· pruning")
        await person.miss("mine.yaml:4")
