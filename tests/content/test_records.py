import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termprune
from tests.content.helpers import assert_accounts_for, compacted, printed

ISSUES = [{"id": n, "title": f"Fix rounding {n}", "state": "open", "milestone": None} for n in range(30)]


def indented(value):
    return json.dumps(value, indent=2).split("\n")


def test_a_list_of_objects_gives_its_keys_once():
    issues = [*ISSUES[:-1], ISSUES[-1] | {"draft": True}]
    shown = printed(compacted("gh api issues", indented({"total": 30, "items": issues})))
    assert shown[:4] == [
        "{",
        '"total": 30,',
        '"items": [/* each object is given as its values for "id","title"; '
        'each object also has "state": "open","milestone": null */',
        '{0,"Fix rounding 0"},',
    ]
    assert shown[-3:] == ['{29,"Fix rounding 29","draft": true}', "]", "}"]


def test_an_mcp_result_on_one_line_stays_on_one_and_can_be_fetched():
    result = termprune.prune(json.dumps(ISSUES), tool="mcp__tracker__issues", session="s")
    view, footer = result.text.splitlines()
    assert (
        view.endswith('{29,"Fix rounding 29"}]') and footer == f"[JSON compacted: termprune show {result.id} FROM-TO]"
    )
    assert termprune.show(result.id).text == f"1| {json.dumps(ISSUES)}\n"


def test_the_same_long_line_again_is_a_pointer():
    page = "Some plain words go here. " * 100
    first = termprune.prune(page, tool="WebFetch", session="s")
    assert termprune.prune(page, tool="WebFetch", session="s").text.startswith(f"[1: same as {first.id}]\n")


@pytest.mark.parametrize("command", ["cat issues.json", "git show HEAD:issues.json", "gh api x; head y.json", ""])
def test_a_json_file_stays_as_it_is(command):
    assert printed(compacted(command, indented(ISSUES))) == indented(ISSUES)


@pytest.mark.parametrize("damage", [('"id": 3,', '"id": 3, "id": 4,'), ('"id": 3,', '"id": 3'), ('3"', '\\ud83d"')])
def test_json_that_could_not_be_written_back_stays(damage):
    lines = "\n".join(indented(ISSUES)).replace(*damage).split("\n")
    assert printed(compacted("gh api issues", lines)) == lines


def test_numbers_keep_their_spelling():
    lines = [line.replace('"id": 3,', '"id": 1.10e400,') for line in indented(ISSUES)]
    assert '{1.10e400,"Fix rounding 3"},' in printed(compacted("jq . a.json", lines))


VALUES = st.recursive(
    st.none() | st.integers() | st.text('ab é\n"', max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["k", "ke", "key"]), inner),
)
RECORDS = st.lists(st.dictionaries(st.sampled_from(["id", "name", "tags"]), VALUES), min_size=8, max_size=20)


@given(RECORDS, st.none() | st.integers(20, 200))
def test_every_line_is_accounted_for_and_no_word_is_lost(records, budget):
    lines = json.dumps({"first": ISSUES[:5], "more": records}, indent=2, ensure_ascii=False).split("\n")
    draft = compacted("./export", lines, budget)
    assert_accounts_for(draft, lines)
    if budget is None:
        assert set(re.findall(r"\w+", "\n".join(lines))) <= set(re.findall(r"\w+", "\n".join(printed(draft))))
