"""What the ranker keeps, and how tasks and budgets change that."""

import re

import pytest

import termprune
from termprune.log.calls import Call
from termprune.pipeline import service
from tests.stored import CAUSE, failing_run, joined, passing, save

WORDS = "amber birch cedar delta ember fjord grove heath inlet jetty knoll larch marsh north olive".split()  # noqa: SIM905
NAMES = [first + second for first in WORDS for second in WORDS]
DISTINCT_ERRORS = joined(
    line
    for name in NAMES
    for line in (f"error: the {name} module has no {name[::-1]}", f"  --> src/{name}.rs:4:1", f"   | use {name};", "")
)


def traceback(test, error, library_frames=0):
    library = ['  File "/usr/lib/python3.11/site-packages/orm/query.py", line 80, in step', "    return step(query)"]
    return [
        "Traceback (most recent call last):",
        f'  File "/app/tests/test_cart.py", line 12, in {test}',
        "    total = cart.total()",
        *library * library_frames,
        '  File "/app/shop/cart.py", line 31, in total',
        "    return sum(self.prices[item] for item in self.items)",
        error,
        "",
    ]


def test_an_error_comes_with_its_whole_block_the_counts_and_the_exit_code():
    block = traceback("test_total", "KeyError: 'pear'")
    result = termprune.prune(joined([*passing(200), *block, *passing(200), "1 failed, 400 passed"]), "./check", 3)
    for number, line in enumerate(block[:-1], 201):
        assert f"{number}| {line}\n" in result.text
    assert "408| 1 failed, 400 passed\n" in result.text
    assert re.search(rf"\n\[exit 3; \d+ of 408 lines omitted: termprune show {result.id} FROM-TO]\n$", result.text)


def test_library_frames_fold_and_the_projects_frames_stay():
    result = termprune.prune(joined([*passing(100), *traceback("test_total", "KeyError: 'pear'", 30)]), "pytest", 1)
    assert "tests/test_cart.py" in result.text and "shop/cart.py" in result.text
    assert result.text.count("site-packages") <= 3


def test_success_gets_a_line_or_two():
    result = termprune.prune(joined([*passing(500), "500 passed in 3.10s"]), "pytest -v", 0)
    assert "501| 500 passed in 3.10s" in result.text and len(result.lines) <= 3


def test_failures_of_one_cause_fold_and_a_rare_cause_among_them_is_shown():
    blocks = [traceback(f"test_{n}", "KeyError: 'pear'" if n != 77 else CAUSE) for n in range(120)]
    result = termprune.prune(joined(line for block in blocks for line in block), "python -m unittest", 1)
    assert 1 <= result.text.count("KeyError") <= 3 and CAUSE in result.text
    assert "[119 like line 1]" in result.text and "; 120 errors of 2 causes; " in result.text


def test_every_cause_gets_its_turn_before_any_gets_more_detail():
    detail = [f"    note: candidate {name} does not fit" for name in NAMES[:40]]
    errors = [f"error: the {name} module has no {name[::-1]}" for name in WORDS[:8]]
    result = termprune.prune(joined(line for error in errors for line in (error, *detail, "")), "make", 2, budget=400)
    assert [error for error in errors if error not in result.text] == []


def test_errors_and_counts_come_before_warnings_which_are_counted():
    warnings = [f"warning: the {name} option is unused" for name in NAMES]
    output = joined([*warnings[:100], "error: cannot link shop", *warnings[100:], "1 error, 225 warnings"])
    result = termprune.prune(output, "make", 2, budget=150)
    assert "cannot link shop" in result.text and "1 error, 225 warnings" in result.text
    assert result.text.count("option is unused") == 1 and "[225 like line 1]" in result.text


def test_errors_that_do_not_fit_are_grouped_by_file():
    lines = [f"src/{WORDS[n % 3]}.c:{n}:1: error: {name} is undeclared" for n, name in enumerate(NAMES, 1)]
    result = termprune.prune(joined(sorted(lines)), "make", 2, budget=200)
    assert [name for name in WORDS[:3] if f"{name}.c 75" not in result.text] == []


def test_a_failure_with_no_english_keyword_surfaces_by_its_rarity():
    steps = [f"krok {n} z 900 gotowy" for n in range(900)]
    result = termprune.prune(joined([*steps[:450], "brak tabeli zamówień w bazie", *steps[450:]]), "./migruj", 1)
    assert "451| brak tabeli zamówień w bazie" in result.text and result.tokens < result.tokens_raw / 3


def test_a_failure_with_nothing_recognised_keeps_its_last_20_lines():
    result = termprune.prune(joined(f"step {n} of the job" for n in range(1, 501)), "./job", 137)
    assert result.changed and {line["number"] for line in result.lines} >= set(range(481, 501))


@pytest.mark.parametrize("exit_code", [0, None])
def test_exit_0_proves_nothing(exit_code):
    assert f"101| {CAUSE}" in termprune.prune(failing_run(), "pytest", exit_code).text


def test_an_error_printed_between_passing_tests_is_no_suite_title():
    tests = [f"    ✔ adds item {n}" for n in range(100)]
    assert f"101| {CAUSE}" in termprune.prune(joined([*tests, CAUSE, *tests, "  200 passing"]), "mocha", 0).text


def test_a_budget_is_kept_and_a_larger_one_shows_more():
    results = [termprune.prune(DISTINCT_ERRORS, "cargo build", 101, budget=budget) for budget in (200, 1000, 4000)]
    assert len(results[0].lines) < len(results[1].lines) < len(results[2].lines)
    for result, budget in zip(results, (200, 1000, 4000), strict=True):
        assert result.tokens <= budget * 1.1


def test_a_task_scales_the_budget_and_an_explicit_budget_overrides_it():
    def tokens(**options):
        return termprune.prune(DISTINCT_ERRORS, "cargo build", 101, **options).tokens

    assert tokens(task="test") < tokens() < tokens(task="build") <= tokens(task="debug")
    assert tokens(task="debug", budget=300) < 450


def test_config_sets_the_budget_of_one_family(home):
    save(home / "config.yaml", "budgets: {build: 300}")
    assert termprune.prune(DISTINCT_ERRORS, "cargo build", 101).tokens < 450
    assert termprune.prune(DISTINCT_ERRORS, "cargo test", 101).tokens > 1000


@pytest.mark.parametrize(("options", "cause"), [({"task": "fly"}, "unknown task 'fly'"), ({"budget": 0}, "1 token")])
def test_a_bad_task_or_budget_is_refused(options, cause):
    with pytest.raises(termprune.TermpruneError, match=cause):
        termprune.prune("output", **options)


def test_nothing_is_pruned_before_an_approval_and_then_only_what_was_approved(home):
    call, output = (
        Call("hook", command="./job", exit_code=1),
        joined(["tick, and the queue is still empty"] * 200) + failing_run(),
    )
    assert service.handle(call, output).text == output
    save(home / "rules/job.yaml", "pack: job\ncommands: [job]\nrules: [{id: tick, action: drop, match: ^tick}]")
    assert [line["number"] for line in service.handle(call, output).lines] == list(range(201, 403))


def test_what_show_printed_is_never_pruned_again():
    assert not termprune.prune(failing_run(), "cd app && termprune show k3f9 1-202", 0).changed


def test_a_finding_keeps_the_heading_of_its_record():
    usual = "In run.sh line {0}:\ncp $1 out/{0}\n   ^-- SC2086 (info): Quote this.\n\n"
    odd = 'In run.sh line 77:\nif [ "$1"=x ]; then\n         ^-- SC2077 (error): Add spaces.\n\n'
    output = "".join(map(usual.format, range(40))) + odd + "".join(map(usual.format, range(100, 140)))
    assert "| In run.sh line 77:" in termprune.prune(output, "shellcheck run.sh", 1).text


def test_a_failed_ci_step_may_quote_a_command_of_several_lines():
    step = ["$ lint \\", "src/a.js:1 Replace the quotes", 'The command "lint \\', '" exited with 1.']
    cleanup = [f"ERROR: failed to upload artifact {name}" for name in "abc"] + passing(300)
    text = termprune.prune(joined([*(f"fetched part {n}" for n in range(300)), *step, *cleanup]), "", 1, budget=90).text
    assert "Replace the quotes" in text
    assert "301| $ lint" in text and "fetched" not in text


def test_a_traceback_glued_to_an_indented_line_keeps_its_frames():
    frames = [f'  File "shop/step{n}.py", line {n}, in run\n    step{n + 1}()' for n in range(12)]
    lines = [*passing(200), "  Applying 0002...Traceback (most recent call last):", *frames, "KeyError: 'sku'"]
    text = termprune.prune(joined(lines), "python manage.py migrate", 1).text
    assert [n for n in range(12) if f"shop/step{n}.py" not in text] == []


def test_a_keep_rule_that_matches_300_lines_crowds_out_neither_errors_nor_counts(home):
    save(home / "rules/job.yaml", "pack: job\ncommands: [pytest]\nrules: [{id: audit, action: keep, match: ^audit}]")
    audit = [f"audit: user {n} changed the price of item {n * 7}" for n in range(300)]
    text = termprune.prune(joined([*audit, *passing(300), CAUSE, "1 failed, 300 passed"]), "pytest", 1).text
    assert CAUSE in text and "1 failed, 300 passed" in text and audit[0] in text
    assert re.search(r"\[\d+-\d+: ", text), "what did not fit is marked"
