"""The shell prefix in the real Claude Code."""

import pytest

from tests.e2e.hosts.agents import RETRIED
from tests.hosts.payloads import CAUSE

pytestmark = [pytest.mark.parametrize("host", ["claude-code"]), RETRIED]


def test_a_background_tasks_file_and_a_timeout_have_all_the_output_so_far(agent):
    agent.approve()
    slow = {"tool": "Bash", "input": {"command": "./pytest 5000 3; sh wait.sh", "timeout": 2_000}}
    agent.write("project/wait.sh", "until [ -e go ]; do sleep 0.1; done\n")
    count = f"grep -h PASSED {agent.env['TMPDIR']}/claude-*/*/*/tasks/*.output > passed.txt; mkdir go"
    assert "background" in agent.play(slow, count).results[0]
    assert (agent.project / "passed.txt").read_text().count("\n") == 4998


def test_the_shell_behaves_as_without_the_prefix(agent):
    agent.approve()
    _, folder, quoted = agent.play("./pytest 2 0 && mkdir sub && cd sub", "pwd", "sh <<'E'\necho \"it's\"\nE").results
    assert (folder, quoted) == (str(agent.project / "sub"), "it's")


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


def test_the_agents_own_run_prunes_in_the_sandbox(agent):
    agent.change_settings(".claude/settings.json", lambda settings: settings["sandbox"].update(enabled=True))
    assert f"150| {CAUSE}" in agent.play("termprune run -- ./pytest 300 3").results[0]
    assert agent.query("SELECT source, pruned, host_id != '' FROM calls") == [("run", 1, 1)]


def test_claude_code_asks_about_a_background_job_with_or_without_the_prefix(agent):
    agent.approve()
    [with_prefix] = agent.play("sleep 100 & echo quick").results
    agent.termprune("uninstall", "claude-code")
    assert "Approve only if you trust it" in with_prefix
    assert agent.play("sleep 100 & echo quick").results == [with_prefix]
