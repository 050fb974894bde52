from contextlib import closing

import pytest

from profiler.bill.weighing import weigh
from profiler.suggestions import preview, suggest
from termprune.log.bills import whole_bill
from termprune.log.database import connect
from termprune.log.scope import Scope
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
