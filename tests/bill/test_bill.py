"""Each request is charged to what its context held. One token costs $10 uncached, $1 cached and $50 as output."""

from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from profiler.bill.ledger import FRAME_TOKENS
from profiler.bill.levers import levers
from profiler.bill.weighing import weigh
from termprune.log.bills import MCP_SERVER, SKILL, Loaded, bill_by, whole_bill, write_loaded
from termprune.log.database import connect
from termprune.log.scope import EVERYTHING, Scope
from termprune.log.turns import Place, Sizes, Turn, Usage, write_turn
from termprune.log.weights import token_costs
from tests.usage.fixed_log import DAY, NOON, add_call, add_compaction

PRICES = "prices:\n  m: {input: 10000000, output: 50000000, cache_read: 1000000, cache_write: 12000000}\n"


@pytest.fixture
def db(home):
    home.mkdir()
    (home / "config.yaml").write_text(PRICES)
    with closing(connect()) as connection:
        yield connection


def request(db, time, context, cached=0, output=0, *, model="m", subagent="", session="s1", requests=1, **sizes):
    place, usage = Place("claude-code", session, subagent), Usage(context - cached, cached, 0, output)
    write_turn(db, Turn(place, f"{subagent}{time}", time, model, usage, Sizes(**sizes), requests), False)


def parts(db):
    weigh(db)
    return {part.name: round(part.cost) for part in whole_bill(db, EVERYTHING).parts if round(part.cost)}


def carried(db):
    weigh(db)
    return dict(map(tuple, db.execute("SELECT id, carried FROM calls JOIN weights USING (seq)")))


def test_a_short_session_worked_out_by_hand(db):
    request(db, 1, 1100, 0, 90, prompt=100, reply=20, arguments=30)
    add_call(db, "a", time=2, tokens=500 - FRAME_TOKENS)
    request(db, 3, 1690, 1100, 10, reply=10)
    request(db, 4, 1750, 1690, prompt=50)
    request(db, 4, 70, output=2, subagent="helper")
    assert parts(db) == {
        "fixed start": 1000 * (10 + 1 + 1),
        "prompts": 100 * (10 + 1 + 1) + 50 * 10,
        "replies and thinking": 60 * (50 + 10 + 1) + 10 * (50 + 10),
        "tool inputs": 30 * (50 + 10 + 1),
        "tool results": 500 * (10 + 1),
        "sub-agents": 70 * 10 + 2 * 50,
    }
    assert token_costs(db) == {"a": pytest.approx(11)}


def test_an_expired_cache_is_a_part_of_its_own(db):
    request(db, 1, 9000)
    request(db, 2, 9000, 9000)
    request(db, 9000, 9000)
    assert parts(db) == {"fixed start": 9000 * (10 + 1 + 1), "expired cache": 9000 * 9}


def test_a_provider_that_never_caches_has_no_cache_to_expire(db):
    request(db, 1, 9000)
    request(db, 9000, 9000)
    assert parts(db) == {"fixed start": 9000 * 20}


def test_growth_that_the_history_does_not_show_is_unexplained(db):
    request(db, 1, 1000)
    request(db, 2, 4000, 1000)
    request(db, 3, 9000, 5000, 7, requests=5)
    assert parts(db) == {"fixed start": 11_000, "replies and thinking": 350, "unexplained": 30_000 + 45_000}


def test_after_a_compaction_the_start_stays_and_the_rest_is_the_summary(db):
    request(db, 1, 1000)
    add_compaction(db, 2)
    request(db, 3, 1300)
    assert parts(db) == {"fixed start": 20_000, "summaries": 3000}


def test_what_a_fork_inherits_is_not_its_fixed_start(db):
    request(db, 1, 50_000, first_context=1000)
    assert parts(db) == {"fixed start": 10_000, "summaries": 490_000}


def test_carried_tokens_are_the_providers(db):
    for step in range(3):
        request(db, 2 * step, 1000 + step * 3000, max(step * 3000 - 2000, 0))
        add_call(db, f"c{step}", time=2 * step + 1, tokens=2000 - FRAME_TOKENS)
    assert carried(db) == {"c0": 1975 * 3, "c1": round(1975 * 1.5), "c2": 0}
    assert "unexplained" not in parts(db)


def test_carried_tokens_follow_a_host_that_trims_old_results(db):
    size = 10_000 + FRAME_TOKENS
    add_call(db, "old", time=2, tokens=10_000)
    add_call(db, "new", time=4, tokens=10_000)
    for time, context in {1: 1000, 3: 1000 + size, 5: 1000 + 2 * size, 6: 2 * size - 8000, 7: 2 * size - 8000}.items():
        request(db, time, context)
    assert carried(db) == {"old": 2 * 10_000 + 2 * 1000, "new": 3 * 10_000}


def test_by_model_and_day_and_a_model_without_a_price(db):
    request(db, NOON, 100)
    request(db, NOON + DAY, 200, model="unheard-of", session="s2")
    weigh(db)
    bill = whole_bill(db, EVERYTHING)
    assert (bill.input, bill.cost, bill.unpriced_models) == (300, 1000, ["unheard-of"])
    assert [(group.key, group.cost) for group in bill_by(db, EVERYTHING, "model")] == [
        ("m", 1000),
        ("unheard-of", None),
    ]
    assert [group.input for group in bill_by(db, EVERYTHING, "day")] == [200, 100]
    assert whole_bill(db, Scope(since=NOON + 1)).cost is None


def test_only_what_changed_is_weighed_again(db, home):
    request(db, 1, 100)
    request(db, 1, 100, session="s2")
    assert (weigh(db), weigh(db)) == (2, 0)
    add_call(db, "a", time=2)
    assert weigh(db) == 1
    (home / "config.yaml").write_text("prices:\n  m: {input: 1000000, output: 1}\n")
    assert parts(db) == {"fixed start": 200}


def saved(db, words):
    weigh(db)
    return sum(lever.saved_usd for lever in levers(db, EVERYTHING) if words in lever.title)


@pytest.mark.parametrize(("later_requests", "net"), [(2, 0), (30, 30 * 116_000 - 692_000)])
def test_compacting_earlier_is_net_of_the_summary(db, later_requests, net):
    """It reads 150,000 and three times 34,000 from the cache, writes 4,000, and reads 24,000 afresh."""
    request(db, 0, 10_000)
    request(db, 1, 150_000, 10_000)
    for time in range(later_requests):
        request(db, 2 + time, 150_000, 150_000)
    assert saved(db, "Compact") == pytest.approx(net)


@pytest.mark.parametrize(("pause", "net"), [(60, 0), (7200, 140_000 * 10 - 692_000)])
def test_resuming_counts_only_after_a_break(db, pause, net):
    request(db, 0, 10_000)
    request(db, 1, 150_000, 10_000)
    request(db, 1 + pause, 150_000)
    assert saved(db, "resume") == pytest.approx(net)


def test_a_longer_cache_is_net_of_its_dearer_writes(db):
    for time in (0, 600, 1200):
        write_turn(db, Turn(Place("claude-code", "s1"), str(time), time, "m", Usage(cache_write=9000)), False)
    assert saved(db, "hour") == pytest.approx(2 * 9000 * (12 - 1) - 9000 * (20 - 12))


def test_what_no_session_used_is_named_with_its_cost(db):
    for session, used in (("s1", False), ("s2", True)):
        request(db, 1, 5000, session=session)
        request(db, 2, 5000, 5000, session=session)
        write_loaded(db, session, Loaded(MCP_SERVER, "idle", 300))
        write_loaded(db, session, Loaded(SKILL, "deploy", 100, used))
    weigh(db)
    (lever,) = levers(db, EVERYTHING)
    assert (lever.saved_usd, lever.how.endswith("idle")) == (pytest.approx(2 * 300 * 11), True)


SIZE = st.integers(0, 300_000) | st.integers(0, 300)
STEP = st.tuples(st.sampled_from(["call", "request", "request", "sum", "compaction"]), st.tuples(*[SIZE] * 6))


@given(st.lists(st.tuples(STEP, st.sampled_from(["", "", "helper"]), st.sampled_from("mmx")), max_size=25))
def test_whatever_is_reported_parts_add_up_and_none_exceeds_its_whole(db, steps):
    db.executescript("DELETE FROM calls; DELETE FROM turns; DELETE FROM compactions; DELETE FROM weights")
    db.execute("DELETE FROM bills")
    total = 0
    for order, ((kind, (uncached, read, write, output, *sizes)), subagent, model) in enumerate(steps):
        time = order * 400
        if kind == "call":
            add_call(db, f"c{order}", time=time, tokens=uncached, subagent=subagent)
        elif kind == "compaction":
            add_compaction(db, time, subagent=subagent)
        else:
            place, usage = Place("claude-code", "s1", subagent), Usage(uncached, read, write, output)
            write_turn(db, Turn(place, str(order), time, model, usage, Sizes(*sizes), 1 + (kind == "sum")), False)
            total += (10 * uncached + read + 12 * write + 50 * output) * (model == "m")
    weigh(db)
    bill = whole_bill(db, EVERYTHING)
    costs = {part.name: part.cost for part in bill.parts}
    read, cost = db.execute("SELECT total(carried), total(cost) FROM weights").fetchone()
    assert (bill.cost or 0) == pytest.approx(total) == sum(costs.values())
    assert min(costs.values(), default=0) >= 0
    assert read <= (bill.input or 0) + len(steps)  # each is rounded
    assert cost <= costs.get("tool results", 0) + costs.get("sub-agents", 0) + 1e-3
    assert all(lever.saved_usd <= total for lever in levers(db, EVERYTHING))
