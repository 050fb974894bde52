import re
import sqlite3
import time
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termprune
from termprune.engine.render import lay_out
from termprune.engine.repeats import fold
from termprune.engine.result import Draft, Earlier, Omission, Request, Row
from termprune.engine.seen import seen_in
from termprune.log import database
from termprune.log.calls import Call
from termprune.log.context import fold_sources, mark_gone
from termprune.pipeline.options import Options
from termprune.pipeline.service import handle_tool
from termprune.rulefiles.load import builtin_rulebook
from tests.content.helpers import assert_accounts_for, draft_of, printed, source
from tests.stored import joined, query

FILE = source(60)


def ran(command, lines, exit_code=0):
    return termprune.prune(joined(lines), command, exit_code, session="s")


def used(tool, lines, options=None, when=0, subagent="", **arguments):
    call = Call("api", session="s", subagent=subagent, time=when)
    return handle_tool(call, tool, {"file_path": "a.py"} | arguments, joined(lines), Options(True, **options or {}))


def numbered(lines, start=1, form="{}\t{}"):
    return [form.format(number, line) for number, line in enumerate(lines, start)]


def body(result):
    return result.text.split("\n")[:-2]


def test_a_run_becomes_a_pointer_between_its_ends():
    first = ran("cat a.py", FILE)
    assert body(ran("sed -n 11,40p a.py", FILE[10:40])) == [
        FILE[10],
        f"[2-29: same as {first.id}, from `cat a.py`]",
        FILE[39],
    ]


@pytest.mark.parametrize("form", ["{}\t{}", "{:6}→{}", "{}: {}", "{1}"])
def test_a_read_folds_against_the_shell_whatever_its_gutter(form):
    ran("nl -ba a.py", numbered(FILE, form="{:6}\t{}"))
    assert len(body(used("read", numbered(FILE, form=form)))) == 3


def test_a_reread_shows_the_edit_and_true_numbers():
    first = used("Read", numbered(FILE))
    edited = numbered([*FILE[:30], "    added()", *FILE[30:]])
    assert body(used("Read", edited[10:], offset=11)) == [
        edited[10],
        f"[2-19: lines 12-29, same as {first.id}, an earlier Read of it]",
        *edited[29:32],
        f"[23-50: lines 33-60, same as {first.id}]",
        edited[-1],
    ]


def test_lines_stay_in_place_for_a_host_that_numbers_them():
    used("Read", FILE)
    edited = [*FILE[10:30], "    added()", *FILE[30:]]
    shown = body(used("Read", edited, {"numbered_from": 11}))
    assert [bool(line) for line in shown] == [True, True, *[False] * 17, True, True, True, True]
    assert shown[19:22] == edited[19:22] and shown[22].startswith("[23-51: lines 33-61, same as")


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("Write", {"content": joined(FILE)}),
        ("Edit", {"old_string": "pass", "new_string": joined(FILE)}),
        ("apply_patch", {"input": joined(["*** Begin Patch", "*** Add File: a.py", *("+" + line for line in FILE)])}),
    ],
)
def test_text_that_the_agent_wrote_folds_in_the_echo_and_later(tool, arguments):
    assert body(used(tool, ["Updated:", *numbered(FILE, 2)], **arguments))[2] == "[3-60: as you wrote it]"
    for command in ("date", "pwd"):
        ran(command, ["x"])
    diff = ["@@ -0,0 +1,60 @@", *("+" + line for line in FILE)]
    assert body(ran("git diff", diff)) == [*diff[:2], "[3-60: as you wrote it in a.py]", diff[-1]]


def test_a_changed_last_line_stays_after_a_long_one():
    lines = [*FILE, "long " * 300]
    used("Read", [*lines, "old()"])
    assert body(used("Read", [*lines, "new()"], {"numbered_from": 1}))[61] == "new()"


def test_a_diffs_signs_and_a_searchs_matches_are_never_folded_away():
    ran("cat a.py", FILE)
    diff = ["@@ -1,59 +1,60 @@", *(("+" if n == 30 else " ") + line for n, line in enumerate(FILE))]
    assert diff[31] in body(ran("git diff -U99", diff))
    for command in ("date", "pwd"):
        ran(command, ["x"])
    hits = [f"{n}{':' if n == 30 else '-'}{line}" for n, line in enumerate(FILE, 1)]
    assert hits[29] in body(ran("grep -n -C40 total_29 a.py", hits))


def test_a_file_is_not_pieced_together_from_a_diff():
    ran("git diff", ["@@ -0,0 +1,60 @@", *("+" + line for line in FILE)])
    assert not ran("cat a.py", FILE).changed


def test_hits_after_a_fold_keep_their_path():
    lines = [f"{name}:{n}:{line}" for name in ("a.py", "b.py") for n, line in enumerate(source(20))]
    ran("rg -n total", lines[:30])
    assert body(ran("rg -n total .", lines))[3:5] == ["b.py:", lines[20].removeprefix("b.py:")]


def test_a_secret_is_never_folded_nor_its_checksum_kept():
    lines = [*source(20), 'password = "hunter2-Xk81mQ"', *source(20, 20)]
    ran("cat a.py", lines)
    assert lines[20] in body(ran("cat a.py", lines))


def test_asking_again_gets_the_whole_text():
    ran("cat a.py", FILE)
    assert ran("cat a.py", FILE).changed
    assert not used("Read", FILE[10:50]).changed


def test_the_whole_context_counts_but_not_another_agents():
    used("Read", FILE)
    for number in range(40):
        ran(f"echo {number}", [str(number)])
    assert not used("Read", FILE, subagent="helper").changed
    assert used("Read", FILE).changed


@pytest.mark.parametrize("held", [{"held_calls": 1}, {"held_tokens": 500}, {"held_idle_seconds": 3600}])
def test_nothing_points_to_what_the_host_may_have_dropped(held):
    used("Read", FILE, when=time.time() - 4000)
    ran("date", ["now"])
    assert not used("Read", FILE, held).changed


def test_a_result_that_the_host_cut_was_not_seen():
    used("Read", FILE, {"host_text": joined(FILE[:10]), "log_only": True})
    assert not used("Read", FILE).changed


def test_a_compaction_counts_even_if_the_log_was_locked(monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    ran("cat a.py", FILE)
    with closing(sqlite3.connect(database.log_path(), isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        termprune.note_compaction("s")
    assert query("SELECT * FROM compactions") == []
    assert not ran("cat a.py", FILE).changed
    assert ran("cat a.py", FILE).changed


def test_a_compaction_that_is_reported_twice_is_logged_once():
    for _ in range(2):
        ran("cat a.py", FILE)
        termprune.note_compaction("s")
        termprune.note_compaction("s")
    assert len(query("SELECT * FROM compactions")) == 2


def test_the_log_knows_what_folds_point_to_and_what_is_gone():
    first, second = ran("cat a.py", FILE), ran("head -30 a.py", FILE[:30])
    with closing(database.connect()) as db:
        assert fold_sources(db, "s") == {second.id: {first.id}}
        mark_gone(db, [first.id])
    assert not ran("tail -30 a.py", FILE[30:]).changed


LINES = st.lists(st.sampled_from([*source(12), "", "long " * 300, "longer " * 300]), max_size=30)


@given(LINES, LINES, LINES)
def test_in_place_every_line_keeps_its_number_or_was_seen(start, kept, end):
    lines, before = start + kept + end, earlier("k3f9", kept)
    draft = fold(draft_of(lines), Request(earlier=[before], numbered_from=7))
    assert_accounts_for(draft, lines)
    assert all(at == line.number for at, line in enumerate(lay_out(draft), 1) if line.kind == "kept")
    assert all(line in kept for gap in draft.omitted for line in lines[gap.first - 1 : gap.last])


def earlier(name, lines, draft=None):
    return Earlier(name, "shell", "make", seen_in(joined(lines), draft, "shell", builtin_rulebook(), False))


def test_an_unchanged_failure_keeps_its_headline():
    lines = ["FAILED test_total", *source(10), "noise", *source(10, 10), "E   assert 1 == 2", "1 failed in 2.0s"]
    rows = [Row(number, text) for number, text in enumerate(lines, 1) if text != "noise"]
    draft = Draft(rows, [Omission(12, 12, "noise", "ranker")], True)
    result = fold(draft, Request(earlier=[earlier("k3f9", lines, draft)]), errors={1, 23})
    assert_accounts_for(result, lines)
    assert [row.number for row in result.rows] == [1, 2, 22, 23, 24]


BLOCKS = st.lists(st.sampled_from([source(12), source(9, 5), source(3, 40), [""], ["}"]]), max_size=8).map(
    lambda blocks: [line for block in blocks for line in block]
)
FORMS = st.sampled_from(["{1}", "{}\t{}", "a.py-{}-{}"])


@given(BLOCKS, FORMS, st.lists(st.tuples(BLOCKS, FORMS, st.integers(1, 9)), max_size=3), st.integers(1, 40))
def test_every_fold_hides_lines_that_its_source_showed_in_a_row(texts, form, history, error):
    lines = numbered(texts, form=form)
    calls = [earlier(str(n), numbered(old, start, old_form)) for n, (old, old_form, start) in enumerate(history)]
    result = fold(draft_of(lines), Request(earlier=calls), {error})
    assert_accounts_for(result, lines)
    for gap in result.omitted:
        assert "\n".join(texts[gap.first - 2 : gap.last + 1]) in "\n".join(history[int(gap.source)][0])
        assert not gap.first <= error <= gap.last and re.match(f"same as {gap.source}", gap.marker)
    assert printed(result)[-1:] == lines[-1:]
