"""Only what is known to be noise is omitted, and every line has a reason that a person can read."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termprune
from termprune.engine.prune import causes_of, explain, prune_text
from termprune.engine.ranking.reasons import PHRASES, Reason
from termprune.engine.result import Request
from termprune.engine.tokens import estimate
from termprune.rulefiles.load import load_rulebook
from tests.stored import joined, passing


def sentences(count, seed=0):
    """Lines that have nothing in common."""
    chance = random.Random(seed)

    def word():
        return "".join(chance.choice("bcdfgklmnprst") + chance.choice("aeiou") for _ in range(3))

    return [" ".join(word() for _ in range(chance.randrange(3, 8))) for _ in range(count)]


def view(lines, command="make", exit_code=2, **options):
    return prune_text(joined(lines), Request(command, exit_code, **options), load_rulebook(explicit=True))


def causes(lines, command="make"):
    return causes_of(joined(lines), Request(command, 1), load_rulebook(explicit=True))


def report(name, message, line=12):
    return [
        f"____________ {name} ____________",
        "",
        "    def test():",
        ">       run()",
        f"E       {message}",
        "",
        f"shop/cart.py:{line}: Error",
    ]


def test_every_reason_has_words():
    assert set(PHRASES) == set(Reason)


def test_explain_says_why_each_line_was_kept_or_omitted():
    lines = [f"copied file {n} of 412" for n in range(412)] + ["error: disk full", "    while writing out.tar"]
    why = explain(joined(lines), Request("make", 2), load_rulebook(explicit=True))
    assert why[200] == "Omitted. Routine: 1 of 412 like it."
    assert why[413].startswith("Kept. Says what or where, for the error at line 413. core/error-label")
    assert why[414] == "Kept. In the block of line 413."


def test_a_short_failure_loses_only_what_a_rule_names():
    rest = [*(f"resolved dep{n} 1.{n}" for n in range(20)), "the same", "the same", "error: no solution"]
    result = view([*passing(200), *rest], "pytest -v", 1)
    assert [line["text"] for line in result.lines] == rest


@given(st.integers(1, 300), st.integers(300, 3000), st.integers(0, 9))
def test_unique_lines_stay_until_the_budget_is_full_and_come_before_routine_ones(count, budget, seed):
    unique, routine = sentences(count, seed), [f"compiled unit {n} of the batch" for n in range(900)]
    result = view([*routine, *unique, "error: it broke"], budget=budget)
    if any(line not in result.text for line in unique):
        assert result.tokens > budget * 0.7 and "compiled unit" not in result.text


@given(
    st.lists(
        st.sampled_from(["error: no {}", "  at f (node_modules/a.js:{}:1)", "x", "", "warning: {}", "tick {}"]),
        min_size=200,
    )
)
def test_a_marker_never_costs_more_than_its_lines(forms):
    lines = [form.format(n) for n, form in enumerate(forms)] + passing(200)
    for marker, first, last in re.findall(r"(?m)^(\[(\d+)(?:-(\d+))?: .*)$", view(lines, budget=300).text):
        numbers = range(int(first), int(last or first) + 1)
        assert estimate(marker) <= estimate(joined(f"{n}| {lines[n - 1]}" for n in numbers))


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        ("shop pod-{n} 1/1 Running 0 4d", "shop pod-x7 1/1 CrashLoopBackOff 0 4d"),
        ("shop pod-{n} 1/1 Running 0 4d", "shop pod-x7 0/1 Running 0 4d"),
        ("GET /item/{n} 200 {small}ms", "GET /item/7 500 25ms"),
        ("GET /item/{n} 200 {small}ms", "GET /item/7 200 900ms"),
        ("part {n} copied {small}0 rows", "part 7 copied 0 rows"),
        ('{{"id":{n},"state":"done"}}', '{"id":7,"state":"stuck"}'),
        ("epoch {n} loss 0.{small}", "epoch 7 loss inf"),
    ],
)
@pytest.mark.parametrize("place", [3, 200])
def test_the_odd_one_out_is_shown(usual, odd, place):
    lines = [usual.format(n=n, small=20 + n * 7 % 19) for n in range(1500)]
    lines[place] = odd
    result = view(lines, "docker logs app", 0)
    assert f"{place + 1}| {odd}\n" in result.text and len(result.lines) < 8


def test_lines_with_different_statuses_are_never_counted_as_alike():
    text = view([f"GET /item/{n} {(200, 200, 302)[n % 3]}" for n in range(1500)], "docker logs app", 0).text
    assert " 200\n" in text and " 302\n" in text and "like line" not in text
    failed = [f"ERROR upstream sent status {502 if n == 70 else 418} for order {n}" for n in range(200)]
    assert [cause.count for cause in causes(failed)] == [199, 1]


def test_the_label_that_a_loop_echoes_stays_above_an_error():
    lines = []
    for n in range(200):
        lines += [f"--- package{n}", *(f"built unit{each}.c" for each in range(20))]
        lines += ["unit19.c:3:1: error: expected ';'"] * (n == 17)
    text = view(lines).text
    assert "| --- package17\n" in text and "--- package18" not in text


def test_each_cause_has_its_count_its_message_and_its_top_files():
    lines = [f"src/{'ab'[n % 3 == 0]}.ts({n},5): error TS2722: Cannot invoke 'f{n}'." for n in range(90)]
    lines += [f"src/c.ts({n},1): error TS2322: Type 'null' is not a 'T{n}'." for n in range(10)]
    text = view(lines, "tsc", 2).text
    assert "[90 like line 1, in 2 files: a.ts 60, b.ts 30]" in text and "[10 like line 91]" in text
    assert "; 100 errors of 2 causes; " in text and text.count("error TS") == 2


def test_a_causes_identities_ignore_shifted_line_numbers():
    before, after = ([f"src/a.c:{n + shift}:1: error: 'v{n}' undeclared" for n in range(3)] for shift in (1, 40))
    (old,), (new,) = causes(before), causes(after)
    assert old.files == {"src/a.c": 3} and old.numbers == [1, 2, 3]
    assert [each.identity for each in old.findings] == [each.identity for each in new.findings]


def test_summary_lines_are_no_causes_even_when_cut_off():
    names = [f"test_case_{n}" for n in range(60)]
    lines = [line for name in names for line in report(name, "AttributeError: module 'web' has no attribute 'v'")]
    lines += ["=== short test summary info ==="]
    lines += [
        f"FAILED tests/test_a.py::{name} - {'AttributeError: module'[: 9 + n % 12]}..." for n, name in enumerate(names)
    ]
    text = view(lines, "pytest", 1).text
    assert "has no attribute 'v'" in text and "; 60 errors of 1 cause; " in text and text.count("| FAILED") == 1


def test_a_message_that_says_nothing_does_not_make_two_failures_one():
    lines = [*report("test_tax[a]", "AssertionError"), *report("test_tax[b]", "AssertionError")]
    assert [cause.count for cause in causes([*lines, *report("test_fee", "AssertionError")], "pytest")] == [2, 1]


def test_the_innermost_frame_is_shown_even_in_a_library():
    frames = [f'  File "/venv/site-packages/orm/m{n}.py", line {n}, in run\n    step{n}()' for n in range(1, 30)]
    text = view(["Traceback (most recent call last):", *frames, "ValueError: bad"], "python app.py", 1).text
    assert "orm/m29.py" in text and "step29()" in text and "orm/m15.py" not in text


def test_errors_that_passing_tests_log_do_not_crowd_out_a_failures_detail():
    logged = [f"ERROR {line}" for line in sentences(300)]
    text = view([*logged[:150], *report("test_tax", "assert 3 == 4"), "=== log ===", *logged[150:]], "pytest", 1).text
    assert ">       run()" in text and "assert 3 == 4" in text


def test_errors_may_overrun_a_default_budget_but_never_a_chosen_one():
    errors = [f"error: {line}" for line in sentences(400)]
    assert 1500 < view(errors).tokens < 2400
    assert view(errors, budget=1000).tokens <= 1000
    assert view([*sentences(400), "error: it broke"]).tokens < 1200


def test_a_large_compound_output_keeps_its_content_and_counts_failures_of_one_cause():
    hits = [f"{n}:import {name}" for n, name in enumerate(sentences(5))]
    reports = [line for n in range(400) for line in report(f"test_case_{n}", "KeyError: 'pear'")]
    result = termprune.prune(joined([*hits, *reports]), "grep -n import app.py; pytest", 1)
    assert result.text.startswith(joined(hits)) and "lines of failures like one above]" in result.text
    assert result.text.count("KeyError") == 1


def test_a_message_that_follows_its_place_and_source_keeps_both():
    def diagnostic(file, source, message):
        return [f"{file}:4:10:", "", f"    4 | {source}", "      |    1", message]

    lines = [line for n in range(40) for line in diagnostic(f"m{n}.f90", "real :: x", "Warning: Unused variable")]
    text = view([*lines, *diagnostic("main.f90", "call s3(n)", "Error: Type mismatch")]).text
    assert "main.f90:4:10:" in text and "call s3(n)" in text and "[40 like line 1]" in text


def test_the_last_line_survives_more_causes_than_fit():
    text = view([*(f"error: {line}" for line in sentences(400)), "Rated at 9.13/10"]).text
    assert "401| Rated at 9.13/10" in text


@pytest.mark.parametrize(
    ("alphabet", "space"), [("абвгдежзиклмнопрстуф", " "), ("日月火水木金土山川田人口手足目耳", "")]
)
def test_sentences_in_another_script_are_not_routine(alphabet, space):
    chance = random.Random(0)
    unique = [space.join("".join(chance.sample(alphabet, 4)) for _ in range(3)) + str(n) for n in range(20)]
    text = view([*(f"step {n} done" for n in range(900)), *unique, *(f"step {n} done" for n in range(900))]).text
    assert [line for line in unique if line not in text] == []


def rust_panic(name, place, message):
    return [f"---- {name} stdout ----", "", f"thread '{name}' panicked at {place}:", *message, ""]


def jest_failure(title, received, line):
    matcher, values = "    expect(received).toBe(expected)", ["    Expected: 200", f"    Received: {received}"]
    return [f"  ● {title}", "", matcher, "", *values, "", f"      at run (test/api.test.js:{line}:20)", ""]


@pytest.mark.parametrize(
    ("command", "usual", "odd", "needed"),
    [
        ("pytest", lambda n: report(f"test_{n}", f"KeyError: '{n % 6}'"), report("test_x", "KeyError: 'vat'"), "'vat'"),
        ("pytest", lambda n: report(f"test_{n}", "OSError: no"), report("test_x", "OSError: no", 77), "cart.py:77"),
        ("jest", lambda n: jest_failure(f"case {n}", 401, n), jest_failure("rounds", 0.12, 99), "Received: 0.12"),
        (
            "tsc",
            lambda n: [f"a.ts({n},5): error TS2304: Cannot find name '{('it', 'test', 'expect')[n % 3]}'."],
            ["pay.ts(9,5): error TS2304: Cannot find name 'ammount'."],
            "ammount",
        ),
        (
            "cargo test",
            lambda n: rust_panic(f"t::c{n}", f"src/lib.rs:{n}:5", ["attempt to divide by zero"]),
            rust_panic("t::x", "src/lib.rs:99:5", ["capacity overflow"]),
            "capacity overflow",
        ),
    ],
)
def test_the_failure_that_departs_from_many_is_shown(command, usual, odd, needed):
    lines = [line for n in range(60) for line in (odd if n == 30 else usual(n))]
    assert needed in view(lines, command, 1).text


def test_a_failed_tests_cause_is_its_message_and_not_its_title():
    lines = [line for n, title in enumerate(sentences(50)) for line in jest_failure(title, 401, n)]
    assert [cause.count for cause in causes(lines, "jest")] == [50]


def test_a_loops_label_is_kept_however_far_above_the_error():
    lines = []
    for n in range(40):
        lines += [f"== packages/p{n}", *(f"  ✓ case {each}" for each in range(6))]
        lines += [*sentences(6), "Error: no database"] if n == 25 else []
    assert "== packages/p25" in view(lines, "./each.sh", 1).text


def test_the_only_error_stays_whole_though_it_is_long():
    error = "Error: rejected: " + " ".join(sentences(45))
    assert len(error) > 1200
    assert error in view([*(f"sent part {n}" for n in range(400)), error], "./deploy.sh", 1).text


def test_the_titles_of_passed_tap_tests_are_omitted():
    lines = [line for n, title in enumerate(sentences(80)) for line in (f"# {title}", f"ok {n + 1} is equal")]
    assert view([*lines, "# pass  80"], "npm test", 0).text.count("\n") < 6


def test_a_tests_own_logs_are_not_where_it_failed_and_fill_no_view():
    logs = [f"WARNING  root:pool.py:6 checkout {n}" for n in range(300)]
    lines = [*report("test_total", "KeyError: 'a'"), "------ Captured log call ------", *logs, "=== 1 failed in 1s ==="]
    assert causes(lines, "pytest")[0].files == {"shop/cart.py": 1}
    assert view(lines, "pytest", 1).text.count("checkout") < 6


def test_a_pattern_that_is_seldom_in_a_long_log_is_shown_while_there_is_room():
    lines = [f"replaced queue_{n}" if n % 100 == 0 else f"checked item {n} of the store" for n in range(900)]
    assert view(lines, "docker logs app", 0).text.count("replaced") == 9


def test_a_dump_of_many_threads_keeps_the_one_that_stands_elsewhere():
    lines = []
    for n in range(60):
        place = "line 6 in flush" if n == 30 else "line 3 in idle"
        lines += [f"Thread 0x7f{n:04} (most recent call first):", f'  File "/app/pool.py", {place}', ""]
    text = view(lines, "python pool.py", 1).text
    assert "line 6 in flush" in text and text.count("in idle") < 4


def test_a_line_that_only_one_of_many_like_errors_has_is_shown():
    lines = [f"cart.py:{n}: error: Function is missing a type annotation  [no-untyped-def]" for n in range(90)]
    lines.insert(50, "the cache of another version was used")
    assert "another version" in view(lines, "mypy .", 1).text


def test_a_few_failures_of_one_matcher_each_keep_their_values():
    lines = [line for n, title in enumerate(sentences(15)) for line in jest_failure(title, 1000 + n, n)]
    text = view([*(f"PASS test/file{n}.test.js" for n in range(90)), *lines], "jest", 1).text
    assert all(f"Received: {1000 + n}" in text for n in range(15))


def test_a_success_with_no_other_verdict_keeps_its_last_line():
    lines = [*(f"Collecting package{n}" for n in range(200)), "Successfully built shop"]
    assert "Successfully built shop" in view(lines, "pip wheel .", 0).text


def test_the_punctuation_of_compared_values_makes_no_causes():
    values = ["{'a': 1}", "{'a': [], ...}", "{'a': {'b': 2}}", "[1, 2]"]
    lines = [line for n, value in enumerate(values) for line in report(f"test_{n}", f"assert {value} == 'x'")]
    assert [cause.count for cause in causes(lines, "pytest")] == [4]
