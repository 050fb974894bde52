"""Input that would hang a careless program, or use up its memory."""

import json
import os
import random
import re

import pytest

import termprune
from termprune import faults
from termprune.pipeline import original
from tests.hosts.payloads import claude_code
from tests.stored import CAUSE, complaint, failing_run, joined, query, save

MEGABYTE = 1_000_000


def pruned_in_bounded_memory(start, blocks):
    process = start("-m", "termprune", "prune", "--command", "./job", "--exit-code", "1")
    for block in blocks:
        process.stdin.write(block)
    process.stdin.flush()
    if os.path.exists(status := f"/proc/{process.pid}/status"):
        with open(status) as file:
            assert int(re.search(r"VmHWM:\s+(\d+)", file.read())[1]) < 150_000
    text = process.communicate()[0].decode()
    assert process.returncode == 0 and len(text) < 20_000
    return text, re.search(r"termprune show (\w+)", text)[1]


def test_a_pattern_that_would_backtrack(home):
    rules = "[{id: a, action: drop, match: '^(a+)+$'}, {id: b, action: mask, match: '(a|aa)+b'}]"
    save(home / "rules/slow.yaml", f"pack: slow\ncommands: ['*']\nrules: {rules}")
    result = termprune.prune(joined(["a" * 5000 + "!"] * 20) + failing_run(), "pytest", 1)
    assert f"121| {CAUSE}" in result.text
    assert termprune.show(result.id, grep="^(a*)*$").lines == []


@pytest.mark.parametrize("name", ["rules/bomb.yaml", "config.yaml"])
def test_an_alias_bomb_is_refused_with_its_line(home, name):
    levels = [f"  - &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 30)]
    path = save(home / name, joined(["prices:", "  - &l0 [x]", *levels]))
    assert CAUSE in termprune.prune(failing_run(), "pytest", 1).text
    assert re.match(rf"{re.escape(str(path))}:\d: over 200,000 values", faults.recent(1)[0]["message"])


def test_a_single_100_mb_line(start, termprune_cli):
    filler = [b"var a=function(b){return b+1};" * (MEGABYTE // 30)] * 50
    text, call_id = pruned_in_bounded_memory(
        start, [b"start ", *filler, b" the middle ", *filler, b" end\n", b"exit\n"]
    )
    assert re.search(r"(?m)^1\| start .*….* end$", text) and "\n2| exit\n" in text
    assert " the middle " in termprune_cli("show", call_id, "--grep", "the middle").stdout


def test_a_long_output_is_pruned_in_bounded_memory_and_keeps_the_error_in_its_middle(start):
    half = [(b"worker 7 handled request 12345 in 3 ms " + b"." * 160 + b"\n") * 5000] * 40
    text, call_id = pruned_in_bounded_memory(start, [*half, CAUSE.encode() + b"\n", *half])
    assert f"\n200001| {CAUSE}\n" in text and termprune.show(call_id, 200_001, 200_001).lines[0]["text"] == CAUSE


def test_endless_output_keeps_its_start_and_end_within_the_limit(monkeypatch):
    monkeypatch.setattr(original, "MAX_STORED_BYTES", 4 * MEGABYTE)
    monkeypatch.setattr(original, "HEAD_CHUNKS", 2)
    noise, stream = random.Random(1), termprune.Stream("./job")
    for block in range(20):
        stream.feed(joined(f"{block * 1000 + n} {noise.randbytes(500).hex()}" for n in range(1, 1001)))
        assert query("SELECT total(length(data)) FROM outputs")[0][0] < 5 * MEGABYTE
    call_id = stream.finish(1).id
    for number in (1, 20_000):
        assert termprune.show(call_id, number, number).text.startswith(f"{number}| {number} ")
    assert "were not stored" in termprune.show(call_id, 8000, 8001).text


@pytest.mark.parametrize("cut", [0, 1, 200, -1])
def test_a_cut_payload_leaves_the_output_alone(termprune_cli, tmp_path, cut):
    done = termprune_cli("hook", input=json.dumps(claude_code(tmp_path, "pytest", failing_run()))[:cut])
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "") and faults.recent(1)


def test_markup_and_escapes_in_a_call_stay_text_in_every_listing(termprune_cli):
    hostile = "[/bold][link=x]\x1b]0;title\x07\x1b[2J"
    termprune.prune(
        failing_run(f"error: {hostile}") + joined([f"{hostile} tick"] * 50), f"'{hostile}' x", 1, session=hostile
    )
    for command in ("report", "suggest", "recap"):
        done = termprune_cli(command)
        assert done.returncode == 0 and not set(done.stdout + done.stderr) & set("\x1b\x07"), command
    assert "\x1b" not in complaint(termprune_cli("prune", hostile))
