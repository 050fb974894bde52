import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.content.helpers import assert_accounts_for, compacted, file_diff, printed


def tidied(command, text):
    return "\n".join(printed(compacted(command, text.split("\n"))))


def test_a_path_is_written_once_above_its_hits():
    hits = "src/a.py:1:  x = 1\nsrc/a.py:7:\tx = 2\nsrc/b.py:3:x"
    assert tidied("rg -n x", hits) == "src/a.py:\n1:  x = 1\n7:\tx = 2\nsrc/b.py:3:x"


def test_context_lines_join_their_hit():
    hits = "src/a-b.py-1-else:\nsrc/a-b.py:2:x\n--\nsrc/a-b.py:9:x\n--\nc.py:1:x"
    assert tidied("grep -rn -B1 x", hits) == "src/a-b.py:\n1-else:\n2:x\n--\n9:x\n--\nc.py:1:x"


def test_hits_without_numbers():
    assert tidied("grep -r x", "src/a.py:x = 1\nsrc/a.py:x = 2") == "src/a.py:\nx = 1\nx = 2"


def test_a_group_ends_before_lines_that_are_not_its_own():
    hits = "a.py:1:name\na.py:2:name\na.py:3:name\n14:name"
    assert tidied("grep -rn name .; grep -n name b.py", hits) == "a.py:\n1:name\n2:name\na.py:3:name\n14:name"


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("grep ERROR app.log", "2026-01-02T10:11:12 ERROR a\n2026-01-02T10:11:13 ERROR b"),
        ("grep http urls", "http://a/b\nhttp://a/c"),
        ("grep -c x -r .", "src/a.py:1\nsrc/b.py:0"),
        ("cat expected.txt; rg needle", "a.py:1:one\na.py:2:two"),
        ("mypy | grep error", "a.py:1: error: one\na.py:2: error: two"),
        ("cat change.patch", "\n".join(file_diff("a.py", 2))),
        ("git show HEAD:change.patch", "\n".join(file_diff("a.py", 2))),
        ("ls -l", "a file   with spaces"),
    ],
)
def test_look_alikes_stay_as_they_are(command, text):
    assert tidied(command, text) == text


def test_diff_headers_name_a_file_once():
    lines = file_diff("src/a.py", 2)
    assert printed(compacted("git diff", lines)) == lines[:2] + lines[4:]


def test_changed_lines_that_look_like_headers_stay():
    lines = [*file_diff("a.sql", 1), "--- a/a.sql", "+++ b/a.sql", " name   | 12 ++"]
    assert printed(compacted("git diff", lines))[-3:] == lines[-3:]


@pytest.mark.parametrize(
    ("command", "text", "expected"),
    [
        ("nl -ba a.py", "     9\t    pass  \n    10\t", "9\t    pass  \n10\t"),
        ("ls -l", "-rw-r--r--  1 me  staff    12 Jan  2 10:00 a  b", "-rw-r--r-- 1 me staff 12 Jan 2 10:00 a  b"),
        ("git diff --stat", " a.py      |  2 +-\n 1 file changed", " a.py | 2 +-\n 1 file changed"),
        ("docker ps", "NAME       STATUS\nweb        Up 2 hours", "NAME  STATUS\nweb  Up 2 hours"),
    ],
)
def test_padding_goes(command, text, expected):
    assert tidied(command, text) == expected


def test_blame_names_a_commit_once():
    blame = [f"1a2b3c4d (dev      2026-01-02 10:00:00 +0100  {n})     f({n})" for n in (8, 9)]
    expected = ["1a2b3c4d (dev 2026-01-02 10:00:00 +0100)", "8)     f(8)", "9)     f(9)"]
    assert printed(compacted("git blame a.py", blame)) == expected


LINE = st.text(st.characters(exclude_characters="\n\r"), max_size=30)
PREFIXES = ["", "src/a.py:1:", "src/a.py-2-", "src/a.py:", "b.c:7:", "--", "     3\t", "diff --git ", "--- ", "+++ "]
LINES = st.lists(st.builds(str.__add__, st.sampled_from(PREFIXES), LINE), max_size=25)


@given(st.sampled_from(["cat a.py", "sed -n 1,99p a.py", "./probe", ""]), LINES)
def test_files_and_unknown_output_stay_byte_for_byte(command, lines):
    assert printed(compacted(command, lines)) == lines


SOURCE = st.lists(st.builds(str.__add__, st.text(" \t"), st.text("abc =:(#  ", max_size=30)), max_size=25)
PRINTERS = [
    "cat a.py",
    "grep -A40 'def f' app.py",
    "git show HEAD:a.py",
    "git diff",
    "./probe",
    "head a.py | grep -v x",
]
OTHERS = ["df -h .", "ps aux | grep x", "docker ps", "ls -l", "nl b.py", "git blame b.py", "pip list", "rg -n x"]


@given(st.sampled_from(PRINTERS), st.sampled_from(OTHERS), st.sampled_from([" ; ", " && ", "\n"]), SOURCE)
@example(PRINTERS[1], OTHERS[0], " ; ", ["def f():", "    return   1"])
def test_source_stays_byte_for_byte_beside_any_other_command(printer, other, joint, lines):
    assert printed(compacted(other + joint + printer, lines)) == lines
    assert printed(compacted(printer + joint + other, lines)) == lines


@given(st.sampled_from(["rg -n a", "git diff", "ls -l", "nl a", "git blame a", "git log; grep -r a", "ps"]), LINES)
def test_no_word_is_lost(command, lines):
    draft = compacted(command, lines)
    assert_accounts_for(draft, lines)
    assert set(re.findall(r"\w+", "\n".join(printed(draft)))) == set(re.findall(r"\w+", "\n".join(lines)))


@given(LINES)
def test_hits_can_be_put_back_together(lines):
    heading = ""
    for row in compacted("rg -n a", lines).rows:
        heading = row.above or heading
        assert lines[row.number - 1] in (row.text, heading + row.text, f"{heading[:-1]}-{row.text}")
