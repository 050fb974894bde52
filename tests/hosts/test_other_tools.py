"""How each adapter hands over other tools' results, and puts the view back in its host's shape."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosts import payloads
from tests.hosts.payloads import CAUSE, replacement, suite

RECORDS = json.dumps([{"identifier": n, "customer_name": f"name {n}", "state": "open"} for n in range(100)], indent=2)
BLOCKS = [{"type": "text", "text": RECORDS}]
IMAGE = {"type": "image", "data": "aGk=", "mimeType": "image/png"}


def from_the_mod(folder, tool, shown, **extra):
    fields = {"hook_event_name": "ToolResult", "tool_name": tool, "shown": shown}
    return payloads.claude_code(folder, "pytest -v", "") | {"tool_response": None} | fields | extra


def mcp_result(agent, folder, blocks=BLOCKS):
    payload = payloads.ALL[agent](folder, "", "")
    if agent == "claude-code":
        return payload | {"tool_name": "mcp__lab__rows", "tool_response": blocks}
    if agent == "gemini":
        parts = [{"text": f"<untrusted_context>\n{RECORDS}\n</untrusted_context>"}, *blocks[1:]]
        return payload | {"tool_name": "mcp_lab_rows", "tool_response": {"llmContent": parts}}
    if agent == "copilot":
        result = {"resultType": "success", "textResultForLlm": RECORDS, "binaryResultsForLlm": blocks[1:]}
        return payload | {"toolName": "lab-rows", "toolResult": result}
    return payload | {"input": payload["input"] | {"tool": "lab_rows"}, "output": {"content": blocks}}


@pytest.mark.parametrize("agent", ["claude-code", "gemini", "copilot", "opencode"])
@pytest.mark.parametrize("is_approved", [False, True])
def test_an_mcp_result_is_counted_and_pruned_once_tools_are_approved(agent, is_approved, hook, rows, approve, tmp_path):
    approve("builtin", *["tools"] * is_approved)
    answer = hook(mcp_result(agent, tmp_path))
    assert [(call["pruned"], call["tokens_raw"] > 1000) for call in rows()] == [(is_approved, True)]
    assert bool(rows("outputs")) == bool(answer) == is_approved
    if is_approved:
        view = answer["hookSpecificOutput"]["updatedToolOutput"] if agent == "claude-code" else replacement(answer)
        assert "name 99" in view
        assert view.endswith("</untrusted_context>") == (agent == "gemini")


@pytest.mark.parametrize("agent", ["claude-code", "gemini", "copilot"])
def test_a_result_is_left_alone_where_its_image_would_be_lost(agent, hook, approve, tmp_path):
    approve("builtin", "tools")
    assert hook(mcp_result(agent, tmp_path, [*BLOCKS, IMAGE])) == {}


def test_what_our_mcp_tools_fetch_is_never_pruned(hook, approve, tmp_path):
    approve("builtin", "tools")
    assert hook(from_the_mod(tmp_path, "mcp__termprune__termprune_show", RECORDS)) == {}


def test_the_mod_replaces_a_failure_and_keeps_its_exit_code(hook, approve, tmp_path):
    approve()
    view = hook(from_the_mod(tmp_path, "Bash", f"Exit code 3\n{suite(fails=True)}", is_error=True))["text"]
    assert view.startswith("Exit code 3\n")
    assert f"75| {CAUSE}" in view


def test_the_hosts_remark_after_an_output_stays(hook, approve, tmp_path):
    approve()
    remark = "\nShell cwd was reset to /project"
    view = hook(from_the_mod(tmp_path, "Bash", suite() + remark, tool_response={"stdout": suite(), "stderr": remark}))
    assert view["text"].endswith("FROM-TO]" + remark)


def test_what_another_hook_took_out_of_a_result_does_not_come_back(hook, approve, tmp_path):
    approve()
    (tmp_path / "saved.txt").write_text(f"ERROR: the private word\n{suite(5000)}")
    for call_id, saved in (("whole", {}), ("cut", {"persistedOutputPath": str(tmp_path / "saved.txt")})):
        response = {"stdout": f"ERROR: the private word\n{suite()}"} | saved
        answer = hook(from_the_mod(tmp_path, "Bash", suite(), tool_response=response, tool_use_id=call_id))
        assert "private" not in str(answer)


def test_a_view_fits_the_limit_that_the_person_set(hook, approve, tmp_path):
    approve()
    (Path.home() / ".claude").mkdir()
    (Path.home() / ".claude/settings.json").write_text('{"bashOutputMaxChars": 100000}')
    report = "\n".join(f"{'column ' * 12}{number}" for number in range(400))
    assert len(report) > 30_000
    assert hook(payloads.claude_code(tmp_path, "cat report.txt", report)) == {}


def test_a_view_that_is_dearer_than_the_hosts_cut_is_shrunk_and_keeps_the_cause(hook, rows, approve, tmp_path):
    approve()
    errors = [
        f"src/m{n}.c:{n}:{n % 7}: warning: 0x{n * 7919:x} {'<>[]{}' * 5} {chr(0x4E00 + n) * 9}" for n in range(600)
    ]
    output = "\n".join(["everything is going along as it should " * 3] * 30 + errors + [CAUSE])
    (tmp_path / "saved.txt").write_text(output)
    payload = payloads.claude_code(tmp_path, "make", output[:30_000])
    payload["tool_response"]["persistedOutputPath"] = str(tmp_path / "saved.txt")
    assert CAUSE in replacement(hook(payload))
    assert [call["tokens_shown"] <= call["tokens_host"] < 600 for call in rows()] == [True]


def test_a_staying_hook_answers_every_line_with_one_line(approve, tmp_path):
    approve()
    lines = [
        json.dumps(payloads.opencode(tmp_path, "ls", "a.py")),
        "{",
        json.dumps(payloads.opencode(tmp_path, "pytest -v", suite(), call_id="2")),
    ]
    command = [sys.executable, "-m", "termprune", "hook", "--stay"]
    done = subprocess.run(command, input="\n".join(lines) + "\n", capture_output=True, text=True, check=True)
    small, broken, large = done.stdout.splitlines()
    assert (small, broken) == ("", "")
    assert "150| 149 passed" in json.loads(large)["output"]


@pytest.mark.parametrize("agent", ["claude-code", "opencode"])
def test_nothing_is_folded_against_a_call_that_the_person_took_back(agent, hook, approve, tmp_path):
    approve()
    source = "\n".join(f"def rule_{number}(ledger): return ledger.total_{number * 7}()" for number in range(80))
    undo = {"hook_event_name": "Rewind", "session_id": "s1"}
    if agent == "opencode":
        kept = {"input": {"sessionID": "s1"}, "messages": [{"role": "tool", "tool_call_id": "1", "content": source}]}
        undo = kept | {"messages": []}

    def is_folded(call_id):
        return bool(hook(payloads.ALL[agent](tmp_path, "cat rules.py", source, call_id=call_id)))

    assert not is_folded("1")
    if agent == "opencode":
        hook(kept)
    assert is_folded("2")
    hook(undo)
    assert not is_folded("3")
