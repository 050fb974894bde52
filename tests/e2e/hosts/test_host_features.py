"""Sandboxes, sub-agents, compactions and permissions, where a host has its own way."""

import json

import pytest

from tests.e2e.hosts.agents import RETRIED, SETUPS
from tests.hosts.payloads import CAUSE

pytestmark = RETRIED

TASK = {"description": "Read", "prompt": "Read rules.py"}
DELEGATIONS = {
    "claude-code": {"tool": "Agent", "input": TASK | {"subagent_type": "general-purpose", "run_in_background": False}},
    "copilot": {"tool": "task", "input": TASK | {"agent_type": "general-purpose", "name": "reader", "mode": "sync"}},
    "opencode": {"tool": "task", "input": TASK | {"subagent_type": "general"}},
    "gemini": {"tool": "invoke_agent", "input": {"agent_name": "generalist", "prompt": "Read rules.py"}},
}
GEMINI_DONE = {"tool": "complete_task", "input": {"result": {"response": "Read."}}}


@pytest.mark.parametrize("host", DELEGATIONS)
def test_a_sub_agent_is_never_told_that_it_saw_what_its_parent_did(agent, host):
    agent.approve()
    done = GEMINI_DONE if host == "gemini" else {"say": "Read."}
    steps = ["cat rules.py", DELEGATIONS[host], "cat rules.py", "./pytest 150 3", done, "cat rules.py"]
    first, delegated, failure, _, again = agent.play(*steps).results
    assert "def rule_40" in first
    assert "def rule_40" in delegated
    assert f"75| {CAUSE}" in failure
    assert ("def rule_40" in again) == (host == "gemini")


@pytest.mark.parametrize("host", ["claude-code", "gemini", "opencode"])
def test_the_allow_rule_lets_show_through_and_not_run(agent, host):
    command = SETUPS[host].command
    if host == "claude-code":
        agent.change_settings(".claude/settings.json", lambda settings: settings.pop("permissions"))
    elif host == "opencode":
        strict = {"bash": {"*": "deny"}}
        agent.change_settings(".config/opencode/opencode.json", lambda settings: settings.update(permission=strict))
    else:
        command = [word.replace("yolo", "default") for word in command]
    agent.termprune("init", host, "--allow-show")
    call_id = json.loads(agent.termprune("prune", "--json", "rules.py"))["id"]
    fetched, _ = agent.play(f"termprune show {call_id} 41-41", "termprune run -- mkdir made", command=command).results
    assert "41| def rule_40" in fetched
    assert not (agent.project / "made").exists()


@pytest.mark.parametrize("host", ["claude-code", "codex", "opencode"])
def test_a_compaction_is_noted_and_followed_by_the_recap(agent, host):
    agent.write("termprune/rules/recap.yaml", "enable: [recap]\n")
    if host == "claude-code":
        agent.play("./pytest 150 3")
        resumed = ["claude", "--continue", "-p"]
        agent.play(command=resumed, prompt="/compact")
        session = agent.play(command=resumed)
    else:
        tool, key = ("exec_command", "cmd") if host == "codex" else ("bash", "command")
        session = agent.play("./pytest 150 3", {"tool": tool, "input": {key: "ls"}, "input_tokens": 900_000})
    assert agent.query("SELECT DISTINCT agent FROM compactions") == [(host,)]
    assert "./pytest 150 3 [exit 3]" in json.dumps(session.requests)


@pytest.mark.parametrize("host", ["copilot"])
def test_copilot_gets_a_file_whole_again_after_a_compaction(agent):
    agent.approve()
    fill = {"tool": "bash", "input": {"command": "ls", "description": "List"}, "input_tokens": 900_000}
    first, _, _, again = agent.play("cat rules.py", fill, "sleep 1", "cat rules.py").results
    assert agent.query("SELECT DISTINCT agent FROM compactions") == [("copilot",)]
    assert "def rule_40" in first and "def rule_40" in again


@pytest.mark.parametrize("host", ["copilot"])
def test_copilot_logs_once_though_it_runs_other_hosts_hooks(agent):
    agent.approve()
    agent.termprune("init", "vscode")
    agent.termprune("init", "claude-code")
    assert f"75| {CAUSE}" in agent.play("./pytest 150 3").results[0]
    assert agent.query("SELECT agent, pruned FROM calls") == [("copilot", 1)]
    agent.termprune("uninstall", "copilot")
    agent.play("./pytest 150 3")
    assert agent.query("SELECT agent, pruned FROM calls ORDER BY seq") == [("copilot", 1), ("copilot", 0)]
