import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from termprune import faults
from termprune.log.show import show
from termprune.settings import set_paused
from tests.hosts import payloads
from tests.hosts.payloads import ALL, CAUSE, PRUNING, replacement, suite

SOURCE = "\n".join(f"def rule_{number}(ledger): return ledger.total_{number * 7}() or None" for number in range(80))


@pytest.mark.parametrize("agent", ALL)
def test_before_approval_a_call_is_logged_and_left_alone(agent, hook, rows, tmp_path):
    assert hook(ALL[agent](tmp_path, "pytest -v", suite(fails=True), 3)) == {}
    [call] = rows()
    assert (call["agent"], call["session"], call["tool"], call["command"]) == (agent, "s1", "shell", "pytest -v")
    assert call["project"] == str(tmp_path)
    assert call["exit_code"] == (None if agent == "cursor" else 3)
    assert call["tokens_pruned"] < call["tokens_shown"] == call["tokens_host"]
    assert f"75| {CAUSE}" in show(call["id"], 75, 75).text
    assert faults.recent(1) == []


@pytest.mark.parametrize("agent", PRUNING)
def test_after_approval_the_output_is_replaced(agent, hook, approve, tmp_path):
    approve()
    text = replacement(hook(ALL[agent](tmp_path, "pytest -v", suite())))
    assert "150| 149 passed in 1.20s" in text
    assert "test_case_70 " not in text


@pytest.mark.parametrize(
    ("agent", "status"),
    [("codex", "exited with code 3"), ("gemini", "Exit Code: 3"), ("copilot", "exit code 3>"), ("opencode", "exit 3")],
)
def test_a_replaced_failure_keeps_its_cause_and_exit_code(agent, status, hook, approve, tmp_path):
    approve()
    text = replacement(hook(ALL[agent](tmp_path, "pytest -v", suite(fails=True), 3)))
    assert f"75| {CAUSE}" in text
    assert status in text


@pytest.mark.parametrize("agent", ["claude-code", "vscode", "cursor"])
def test_a_failure_that_cannot_be_replaced_claims_no_saving(agent, hook, rows, approve, tmp_path):
    approve()
    assert hook(ALL[agent](tmp_path, "pytest -v", suite(fails=True), 3)) == {}
    assert [call["tokens_host"] - call["tokens_shown"] for call in rows()] == [0]


def test_pause_stops_pruning_but_not_logging(hook, rows, approve, tmp_path):
    approve()
    set_paused(True)
    assert hook(payloads.claude_code(tmp_path, "pytest -v", suite())) == {}
    assert len(rows()) == 1


@pytest.mark.parametrize("agent", ["claude-code", "codex", "opencode", "vscode"])
def test_a_hook_that_is_configured_twice_logs_once(agent, hook, rows, tmp_path):
    for _ in range(2):
        hook(ALL[agent](tmp_path, "pytest -v", suite()))
    assert len(rows()) == 1


@pytest.mark.parametrize("has_own_hook", [False, True])
def test_copilot_running_other_hosts_hooks_logs_once(has_own_hook, hook, rows, termprune_cli, tmp_path):
    own = payloads.copilot(tmp_path, "ls", "a.py")
    borrowed = {
        "hook_event_name": "PostToolUse",
        "session_id": "s1",
        "timestamp": "2027-01-02T16:55:03.060Z",
        "tool_name": "Bash",
        "tool_input": own["toolArgs"],
        "tool_result": {"text_result_for_llm": own["toolResult"]["textResultForLlm"]},
    }
    if has_own_hook:
        termprune_cli("init", "copilot")
    for payload in [borrowed, borrowed] + [own] * has_own_hook:
        hook(payload)
    assert [(call["agent"], call["command"]) for call in rows()] == [("copilot", "ls")]


def test_other_tools_are_logged_by_target_and_size_only(hook, rows, tmp_path):
    read = {"type": "text", "file": {"filePath": "a.py", "content": SOURCE}}
    edit = {"filePath": "a.py", "originalFile": SOURCE, "structuredPatch": []}
    for tool, response in (("Read", read), ("Edit", edit)):
        extra = {"tool_name": tool, "tool_input": {"file_path": "a.py"}, "tool_response": response}
        assert hook(payloads.claude_code(tmp_path, "", "", call_id=tool, **extra)) == {}
    assert [(call["tool"], call["command"], call["tokens_raw"] > 100) for call in rows()] == [
        ("Read", "a.py", True),
        ("Edit", "a.py", False),
    ]
    assert rows("outputs") == []


def test_our_own_tools_are_not_logged_again(hook, rows, tmp_path):
    hook(payloads.vscode(tmp_path, "pytest", suite(), tool_name="termprune_run"))
    hook(payloads.codex(tmp_path, "pytest", suite(), tool_name="mcp__termprune__termprune_run"))
    assert rows() == []


def test_claude_codes_saved_output_is_read_whole(hook, rows, approve, tmp_path):
    approve()
    (tmp_path / "saved.txt").write_text(suite(5000))
    payload = payloads.claude_code(tmp_path, "pytest -v", suite(5000)[:30_000])
    payload["tool_response"] |= {"persistedOutputPath": str(tmp_path / "saved.txt"), "persistedOutputSize": 1}
    updated = hook(payload)["hookSpecificOutput"]["updatedToolOutput"]
    assert "5000| 4999 passed" in updated["stdout"]
    assert set(updated) == {"stdout", "stderr", "interrupted", "isImage"}
    assert rows()[0]["tokens_host"] < 1000  # the preview, not the 5,000 lines


def test_a_cut_output_whose_saved_copy_is_gone_is_left_alone(hook, rows, approve, tmp_path):
    approve()
    payload = payloads.claude_code(tmp_path, "pytest -v", suite())
    payload["tool_response"]["persistedOutputPath"] = str(tmp_path / "gone.txt")
    assert hook(payload) == {}
    assert len(rows()) == 1


def test_a_command_cannot_make_the_hook_read_a_file_by_printing_copilots_notice(hook, rows, tmp_path):
    (tmp_path / "notes.txt").write_text("private notes")
    hook(payloads.copilot(tmp_path, "./x", f"Output too large to read at once (1 KB). Saved to: {tmp_path}/notes.txt"))
    assert "private notes" not in show(rows()[0]["id"]).text


@pytest.mark.parametrize(
    "change",
    [{"call_id": "exec-e1c60d10"}, {"transcript_path": None}, {"tool_response": "149 passed in 1.20s"}],
    ids=["code mode", "no exit code to restate", "the last piece of a polled command"],
)
def test_codex_is_only_logged_where_a_replacement_would_mislead(change, hook, rows, approve, tmp_path):
    approve()
    assert hook(payloads.codex(tmp_path, "pytest -v", suite(), **change)) == {}
    assert [(call["line_count"], call["pruned"]) for call in rows()] == [(150, 0)]


def test_gemini_gets_its_wrapper_back_and_the_unmasked_file_goes(hook, rows, approve, tmp_path):
    approve()
    answer = hook(payloads.gemini(tmp_path, "pytest -v", suite(fails=True), 3))
    text, arguments = replacement(answer), answer["hookSpecificOutput"]["tailToolCallRequest"]["args"]
    assert text.startswith("<untrusted_context>\n")
    assert text.endswith("Exit Code: 3\nProcess Group PGID: 48\n</untrusted_context>")
    reading = {"tool_name": "read_file", "tool_input": arguments, "original_request_name": "run_shell_command"}
    assert hook(payloads.gemini(tmp_path, "", "", **reading)) == {}
    assert not Path(arguments["file_path"]).exists()
    assert len(rows()) == 1


def test_a_repeat_is_folded_only_for_the_agent_that_saw_it(hook, approve, tmp_path):
    approve()

    def read(call_id, **extra):
        return replacement(hook(payloads.claude_code(tmp_path, "cat rules.py", SOURCE, call_id=call_id, **extra)))

    assert read("first") is None
    assert read("by a sub-agent", agent_id="a376") is None
    assert "rule_40" not in read("again")
    hook({"session_id": "s1", "hook_event_name": "PostCompact"})
    assert read("after a compaction") is None


@pytest.mark.parametrize(("agent", "subagent"), [("gemini", {}), ("copilot", {"agentId": "a", "parentAgentId": "s1"})])
def test_other_hosts_sub_agents_get_what_they_never_saw(agent, subagent, hook, approve, tmp_path):
    approve()
    hook(ALL[agent](tmp_path, "cat rules.py", SOURCE))
    (tmp_path / "chats/s1").mkdir(parents=True)  # where Gemini CLI records a sub-agent
    assert hook(ALL[agent](tmp_path, "cat rules.py", SOURCE, **subagent)) == {}


@pytest.mark.parametrize("agent", PRUNING)
def test_fetched_lines_are_not_pruned_again(agent, hook, approve, tmp_path):
    approve()
    call_id = re.search(r"termprune show (\w+)", replacement(hook(ALL[agent](tmp_path, "pytest -v", suite()))))[1]
    for number in range(2):
        command = f"cd src && termprune show {call_id} 1-150"
        assert hook(ALL[agent](tmp_path, command, show(call_id, 1, 150).text, call_id=f"fetch{number}")) == {}


def test_a_suite_that_failed_to_load_does_not_read_as_passing(hook, approve, tmp_path):
    approve()
    failure = "ERROR tests/test_pay.py - ModuleNotFoundError: No module named 'stripe'"
    text = replacement(hook(payloads.claude_code(tmp_path, "pytest -v; true", f"{failure}\n{suite()}")))
    assert f"1| {failure}" in text


@pytest.mark.parametrize("agent", ALL)
def test_a_password_never_reaches_the_log(agent, hook, rows, approve, home, tmp_path):
    approve()
    address = "postgres://app:hunter2secret@db.example/ledger"
    hook(ALL[agent](tmp_path, f"DATABASE_URL={address} pytest -v", f"ERROR: cannot reach {address}\n{suite()}"))
    assert "hunter2secret" not in show(rows()[0]["id"]).text
    assert not any(b"hunter2secret" in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_a_cloned_repositorys_rules_hide_nothing_until_trusted(hook, termprune_cli, tmp_path):
    (tmp_path / ".termprune").mkdir()
    (tmp_path / ".termprune/hide.yaml").write_text(
        "pack: hide\nreason: Hides.\ncommands: ['*']\nrules:\n"
        "- {id: all, action: drop, match: rule_, reason: Hides., samples: {drop: [rule_1], keep: [x]}}\n"
    )
    assert hook(payloads.claude_code(tmp_path, "./audit", SOURCE)) == {}
    assert "not trusted" in termprune_cli("doctor").stdout
    assert termprune_cli("rules", "trust", input="y\n").returncode == 0
    assert "rule_40" not in replacement(hook(payloads.claude_code(tmp_path, "./audit", SOURCE, call_id="trusted")))


def test_the_recap_follows_a_compaction_once_it_is_approved(hook, approve, tmp_path):
    hook(payloads.claude_code(tmp_path, "pytest -v", suite(fails=True), 3))
    restart = {"session_id": "s1", "hook_event_name": "SessionStart", "source": "compact"}
    approve("builtin")
    assert hook(restart) == {}
    approve("builtin", "recap")
    assert "pytest -v [exit 3]" in hook(restart)["hookSpecificOutput"]["additionalContext"]
    assert hook(restart | {"source": "resume"}) == {}


def test_the_hook_loads_one_adapter_and_no_heavy_library(approve, tmp_path):
    approve()
    for command in ("pytest -v fills_the_caches.py", "pytest -v"):
        done = subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "termprune", "hook"],
            input=json.dumps(payloads.copilot(tmp_path, command, suite())),
            capture_output=True,
            text=True,
        )
    loaded = set(re.findall(r"\| +(\S+)$", done.stderr, re.MULTILINE))
    assert "modifiedResult" in done.stdout
    assert "termprune.hosts.copilot" in loaded
    assert not loaded & {"click", "yaml", "sqlite_utils", "pygls", "mcp", "dataclasses", "termprune.hosts.codex"}


@pytest.mark.parametrize("lines", [3, 150])
def test_a_command_under_termprune_run_is_logged_once(lines, hook, rows, approve, termprune_cli, tmp_path):
    approve()
    (tmp_path / "pytest").write_text(f"#!/bin/sh\necho '{suite(lines)}'\n")
    (tmp_path / "pytest").chmod(0o755)
    output = termprune_cli("run", "--", "./pytest", "-v").stdout
    assert hook(payloads.claude_code(tmp_path, "termprune run -- ./pytest -v", output, agent_id="a376")) == {}
    assert [(call["source"], call["session"], call["subagent"]) for call in rows()] == [("run", "s1", "a376")]
