import re

from hypothesis import given
from hypothesis import strategies as st

from termprune.engine.repeats import fold
from termprune.engine.result import Draft, Earlier, Omission, Request, Row
from tests.content.helpers import assert_accounts_for, compacted, draft_of, printed, source


def call(lines, command="cat a.py", shown=None, folded=False, id="k3f9"):
    return Earlier(id, lines, set(range(1, len(lines) + 1)) if shown is None else shown, command, folded)


def folded(lines, *earlier, command="sed -n 11,40p a.py", errors=(), draft=None):
    return fold(draft or draft_of(lines), lines, Request(command, earlier=earlier), errors)


def test_a_run_becomes_a_reference_between_its_ends():
    lines = source(30, 10)
    marker = "[same as k3f9 12-39, from `cat a.py`]"
    assert printed(folded(lines, call(source(100)))) == [lines[0], marker, lines[-1]]


def test_an_edit_stays_between_two_references():
    before = source(61)
    after = [*before[:30], "    changed()", *before[31:]]
    assert printed(folded(after, call(before), command="cat a.py")) == [
        before[0],
        "[same as k3f9 2-29, an earlier run of this command]",
        *after[29:32],
        "[same as k3f9 33-60]",
        before[-1],
    ]


def test_only_exact_long_and_shown_runs_fold():
    lines = source(30)
    assert not folded(lines, call([line + " " for line in lines])).omitted
    assert not folded(lines[:5], call(lines)).omitted
    assert not folded(lines, call(lines, shown={1, 30})).omitted
    assert folded(lines, call(["other"]), call(lines)).omitted


def test_a_masked_line_is_never_folded():
    lines = [*source(20), "token = [masked]", *source(20, 20)]
    assert "token = [masked]" in printed(folded(lines, call(lines)))


def test_asking_again_gets_the_whole_text():
    lines = source(60)
    first, again = call(lines, id="aaaa"), call(lines, shown={1, 60}, folded=True, id="bbbb")
    assert not folded(lines, again, first, command="cat a.py").omitted
    assert not folded(lines[10:50], again, first, command="sed -n 11,50p a.py").omitted


def test_an_unchanged_failure_keeps_its_headline():
    lines = ["FAILED test_total", *source(10), "noise", *source(10, 10), "E   assert 1 == 2", "1 failed in 2.0s"]
    rows = [Row(number, text) for number, text in enumerate(lines, 1) if text != "noise"]
    draft = Draft(rows, [Omission(12, 12, "noise", "ranker")], True)
    before = call([*lines[:-1], "1 failed in 3.1s"], "pytest", {row.number for row in rows})
    result = folded(lines, before, command="pytest", errors={1, 23}, draft=draft)
    assert_accounts_for(result, lines)
    assert [row.number for row in result.rows] == [1, 22, 23, 24]


def test_hits_after_a_fold_keep_their_path():
    lines = [f"{name}:{n}:{line}" for name in ("a.py", "b.py") for n, line in enumerate(source(20))]
    result = folded(lines, call(lines[:30]), draft=compacted("rg -n total", lines))
    assert printed(result)[3:5] == ["b.py:", lines[29].removeprefix("b.py:")]


BLOCKS = st.lists(st.sampled_from([source(12), source(9, 5), source(3, 40), [""], ["}"]]), max_size=8).map(
    lambda blocks: [line for block in blocks for line in block]
)


@given(BLOCKS, st.lists(st.tuples(BLOCKS, st.sets(st.integers(1, 60), max_size=4)), max_size=3), st.integers(1, 40))
def test_every_reference_is_to_the_same_lines_as_shown(lines, history, error):
    calls = {
        f"c{n}": call(old, shown=set(range(1, len(old) + 1)) - hidden, id=f"c{n}")
        for n, (old, hidden) in enumerate(history)
    }
    result = folded(lines, *calls.values(), errors={error})
    assert_accounts_for(result, lines)
    for gap in result.omitted:
        name, first, last = re.match(r"same as (\w+) (\d+)-(\d+)", gap.marker).groups()
        assert calls[name].lines[int(first) - 1 : int(last)] == lines[gap.first - 1 : gap.last]
        assert set(range(int(first), int(last) + 1)) <= calls[name].shown
        assert not gap.first <= error <= gap.last
