from contextlib import closing
from types import SimpleNamespace

from profiler.usage.comparison import Comparison, compare_call
from termprune.engine.render import render
from termprune.engine.result import Draft, Omission, Result, Row
from termprune.log.calls import Call
from termprune.log.database import connect
from termprune.pipeline.service import handle
from tests.api.test_replay import ERRORS
from tests.stored import save


def compared(lines, rows, omitted, numbered):
    draft = Draft(rows, omitted, numbered)
    return Comparison(lines, Result("id", render(draft, len(lines), 0, "id", False), draft), {})


def test_rows_of_a_numbered_view_lead_to_their_lines_and_back():
    lines = ["a", "b", "b", "b", "[c]", "d"]
    gaps = [Omission(3, 4, "same", "r", "2 more"), Omission(6, 6, "noise", "r")]
    comparison = compared(lines, [Row(1, "a"), Row(2, "b"), Row(5, "[c]")], gaps, numbered=True)

    assert list(comparison.origins) == [1, 2, 3, 5, 5]
    assert [comparison.row_of(number) for number in range(1, 7)] == [0, 1, 2, 2, 3, 3]
    assert [comparison.is_remark(row) for row in range(5)] == [False, False, True, False, True]
    assert comparison.first_change() == 3


def test_content_is_mapped_though_it_shows_no_numbers():
    lines = ["a.py:1:x", "a.py:2:y", "b.py:1:[z]"]
    rows = [Row(1, "1:x", above="a.py"), Row(2, "2:y"), Row(3, "[z]", above="b.py")]
    comparison = compared(lines, rows, [], numbered=False)

    assert list(comparison.origins) == [1, 1, 2, 3, 3]
    assert comparison.pruned_lines[comparison.row_of(3)] == "[z]"
    assert not comparison.is_remark(4)


def test_a_preview_keeps_to_the_configured_budget(home):
    logged = handle(Call("hook", command="make", exit_code=2), ERRORS)
    with closing(connect()) as db:
        call = SimpleNamespace(id=logged.id)
        roomy = compare_call(db, call, "")[0]
        save(home / "config.yaml", "budgets: {build: 120}")
        assert compare_call(db, call, "")[0].after.tokens < roomy.after.tokens
