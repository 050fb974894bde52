import random
from contextlib import closing

import pytest

from profiler.health import intervals
from profiler.health.trial import trial
from termprune.home import in_home, write_private
from termprune.log.database import connect
from termprune.log.holdout import is_held_out
from termprune.log.outcomes import record_outcome


def test_welchs_interval_on_students_sleep_data():
    first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
    assert intervals.of_means(first, second) == pytest.approx((-3.3655, 0.2055), abs=0.001)


@pytest.mark.parametrize(
    ("interval", "draw"),
    [
        (intervals.of_means, lambda source: source.lognormvariate(9, 1)),
        (intervals.of_shares, lambda source: source.random() < 0.85),
    ],
)
def test_like_groups_seldom_seem_to_differ(interval, draw):
    source = random.Random(1)
    bounds = [interval(*([draw(source) for _ in range(15)] for _ in range(2))) for _ in range(1000)]
    assert sum(low > 0 or high < 0 for low, high in bounds) <= 60


def test_the_share_that_is_held_out():
    write_private(in_home("config.yaml"), "holdout: 0.2")
    with closing(connect()) as db:
        assert 120 < sum(is_held_out(db, str(session)) for session in range(1000)) < 280  # six standard deviations


def test_fewer_tokens_do_not_hide_fewer_successes():
    with closing(connect()) as db:
        for session in map(str, range(40)):
            held_out = int(session) % 2
            db.execute("INSERT INTO holdout VALUES (?, ?)", (session, held_out))
            record_outcome(db, session, "success" if held_out or int(session) < 10 else "failure")
            for second in (0, 60, 9000):
                call = f"{session}-{second}", second, session, 1000 + 2000 * held_out + int(session)
                db.execute(
                    "INSERT INTO calls (source, id, time, session, tokens_shown) VALUES ('hook', ?, ?, ?, ?)", call
                )
        found = trial(db)
    rows = {row.measure: row for row in found.comparisons}
    assert {measure: row.verdict for measure, row in rows.items()} == {
        "tokens": "lower when pruned",
        "bill": "too few to tell",
        "model input": "too few to tell",
        "calls": "no clear difference",
        "peak context": "too few to tell",
        "minutes": "no clear difference",
        "success": "lower when pruned",
    }
    assert rows["tokens"].low < rows["tokens"].difference == -6003 < rows["tokens"].high
    assert (rows["minutes"].pruned, rows["success"].pruned, rows["success"].held_out) == (11, 0.25, 1)
