"""What the model receives from each real CLI."""

import json
import re

import pytest

from tests.e2e.hosts.agents import RETRIED, SETUPS
from tests.hosts.payloads import CAUSE, suite

pytestmark = [pytest.mark.parametrize("host", SETUPS), RETRIED]

EXIT_3 = {
    "claude-code": "Exit code 3",
    "codex": "Process exited with code 3",
    "gemini": "Exit Code: 3",
    "copilot": "completed with exit code 3",
    "opencode": "[exit 3;",  # the host itself never tells the model
}


def test_before_approval_output_is_raw_and_every_call_is_logged_once(agent, host):
    session = agent.play("./pytest 150 0", "./pytest 150 3")
    success, failure = session.results
    assert suite(150) in success
    assert f"test_case_74 PASSED\n{CAUSE}\ntests/test_mod.py::test_case_76 " in failure
    assert "termprune" not in success + failure
    assert "termprune show ID FROM-TO" in json.dumps(session.requests[-1])  # the instructions
    calls = [(host, "./pytest 150 0", 0, 0), (host, "./pytest 150 3", 3, 0)]
    query = "SELECT agent, command, exit_code, pruned FROM calls ORDER BY seq"
    assert agent.query(query) == calls
    agent.termprune("import")
    assert agent.query(query) == calls
    assert re.search(rf"ok +{host} +hooks installed, last fired", agent.termprune("doctor"))


def test_after_approval_output_is_pruned_and_can_be_fetched(agent, host):
    agent.approve()
    steps = ["./pytest 150 0", "./pytest 5000 0", "./pytest 5000 3", "termprune show <ID> 1200-1350", "touch denied"]
    small, large, failure, fetched, _ = agent.play(*steps).results
    assert "150| 149 passed in 1.20s" in small
    assert "test_case_70 " not in small
    assert "| 4999 passed in 1.20s" in large
    assert f"2500| {CAUSE}" in failure
    assert "5000| 1 error, 4998 passed" in failure
    assert EXIT_3[host] in failure
    assert max(len(small), len(large), len(failure)) < 3000
    assert all(re.search(rf"\b{line}\| (ok {line}|\S+_{line} PASSED)", fetched) for line in range(1200, 1351))
    assert not (agent.project / "denied").exists()
    logged = agent.query("SELECT command, pruned FROM calls WHERE command LIKE './%' ORDER BY seq")
    assert logged == [(command, 1) for command in steps[:3]]


def test_the_agents_own_run_is_pruned_for_the_model_and_raw_for_a_file(agent):
    run = "termprune run -- ./pytest 300 3"
    view, fetched, *_ = agent.play(
        run, "termprune show <ID> 70-70", f"{run} > stdout", f"{run} > a.output 2>&1"
    ).results
    assert f"150| {CAUSE}" in view and "70| tests/test_mod.py::test_case_70 " in fetched
    assert [(agent.project / name).read_text().count("\n") for name in ("stdout", "a.output")] == [300, 300]
    assert agent.query("SELECT pruned, agent != '' FROM calls WHERE command LIKE '%300 3'") == [(1, 1)]


def test_the_agent_works_on_when_termprune_is_gone_and_after_uninstall(agent, host):
    agent.approve()
    program = str(
        next(folder for folder in agent.env["PATH"].split(":") if (agent.home / folder / "termprune").exists())
    )
    ours = [path for path in agent.home.glob(".*/**/*") if path.is_file() and program in path.read_text()]
    assert ours
    for path in ours:
        path.write_text(path.read_text().replace(program, "/gone"))
    assert suite(150) in agent.play("./pytest 150 0").results[0]
    agent.termprune("uninstall", host, "--yes")
    assert not any("termprune" in path.read_text() for path in ours if path.exists())
    assert suite(150) in agent.play("./pytest 150 0").results[0]
