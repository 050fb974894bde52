"""What must hold of the result for any output. The property tests and the fuzzer both check this."""

import re

from termprune.engine.rulebook import Rulebook
from termprune.engine.signals import kinds_of
from termprune.engine.terminal import split_lines

COMMANDS = ("", "pytest", "make", "npm install", "./job.sh", "cargo test", "go test -json", "docker logs app")
CONTENT_COMMANDS = ("cat app.py", "git diff", "grep -rn total src", "ls -l", "git log", "cat a.py && pytest")


def check_result(text: str, result, rulebook: Rulebook, limit: int | None = None):
    """`text` is the plain output that gave `result`."""
    if not result.changed:
        assert result.omitted == []
        return
    lines = split_lines(text)
    kept = [line["number"] for line in result.lines]
    omitted = [number for gap in result.omitted for number in range(gap["from"], gap["to"] + 1)]
    assert kept == sorted(kept)
    assert sorted([*set(kept), *omitted]) == list(range(1, len(lines) + 1)), "each line is kept or omitted"
    assert all(gap["reason"] for gap in result.omitted)
    assert result.tokens <= result.tokens_raw and (limit is None or len(result.text) <= limit), "never longer"
    if result.numbered:
        assert f"termprune show {result.id or 'ID'} FROM-TO]" in result.text.split("\n")[-2]
        _check_numbers(lines, result)
        _check_errors_are_marked(lines, result, rulebook)


def _check_numbers(lines, result):
    printed = set(result.text.split("\n"))
    may_be_reworded = any('{"' in line or line.endswith("{") for line in lines)  # a machine format
    for line in result.lines:
        assert f"{line['number']}| {line['text']}".rstrip() in printed
        original = lines[line["number"] - 1]
        if not may_be_reworded:
            assert all(piece in original for piece in line["text"].split("…")), (line, original)


def _check_errors_are_marked(lines, result, rulebook):
    marked = [(int(first), int(last or first)) for first, last in re.findall(r"(?m)^\[(\d+)(?:-(\d+))?: ", result.text)]
    kept = {line["number"] for line in result.lines}
    is_counted = re.search(r"(?m)^\[\d+\+? like line \d+", result.text)
    for number, (line, kind) in enumerate(zip(lines, kinds_of(lines, rulebook), strict=True), 1):
        if kind == "error" and re.match(r"error: \w|\w+Error: \w", line) and number not in kept:
            assert is_counted or any(first <= number <= last for first, last in marked), f"line {number} went silently"
