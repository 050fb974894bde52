import random

import pytest

import termprune
from termprune.log.calls import Call
from termprune.log.database import MAX_WAL_BYTES
from termprune.log.retention import CHUNKS_BETWEEN_CHECKS, DAY_SECONDS
from termprune.pipeline import service
from tests.stored import complaint, everything_stored, failing_run, query, save


def aged_call(days):
    call_id = termprune.prune(failing_run(), "pytest", 1).id
    query("UPDATE outputs SET stored = stored - ? WHERE call_id = ?", days * DAY_SECONDS, call_id)
    return call_id


def stored_ids():
    return {call_id for (call_id,) in query("SELECT call_id FROM outputs UNION SELECT call_id FROM views")}


def test_old_output_expires_with_the_next_call_and_its_figures_stay(termprune_cli):
    old = aged_call(31)
    figures = query("SELECT * FROM calls")
    kept = {aged_call(29), aged_call(0)}
    assert stored_ids() == kept and query("SELECT * FROM calls WHERE id = ?", old) == figures
    assert "has expired" in complaint(termprune_cli("show", old))


@pytest.mark.parametrize("config", ["retention: {days: 365}", "retention: {days: 365}\nholdot: 0.1"])
def test_a_longer_limit_holds_even_while_the_settings_have_a_mistake(home, config):
    save(home / "config.yaml", config)
    assert {aged_call(100), aged_call(0)} == stored_ids()


def test_the_oldest_output_goes_when_the_size_limit_is_passed(home):
    save(home / "config.yaml", "retention: {megabytes: 0.1}")
    noise = random.Random(1)
    ids = [service.handle(Call("hook"), noise.randbytes(5000).hex()).id for _ in range(CHUNKS_BETWEEN_CHECKS)]
    kept = stored_ids()
    assert 10 < len(kept) <= 20 and kept == set(ids[-len(kept) :])
    assert query("SELECT count(*) FROM calls") == [(len(ids),)] and query("PRAGMA freelist_count") == [(0,)]


def test_a_pinned_case_outlives_its_output_and_forgetting(home, termprune_cli):
    old = aged_call(31)
    assert termprune_cli("pin", old, "101").returncode == 0
    aged_call(0)
    assert old not in stored_ids() and termprune_cli("forget", "--all", "--yes").returncode == 0
    tested = termprune_cli("rules", "test")
    assert tested.returncode == 0 and "Pinned cases: 1," in tested.stdout


@pytest.fixture
def calls():
    sessions = {"first": "morning", "second": "morning", "third": "evening"}
    ids = {name: termprune.prune(failing_run(f"ERROR in {name}-job"), f"make {name}-job", 1, session=session).id
           for name, session in sessions.items()}  # fmt: skip
    for name, call_id in ids.items():
        termprune.show(call_id, grep=f"{name}-job")
        termprune.note_compaction(sessions[name])
    return ids


@pytest.mark.parametrize(
    ("arguments", "gone"),
    [
        (["{first}"], ["first"]),
        (["--session", "morning"], ["first", "second", "morning"]),
        (["--all", "--yes"], ["first", "second", "third", "morning", "evening"]),
    ],
)
def test_forgetting_leaves_no_trace_and_spares_the_rest(home, calls, termprune_cli, arguments, gone):
    done = termprune_cli("forget", *(argument.format(**calls) for argument in arguments))
    assert done.stdout.startswith(f"Forgot {len(set(gone) & set(calls))} call")
    stored = everything_stored(home)
    traces = {name: f"{name}-job" for name in calls} | {"morning": "morning", "evening": "evening"}
    assert [name for name, trace in traces.items() if trace.encode() not in stored] == gone
    assert stored_ids() == {call_id for name, call_id in calls.items() if name not in gone}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name one"),
        (["k3f9", "--all"], "name one"),
        (["zzzzz"], "no call"),
        ([" "], "no call"),
        (["--session", "%"], "no session"),
    ],
)
def test_a_mistake_forgets_nothing(calls, termprune_cli, arguments, cause):
    assert cause in complaint(termprune_cli("forget", *arguments))
    assert stored_ids() == set(calls.values())


def test_forgetting_everything_asks_first(calls, termprune_cli):
    assert termprune_cli("forget", "--all", input="n\n").returncode == 1
    assert stored_ids() == set(calls.values())


def test_the_wal_file_stays_small_though_no_call_closes_the_log(home):
    sizes = []
    for number in range(150):
        termprune.prune(f"On branch main {number}\n", "git status", 0)
        sizes.append((home / "log.db-wal").stat().st_size)
    assert max(sizes) <= MAX_WAL_BYTES and query("SELECT count(*) FROM calls") == [(150,)]
