"""The design's promises, for any input."""

from hypothesis import given, settings
from hypothesis import strategies as st

import termprune
from termprune import faults
from termprune.engine.prune import prune_text
from termprune.engine.result import Request
from termprune.engine.rulebook import Pack, Rule
from termprune.engine.terminal import displayed, plain, split_lines
from termprune.log.calls import Call
from termprune.pipeline import service
from termprune.rulefiles.load import load_rulebook
from tests.engine.promises import COMMANDS, CONTENT_COMMANDS, check_result
from tests.stored import joined, passing

FORMS = (
    "tests/test_a.py::test_{} PASSED",
    "Downloading package-{}",
    "error: part {} is missing",
    "KeyError: item {}",
    "warning: option {} is unused",
    "Traceback (most recent call last):",
    '  File "/app/cart.py", line {}, in total',
    "    at run (/app/node_modules/runner/index.js:{}:5)",
    "    total = price * {}",
    "src/cart.py:{}:    total += price",
    "{} failed, 3 passed",
    "\x1b[31m{}%\r\x1b[2Kdone\x1b[0m",
    "\x1b[1Aframe {}",
    "##[group]Run step {}",
    "diff --git a/f{0}.py b/f{0}.py",
    "@@ -{0},2 +{0},3 @@",
    "word {} " + "long " * 200,
    "",
)
runs = st.builds(lambda form, count: [form.format(n) for n in range(count)], st.sampled_from(FORMS), st.integers(1, 40))
stray = st.lists(st.text(st.characters(exclude_characters="\n", codec="utf-8"), max_size=60), max_size=3)
logs = st.lists(runs | runs | stray, min_size=3, max_size=14).map(lambda parts: [line for run in parts for line in run])
outputs = st.builds(lambda lines, end: end.join(lines).encode(), logs, st.sampled_from(["\n", "\r\n"]))
any_output = st.builds(bytes.__add__, outputs, st.binary(max_size=40))
commands = st.sampled_from(COMMANDS + CONTENT_COMMANDS)
exit_codes = st.sampled_from([1, 0, None])
budgets = st.none() | st.integers(1, 3000)


@given(any_output, commands, exit_codes, budgets, st.none() | st.integers(100, 5000))
def test_numbers_are_true_cuts_are_marked_and_the_result_is_never_longer(output, command, exit_code, budget, limit):
    text, rulebook = plain(output), load_rulebook(explicit=True)
    result = prune_text(text, Request(command, exit_code, budget=budget, limit=limit), rulebook)
    check_result(text, result, rulebook, limit)


@settings(max_examples=settings().max_examples // 4)
@given(st.lists(st.tuples(runs, st.integers(1, 60)), min_size=4, max_size=8), commands, exit_codes)
def test_the_same_holds_for_thousands_of_lines(parts, command, exit_code):
    lines = [line[:100] for run, times in parts for line in run * times]
    text, rulebook = plain(joined(passing(1000) + lines + passing(1000))), load_rulebook(explicit=True)
    check_result(text, prune_text(text, Request(command, exit_code), rulebook), rulebook)


@given(any_output, commands, exit_codes, budgets)
def test_every_omitted_line_can_be_fetched_back(output, command, exit_code, budget):
    result = termprune.prune(output, command, exit_code, budget=budget)
    lines = split_lines(plain(output))
    assert faults.recent(1) == []
    assert result.changed or result.text == output.decode("utf-8", "replace")
    for gap in result.omitted[:4]:
        fetched, first = [], gap["from"]
        while first:
            page = termprune.show(result.id, first, gap["to"])
            fetched, first = fetched + [line["text"] for line in page.lines], page.next
        assert list(map(displayed, fetched)) == lines[gap["from"] - 1 : gap["to"]]


@given(logs, st.sampled_from(["drop", "fold"]), st.sampled_from([".", "^", "error|Error", r"\d"]), commands, exit_codes)
def test_no_rule_takes_an_error_line(lines, action, pattern, command, exit_code):
    greedy = Pack("greedy", commands=["*"], rules=[Rule("greedy/all", action, pattern, "")])
    result = prune_text(plain(joined(lines)), Request(command, exit_code), load_rulebook().plus([greedy]))
    kept = {line["number"] for line in result.lines}
    assert {number for number, line in enumerate(lines, 1) if line.startswith(("error: ", "KeyError: "))} <= kept


@given(logs, st.sampled_from(["cat app.py", "sed -n 1,400p app.py", "head -400 notes.txt", "./report.sh"]))
def test_content_stays_whole_byte_for_byte(lines, command):
    text = joined(line for line in lines if line.isprintable() and not line.startswith(("diff ", "@@")))[:12_000]
    if command == "./report.sh":  # without what would give it away as pytest or a CI job
        text = text.replace("::", " ").replace("##[", "")
    result = prune_text(text, Request(command, 0), load_rulebook(explicit=True))
    assert result.tokens_raw > 8000 or result.text == text


@given(outputs, commands, st.integers(50, 3000))
def test_a_replacement_is_no_longer_than_what_the_host_would_show(output, command, shown):
    host_text = plain(output)[:shown]
    result = service.handle(
        Call("hook", command=command, exit_code=1), output, service.Options(True, host_text=host_text)
    )
    assert not result.changed or len(result.text) <= len(host_text)
