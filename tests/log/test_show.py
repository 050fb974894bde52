import json
import re

import pytest

import termprune
from termprune.log.calls import Call
from termprune.log.show import PAGE_CHARS, show
from termprune.pipeline import service
from tests.stored import CAUSE, complaint, failing_run, joined, passing, query


@pytest.fixture
def call_id():
    return termprune.prune(failing_run(), "pytest", 1).id


@pytest.mark.parametrize(
    ("asked", "numbers"), [("101", [101]), ("100-102", [100, 101, 102]), ("201-", [201, 202]), ("202-999", [202])]
)
def test_a_range_gives_the_original_lines(call_id, termprune_cli, asked, numbers):
    lines = failing_run().split("\n")
    assert termprune_cli("show", call_id.upper(), asked).stdout == joined(f"{n}| {lines[n - 1]}" for n in numbers)


def test_following_each_pages_hint_gives_every_line_once():
    lines = passing(1000)
    call_id = termprune.prune(joined(lines), "pytest", 0).id
    fetched, hint = [], (1, 1000)
    while hint:
        page = show(call_id, *hint)
        assert len(page.text) < 8192
        fetched += re.findall(r"(?m)^\d+\| (.*)$", page.text)
        more = re.search(rf"\[more: termprune show {call_id} (\d+)-(\d+)]", page.text)
        hint = more and (int(more[1]), int(more[2]))
    assert fetched == lines


def test_lines_are_right_across_the_chunks_of_a_large_output():
    lines = [f"{n} {'x' * 500}" for n in range(1, 12_001)]
    call_id = termprune.prune(joined(lines), "./job", 1).id
    starts = [first for (first,) in query("SELECT first_line FROM outputs WHERE first_line BETWEEN 2 AND 12000")]
    assert len(starts) > 3
    for first in starts:
        assert [line["text"] for line in show(call_id, first - 1, first).lines] == lines[first - 2 : first]
    assert [line["number"] for line in show(call_id, grep="^(7|11999) ").lines] == [7, 11999]


def test_a_line_longer_than_a_page_is_read_by_column():
    line = " ".join(map(str, range(5000)))
    call_id = termprune.prune(f"first\n{line}\nlast\n", "./job", 1).id
    pieces, column = [], 1
    while column:
        page = show(call_id, 2, 2, column=column)
        pieces.append(page.lines[0]["text"].strip("…"))
        column = int(found[1]) if (found := re.search(r"--column (\d+)", page.text)) else 0
    assert "".join(pieces) == line and len(pieces) == len(line) // PAGE_CHARS + 1
    around = show(call_id, grep=" 3000 ").text
    assert " 3000 " in around and len(around) < 1000


def test_grep_searches_the_range_and_says_when_nothing_matches(call_id):
    assert show(call_id, grep="(?i)LEDGER").text == f"101| {CAUSE}\n"
    assert show(call_id, 1, 100, "ledger").text == "[no line of 1-100 matches]\n"
    assert "with the same --grep" in show(call_id, grep="e").text


def test_a_masked_line_is_flagged(termprune_cli):
    call_id = termprune.prune("one\nDB_PASSWORD=opensesame\n", "env", 0).id
    page = json.loads(termprune_cli("show", call_id, "--json").stdout)
    assert [line["masked"] for line in page["lines"]] == [False, True]
    assert page["text"].endswith("2| DB_PASSWORD=[masked]\n[[masked] stands for a secret, in line 2]\n")


def test_markup_stays_text_and_escapes_do_not_reach_the_terminal():
    call_id = termprune.prune("[bold]a[/] [/x]\x1b]52;c;aGk=\x07\x1b[2J\x1bc\x1b]0;open title\n", "./job", 0).id
    assert show(call_id).text.startswith("1| [bold]a[/] [/x]") and "\x1b" not in show(call_id).text


def test_an_empty_output_says_so():
    assert show(termprune.prune("", "true", 0).id).text == "[the output was empty]\n"


def test_a_fetch_is_counted_once_when_a_hook_sees_it_too(call_id):
    page = show(call_id, 10, 20)
    service.handle(Call("hook", command=f"termprune show {call_id} 10-20", exit_code=0), page.text)
    assert query("SELECT call_id, first, last FROM fetches WHERE tokens > 0") == [(call_id, 10, 20)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["203"], "line 203 is past the end"),
        (["0-4"], "lines count from 1"),
        (["9-4"], "FROM comes before TO"),
        (["FROM-TO"], "give line numbers, such as 40-60"),
        (["9" * 30], "is no range"),
        (["--grep", "(open"], "bad pattern"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(call_id, termprune_cli, arguments, cause):
    assert cause in complaint(termprune_cli("show", call_id, *arguments))


def test_an_unknown_id_is_named_and_creates_no_log(home, termprune_cli):
    assert "no call has the id 'zzzz'" in complaint(termprune_cli("show", "zzzz"))
    assert not home.exists()


def test_another_tools_call_has_nothing_to_show():
    service.note_tool(Call("hook", tool="Read", command="a.py"), "text")
    with pytest.raises(termprune.TermpruneError, match="only its size was logged"):
        show(query("SELECT id FROM calls")[0][0])


def compiler_errors(count):
    lines = [f"src/part{n}.ts({n},5): error TS2722: Cannot invoke 'handler{n}'." for n in range(count)]
    lines[7] = "src/cart.ts(3,1): error TS2307: Cannot find module 'tax'."
    return lines


def test_like_pages_through_every_error_of_one_cause(termprune_cli):
    result = termprune.prune(joined(compiler_errors(300)), "tsc", 2)
    assert "[299 like line 1, " in result.text and f"termprune show {result.id} --like LINE" in result.text
    page = termprune_cli("show", result.id, "--like", 1).stdout
    hint = re.search(r"more: termprune (.*)]", page)[1]
    assert "tax" not in page and hint.endswith("-300 --like 1")
    numbers, first = [], 1
    while first:
        page = show(result.id, first, like=250)
        numbers, first = numbers + [line["number"] for line in page.lines], page.next
    assert numbers == [number for number in range(1, 301) if number != 8]
    assert [line["number"] for line in termprune.show(result.id, like=8).lines] == [8]


def test_like_lists_the_routine_lines_that_share_an_odd_value():
    lines = [f"GET /item/{n} status={503 if n % 50 == 7 else 200}" for n in range(500)]
    call_id = termprune.prune(joined(lines), "docker logs web", 0).id
    assert [line["number"] for line in show(call_id, like=8).lines] == list(range(8, 501, 50))


@pytest.mark.parametrize(("like", "cause"), [(0, "count from 1"), (999, "past the end"), (1, "is not an error")])
def test_like_refuses_a_line_without_a_cause(call_id, like, cause):
    with pytest.raises(termprune.TermpruneError, match=cause):
        show(call_id, like=like)
