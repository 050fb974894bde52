from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from profiler.bill.weighing import weigh
from profiler.usage.context import timeline
from termprune.log.bills import whole_bill
from termprune.log.database import connect
from termprune.log.listings import LARGEST, LATEST, find_call, list_calls
from termprune.log.savings import total_saved
from termprune.log.scope import EVERYTHING, KEYS, Scope
from termprune.log.totals import breakdown, repeats, totals
from tests.usage.fixed_log import DAY, NOON, PRICES, add_call, add_compaction, add_turn, fill

MILLION = 1_000_000


@pytest.fixture
def db(home):
    home.mkdir()
    (home / "config.yaml").write_text(PRICES)
    with closing(connect()) as connection:
        yield connection


def weighed(db):
    weigh(db)
    return db


def test_a_call_is_carried_by_later_turns_until_a_compaction(db):
    for time, size in {10: 1000, 30: 1125, 50: 1250, 70: 1125}.items():  # each result has a frame of 25 tokens
        add_turn(db, time, uncached=size)
    add_compaction(db, 60)
    for call_id, time in {"early": 20, "late": 40, "unread": 55, "after": 65}.items():
        add_call(db, call_id, time=time, tokens=100)

    carried = {call.id: call.carried for call in list_calls(weighed(db), EVERYTHING, LATEST, 9)}

    assert carried == {"early": 200, "late": 100, "unread": 0, "after": 100}
    assert totals(db, EVERYTHING).input_share == 400 / 4500


def test_sub_agents_and_other_sessions_carry_only_their_own_calls(db):
    add_call(db, "main", time=1)
    add_call(db, "sub", time=1, subagent="helper")
    add_call(db, "loose", time=1, session="")
    add_turn(db, 2, uncached=1000)
    for time in (3, 4, 5):
        add_turn(db, time, uncached=1000, subagent="helper")
        add_turn(db, time, uncached=1000, session="other")

    assert [find_call(weighed(db), call_id).carried for call_id in ("main", "sub", "loose")] == [100, 300, None]


def test_cost_is_one_cache_write_and_then_cache_reads(db):
    add_call(db, "a", time=1, tokens=MILLION)
    add_turn(db, 2, write=MILLION)
    add_turn(db, 3, read=MILLION)
    add_turn(db, 4, read=MILLION, output=MILLION)

    sums = totals(weighed(db), EVERYTHING)

    assert sums.cost == pytest.approx(12.5 + 1 + 1, rel=1e-4)
    assert whole_bill(db, EVERYTHING).cost == pytest.approx(12.5 + 1 + 1 + 50)


def test_an_unknown_model_has_carried_tokens_but_no_cost(db):
    add_call(db, "a", time=1)
    add_turn(db, 2, uncached=500, model="")

    sums = totals(weighed(db), EVERYTHING)

    assert (sums.carried, sums.cost, whole_bill(db, EVERYTHING).cost) == (100, None, None)


def test_only_unchanged_reads_and_runs_in_one_context_are_repeats(db):
    read = {"tool": "Read", "terminal": 0, "command": "a.py"}
    edit = {"tool": "Edit", "terminal": 0, "command": "a.py", "output_hash": "done"}
    run = {"command": "pytest", "output_hash": "passed"}
    calls = [
        read | {"output_hash": "v1"},
        read | {"output_hash": "v1"},
        edit,
        edit,
        read | {"output_hash": "v2"},
        run,
        run,
        run | {"subagent": "helper"},
        run,  # after the compaction
    ]
    for time, call in enumerate(calls):
        add_call(db, f"c{time}", time=time, **call)
    add_compaction(db, 7.5)

    found = [(repeat.kind, repeat.calls, repeat.last_id) for repeat in repeats(weighed(db), EVERYTHING)]

    assert found == [("re-read", 1, "c1"), ("re-run", 1, "c6")]


def test_saved_counts_from_the_hosts_cut_less_fetches_and_is_apart_from_prunable(db):
    add_call(db, "pruned", tokens=200, tokens_raw=9000, tokens_host=1000, tokens_spent=30, pruned=1)
    add_call(db, "whole", tokens=500, tokens_pruned=100)
    db.executemany("INSERT INTO fetches VALUES (1, ?, 1, 2, '', 70)", [["pruned"], ["whole"]])

    sums = totals(db, EVERYTHING)

    assert (sums.tokens, sums.saved, sums.prunable) == (700, 700, 400)
    assert sums.saved == total_saved(db)


def test_filters_and_drill_down(db, home):
    fill(home)
    weighed(db)

    def names(scope, level):
        return [group.key for group in breakdown(db, scope, level)]

    assert names(EVERYTHING, "project") == ["/src/shop", "/src/blog"]
    assert names(Scope(agent="codex"), "session") == ["s2"]
    assert names(Scope(session="s1", tool="shell"), "command") == ["sync.sh", "check.sh"]
    assert names(Scope(tool="Read"), "command") == ["/src/shop/cart.py"]
    assert totals(db, Scope(since=NOON + 3 * DAY)).calls == 2
    assert [call.id for call in list_calls(db, EVERYTHING, LARGEST, 2, "SYNC")] == ["syn3", "syn2"]
    assert list_calls(db, Scope(tool="' OR 1 --"), LARGEST, 9, "%") == []


def test_the_timeline_names_compactions_and_the_calls_behind_jumps(db):
    for time, size in {10: 1000, 20: 1500, 30: 9000, 50: 2000, 60: 2100}.items():
        add_turn(db, time, uncached=size)
    add_turn(db, 25, uncached=99_000, subagent="helper")
    add_compaction(db, 40)
    for call_id, time, tokens in [("small", 15, 400), ("big", 21, 7000), ("beside", 22, 300)]:
        add_call(db, call_id, time=time, tokens=tokens)

    line = timeline(db, "s1")

    assert (line.sizes, line.compactions, line.reported) == ([1000, 1500, 9000, 2000, 2100], [3], True)
    assert [(jump.step, jump.growth, jump.cause.id) for jump in line.jumps] == [(2, 7500, "big"), (1, 500, "small")]


def test_without_reported_turns_the_timeline_adds_up_outputs(db):
    for time in (1, 2, 4):
        add_call(db, f"c{time}", time=time, tokens=100 * time)
    add_compaction(db, 3)

    line = timeline(db, "s1")

    assert (line.sizes, line.compactions, line.reported) == ([100, 300, 400], [2], False)


EVENT = st.tuples(st.sampled_from(["call", "turn", "compaction"]), st.sampled_from("ab"), st.integers(1, 5000))


@given(events=st.lists(EVENT, max_size=30))
def test_carried_agrees_with_a_simulation_and_every_level_adds_up(db, events):
    for table in ("calls", "turns", "compactions", "weights", "bills"):
        db.execute(f"DELETE FROM {table}")
    context, frames, carried = {"a": 0, "b": 0}, {"a": 0, "b": 0}, 0
    for time, (kind, session, size) in enumerate(events):
        if kind == "call":
            add_call(db, f"c{time}", time=time, session=session, tokens=size, tool=f"t{size % 3}")
            context[session] += size
            frames[session] += 25
        elif kind == "turn":
            add_turn(db, time, uncached=1000 + context[session] + frames[session], session=session)
            carried += context[session]
        else:
            add_compaction(db, time, session)
            context[session] = frames[session] = 0

    sums = totals(weighed(db), EVERYTHING)

    assert (sums.carried or 0) == carried
    for level in KEYS:
        groups = breakdown(db, EVERYTHING, level)
        assert sum(group.tokens for group in groups) == sums.tokens
        assert sum(group.carried or 0 for group in groups) == carried
