from contextlib import closing

import pytest

from profiler.bill.weighing import weigh
from profiler.suggestions import preview, suggest
from termprune.log.bills import whole_bill
from termprune.log.database import connect
from termprune.log.savings import net_saving, rule_savings, total_saved
from termprune.log.scope import Scope
from termprune.log.shrunk import Shrunk, write_short_forms
from termprune.log.totals import totals
from tests.usage.fixed_log import NOON, PRICES, add_call, add_turn

SOURCE = "".join(f"def part_{n}(cart):\n" + "    total = total + 1\n" * 40 for n in range(10))


@pytest.fixture
def db(home):
    home.mkdir()
    (home / "config.yaml").write_text(PRICES)
    with closing(connect()) as connection:
        yield connection


def ageing_after(db, agent, turns, cleared_every=1000):
    """Each request reads one more file of 3,000 tokens."""
    for turn in range(turns):
        time, held = NOON + 10 * turn, turn % cleared_every
        add_turn(db, time, read=2000 + 3000 * held, write=3000, output=50, agent=agent)
        add_call(db, f"c{turn}", SOURCE, tokens=3000, time=time + 1, agent=agent, command=f"cat part_{turn}.py")
    weigh(db)
    return next((each for each in suggest(db) if each.id == "ageing"), None)


def test_a_long_session_saves_a_part_of_its_bill_and_has_a_preview(db):
    suggestion = ageing_after(db, "opencode", 60)

    assert 0.05 < suggestion.saved_usd / whole_bill(db, Scope()).cost < 0.75
    assert 0 < suggestion.calls < 60
    _, comparison = preview(db, suggestion, suggestion.call_ids[0])
    assert comparison.after.tokens < comparison.tokens_before / 4
    assert "def part_9" in comparison.after.text and not comparison.is_kept(2)


@pytest.mark.parametrize(
    "session", [("claude-code", 60), ("opencode", 9), ("opencode", 60, 8)], ids=["host", "short", "cleared"]
)
def test_it_is_not_suggested_where_it_could_not_save(db, session):
    assert ageing_after(db, *session) is None


def test_what_shrinking_saved_is_the_difference_between_the_two_bills(db):
    for session, removed in (("whole", 0), ("shrunk", 9000)):
        add_turn(db, NOON, write=2000, session=session)
        add_call(db, session, tokens=9975, time=NOON + 1, session=session)
        add_turn(db, NOON + 10, read=2000, write=10_000, session=session)
        add_turn(db, NOON + 20, read=12_000, write=5000, session=session)
        kept = 2000 if removed else 17_000
        add_turn(db, NOON + 30, read=kept, write=17_000 - removed - kept, session=session)
        for turn in range(4, 30):
            add_turn(db, NOON + 10 * turn, read=17_000 - removed, session=session)
    weigh(db)
    write_short_forms(db, "shrunk", NOON + 25, [Shrunk("result", "shrunk", 9000, "[short]")] * 2)
    db.execute("DELETE FROM shrunk")  # short forms expire, and the saving must not
    weigh(db)

    whole, shrunk = (whole_bill(db, Scope(session=session)).cost for session in ("whole", "shrunk"))
    sums = totals(db, Scope())
    assert sums.saved == total_saved(db) == net_saving(db, []).net == 9000
    assert sums.saved_usd == pytest.approx(whole - shrunk)
    assert sums.saved_usd == net_saving(db, []).net_usd == rule_savings(db)["ageing"].dollars
