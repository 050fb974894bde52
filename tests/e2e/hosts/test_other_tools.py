"""Reads, edits and MCP results, and the process that a host keeps to answer them."""

import json
import re
import sys

import pytest

from tests.e2e.hosts import rows_server
from tests.e2e.hosts.agents import RETRIED
from tests.hosts.payloads import CAUSE

pytestmark = RETRIED

# The tools that read and edit, and their names for the path, the old text and the new.
FILE_TOOLS = {
    "claude-code": ("Read", "Edit", "file_path", "old_string", "new_string"),
    "gemini": ("read_file", "replace", "file_path", "old_string", "new_string"),
    "copilot": ("view", "edit", "path", "old_str", "new_str"),
    "opencode": ("read", "edit", "filePath", "oldString", "newString"),
}
LAB = {"command": sys.executable, "args": [rows_server.__file__]}
MCP_SETTINGS = {
    "claude-code": (".claude.json", {"mcpServers": {"lab": LAB}}, "mcp__lab__rows"),
    "gemini": (".gemini/settings.json", {"mcpServers": {"lab": LAB}}, "mcp_lab_rows"),
    "copilot": (".copilot/mcp-config.json", {"mcpServers": {"lab": LAB | {"tools": ["*"]}}}, "lab-rows"),
    "opencode": (
        ".config/opencode/opencode.json",
        {"mcp": {"lab": {"type": "local", "command": [sys.executable, rows_server.__file__]}}},
        "lab_rows",
    ),
}


def file_steps(agent):
    reader, editor, path, old, new = FILE_TOOLS[agent.host]
    target = {path: str(agent.project / "rules.py")}
    purpose = {"instruction": "Rename it."} if agent.host == "gemini" else {}

    def edit(before, after):
        return {"tool": editor, "input": target | purpose | {old: before, new: after}}

    return {"tool": reader, "input": target}, edit


@pytest.mark.parametrize("host", FILE_TOOLS)
def test_a_second_read_is_folded_an_edit_then_works_and_an_mcp_result_is_pruned(agent, host):
    agent.approve()
    name, servers, mcp_tool = MCP_SETTINGS[host]
    agent.change_settings(name, lambda settings: settings.update(servers))
    read, edit = file_steps(agent)
    steps = [read, edit("sum_280()", "total()"), read, edit("sum_70()", "mean()"), {"tool": mcp_tool, "input": {}}]
    first, _, again, _, rows = agent.play(*steps).results
    assert all(f"def rule_{number}(" in first for number in range(80))
    assert "rule_20(" not in again
    assert "rule_60(" not in again
    changed = "def rule_40(ledger): return ledger.total()"
    numbered = {"claude-code": f"\n41\t{changed}", "opencode": f"\n41: {changed}"}
    assert numbered.get(host, f"\n{changed}") in again
    assert host in numbered or re.search(
        r"\[\d+-(3\d|40)\b", again
    )  # where no line has a number, the marker's range gives it
    assert "ledger.mean()" in (agent.project / "rules.py").read_text()
    assert all(f"name {number}" in rows for number in range(100)), rows
    assert len(rows) < len(json.dumps(rows_server.ROWS, indent=2)) / 2
    assert ("<untrusted_context>" in rows) == (host == "gemini")
    assert agent.query("SELECT pruned, tokens_raw > 1000 FROM calls WHERE tool LIKE '%rows'") == [(1, 1)]


@pytest.mark.parametrize("host", ["claude-code", "opencode"])
def test_one_process_answers_and_its_death_costs_the_agent_nothing(agent):
    agent.approve()
    session = agent.play("./pytest 150 3", {"kill": "--stay"}, "./pytest 151 3", "./pytest 152 0")
    before, after, later = session.results
    assert session.killed == 1
    assert f"75| {CAUSE}" in before
    assert CAUSE in after  # raw, unless the host has noticed the death in time to start another
    assert "152| 151 passed" in later


@pytest.mark.parametrize("host", ["claude-code"])
def test_claude_code_without_the_mod_prunes_successes_through_its_hooks(agent):
    agent.approve()
    agent.termprune("init", "claude-code", "--no-plugin")
    read, edit = file_steps(agent)
    success, failure, _, _, again = agent.play(
        "./pytest 150 0", "./pytest 151 3", read, edit("sum_280()", "total()"), read
    ).results
    assert "150| 149 passed" in success
    assert CAUSE in failure
    assert "\n41\tdef rule_40(ledger): return ledger.total()" in again
    assert "rule_20(" not in again


@pytest.mark.parametrize("host", ["claude-code"])
def test_a_background_report_is_logged_at_its_size_and_left_alone(agent):
    agent.approve()
    report = "\n".join(f"Finding {number}: rule_{number} reads sum_{number * 7} twice." for number in range(350))
    task = {"description": "Review", "prompt": "Review rules.py", "subagent_type": "general-purpose"}
    steps = [{"tool": "Agent", "input": task, "beside": [{"say": report}]}]
    session = agent.play(*steps)
    assert json.dumps(report)[1:-1] in json.dumps(session.requests[-1])
    assert agent.query("SELECT pruned FROM calls WHERE tool = 'Agent' AND tokens_raw > 3000") == [(0,)]
