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


@pytest.mark.parametrize("host", ["codex"])
def test_nor_is_a_sub_agent_of_codex_which_works_beside_its_parent(agent):
    agent.approve()
    spawn = {"namespace": "multi_agent_v1", "tool": "spawn_agent", "input": {"message": "Read rules.py"}}
    wait = "for i in $(seq 100); do [ -e done ] || sleep 0.2; done"
    session = agent.play("cat rules.py", spawn | {"beside": ["cat rules.py", "mkdir done"]}, wait, "cat rules.py")
    assert (agent.project / "done").exists(), session.results[1]
    assert sum("def rule_40" in result for result in session.results) == 2
    assert agent.query("SELECT pruned FROM calls WHERE command = 'cat rules.py' ORDER BY seq") == [(0,), (0,), (1,)]


@pytest.mark.parametrize("host", ["claude-code"])
def test_claude_codes_sandbox_opens_only_the_spool(agent):
    agent.approve()
    agent.change_settings(".claude/settings.json", lambda settings: settings["sandbox"].update(enabled=True))
    steps = ["./pytest 5000 3", "termprune show <ID> 1200-1200", "echo x > $TERMPRUNE_HOME/rules/x.yaml"]
    failure, fetched, refused = agent.play(*steps).results
    assert f"2500| {CAUSE}" in failure
    assert "1200| tests/test_mod.py::test_case_1200 PASSED" in fetched
    assert "Read-only file system" in refused
    assert agent.query("SELECT pruned, host_id != '' FROM calls WHERE command LIKE './%'") == [(1, 1)]
    assert agent.query("SELECT first FROM fetches") == [(1200,)]


@pytest.mark.parametrize("host", ["claude-code"])
def test_claude_codes_shell_behaves_as_without_the_prefix(agent):
    agent.approve()
    slow = {"tool": "Bash", "input": {"command": "./pytest 5000 3; sleep 25", "timeout": 15_000}}
    steps = [slow, "./pytest 2 0 && mkdir sub && cd sub", "pwd", "sh <<'E'\necho \"it's\"\nE"]
    timed_out, _, folder, quoted = agent.play(*steps).results
    assert f"2500| {CAUSE}" in timed_out
    assert folder == str(agent.project / "sub")
    assert quoted == "it's"


@pytest.mark.parametrize("host", ["claude-code"])
def test_claude_code_asks_about_a_background_job_with_or_without_the_prefix(agent):
    agent.approve()
    [with_prefix] = agent.play("sleep 100 & echo quick").results
    agent.termprune("uninstall", "claude-code")
    assert "Approve only if you trust it" in with_prefix
    assert agent.play("sleep 100 & echo quick").results == [with_prefix]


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


@pytest.mark.parametrize("host", ["codex"])
def test_codex_reads_the_allow_rule_as_covering_show_alone(agent):
    agent.termprune("init", "codex", "--allow-show")
    check = ["codex", "execpolicy", "check", "--rules", str(agent.home / ".codex/rules/termprune.rules"), "termprune"]
    assert '"allow"' in agent.play(command=check, prompt="show").printed
    assert '"allow"' not in agent.play(command=check, prompt="run").printed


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


@pytest.mark.parametrize("host", ["codex"])
def test_codex_in_code_mode_is_logged_and_pruned_only_through_the_run_tool(agent):
    agent.approve()
    agent.termprune("init", "codex", "--run-tool")
    arguments = json.dumps({"command": "./pytest 5000 3", "cwd": str(agent.project)})
    steps = [
        {"code": "text(await tools.exec_command({cmd: './pytest 150 3', login: false}))"},
        {"code": f"text(await tools.mcp__termprune__termprune_run({arguments}))"},
    ]
    approval = ["-c", 'mcp_servers.termprune.default_tools_approval_mode="approve"']
    required = ["-c", "mcp_servers.termprune.required=true", "-c", "mcp_servers.termprune.startup_timeout_sec=120"]
    command = [*SETUPS["codex"].command, "-m", "gpt-6.3-astra", *approval, *required]
    direct, through_tool = agent.play(*steps, command=command).results
    assert "test_case_70 PASSED" in direct
    assert f"2500| {CAUSE}" in through_tool
    assert agent.query("SELECT source, exit_code, pruned FROM calls WHERE terminal") == [("hook", 3, 0), ("mcp", 3, 1)]


@pytest.mark.parametrize("host", ["codex"])
def test_doctor_notices_that_codex_skips_untrusted_hooks(agent):
    agent.play("ls", command=[word for word in SETUPS["codex"].command if "hook-trust" not in word])
    findings = json.loads(agent.termprune("doctor", "--json", check=False))
    [problem] = [finding for finding in findings if finding["level"] == "problem"]
    assert problem["topic"] == "codex"
    assert "never fired" in problem["message"]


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
