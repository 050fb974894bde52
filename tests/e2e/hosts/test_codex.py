"""What the model receives from the real Codex: in code mode, when it polls, and through the resident hook."""

import json
import re
import shutil
import sys

import pytest

from tests.e2e.hosts import rows_server
from tests.e2e.hosts.agents import RETRIED, SETUPS
from tests.hosts.payloads import CAUSE, suite

pytestmark = [pytest.mark.parametrize("host", ["codex"]), RETRIED]
CODE_MODE = [*SETUPS["codex"].command, "-m", "gpt-6.3-astra"]
SHELLS = [{"shell": shell, "login": login} for shell in ("/bin/bash", "/usr/bin/zsh") for login in (True, False)]
POLLED = """
let result = await tools.exec_command({cmd: "make", yield_time_ms: 6000});
text(result.output + "[polling]\\n");
await tools.exec_command({cmd: "mkdir go"});
while (result.session_id) text(result = await tools.write_stdin({session_id: result.session_id}));
"""


def script(command, **options):
    return {"code": f"text(await tools.exec_command({json.dumps({'cmd': command} | options)}))"}


def test_a_failure_in_code_mode_is_pruned_in_bash_and_zsh_and_can_be_fetched(agent):
    agent.approve()
    steps = [script("./pytest 5000 3", **shell) for shell in SHELLS]
    fetch = script("termprune show <ID> 1200-1200", login=False)
    *failures, fetched = agent.play(*steps, fetch, command=CODE_MODE).results
    for failure in failures:
        assert f"2500| {CAUSE}" in failure and '"exit_code":3' in failure and len(failure) < 3000
    assert "1200| tests/test_mod.py::test_case_1200 PASSED" in fetched
    query = "SELECT exit_code, pruned, line_count FROM calls WHERE command LIKE './%'"
    assert agent.query(query) == [(3, 1, 5000)] * len(SHELLS)
    assert agent.query("SELECT first FROM fetches") == [(1200,)]


def test_a_script_gets_content_whole_however_often_it_asks(agent):
    agent.approve()
    count = {"code": "text((await tools.exec_command({cmd: 'cd . && cat rules.py'})).output.split('def ').length)"}
    assert [result.split()[-1] for result in agent.play(count, count, command=CODE_MODE).results] == ["81", "81"]


@pytest.mark.parametrize("mode", ["code mode", "direct"])
def test_a_polled_run_is_pruned_piece_by_piece(agent, mode):
    agent.approve()
    agent.write("project/Makefile", "all:\n\t@./pytest 3000 3 || true\n\t@sh wait.sh\n\t@./pytest 3000 0; exit 2\n")
    agent.write("project/wait.sh", "until [ -e go ]; do sleep 0.1; done\n")
    if mode == "code mode":
        first, last = agent.play({"code": POLLED}, command=CODE_MODE).results[0].split("[polling]")
    else:
        start = {"tool": "exec_command", "input": {"cmd": "make", "yield_time_ms": 6000}}
        poll = {"tool": "write_stdin", "input": {"session_id": "<SESSION>"}}
        first, _, last = agent.play(start, "mkdir go", poll).results
    assert f"1500| {CAUSE}" in first and "still running" in first
    assert "6000| 2999 passed" in last and "[exit 2;" in last and CAUSE not in last
    assert len(first + last) < 4000
    assert agent.query("SELECT exit_code, pruned, line_count FROM calls WHERE command = 'make'") == [(2, 1, 6001)]


def test_the_sandbox_and_the_rules_hold_in_code_mode(agent):
    agent.approve()
    agent.write(".codex/rules/more.rules", 'prefix_rule(pattern=["make", "deploy"], decision="forbidden")\n')
    recipes = "deploy:\n\tmkdir deployed\nall:\n\t./pytest 5000 0; mkdir $$TERMPRUNE_HOME/rules/new\n"
    agent.write("project/Makefile", recipes)
    denied, confined = agent.play(script("make deploy"), script("make all"), command=CODE_MODE).results
    assert "rejected" in denied and not (agent.project / "deployed").exists()
    assert "Read-only file system" in confined and "lines omitted" in confined


def test_output_is_raw_in_a_read_only_sandbox_and_in_a_terminal(agent):
    agent.approve()
    read_only = [word.replace("workspace-write", "read-only") for word in CODE_MODE]
    assert "test_case_70 " in agent.play(script("./pytest 150 3"), command=read_only).results[0]
    assert "test_case_70 " in agent.play(script("./pytest 150 3", tty=True), command=CODE_MODE).results[0]


def test_commands_run_when_termprunes_home_has_been_deleted(agent):
    shutil.rmtree(agent.home / "termprune")
    assert "test_case_70 " in agent.play(script("./pytest 150 3"), command=CODE_MODE).results[0]


def test_a_file_read_that_is_too_long_for_a_hooks_answer_stays_whole(agent):
    agent.approve()
    source = "".join(f"def rule_{n}(ledger): return ledger.sum_{n * 7}()\n" for n in range(400))
    agent.write("project/long.py", source)
    assert source in agent.play("cat long.py").results[0]


def test_an_mcp_result_is_pruned_when_the_model_calls_the_tool_itself(agent):
    agent.approve()
    server = {"command": sys.executable, "args": [rows_server.__file__], "default_tools_approval_mode": "approve"}
    options = [f"-cmcp_servers.lab.{key}={json.dumps(value)}" for key, value in (server | {"required": True}).items()]
    call = {"namespace": "mcp__lab", "tool": "rows", "input": {}}
    [result] = agent.play(call, command=[*SETUPS["codex"].command, *options]).results
    assert result.count("customer_name") == 1 and re.findall(r"name (\d+)", result) == list(map(str, range(100)))
    code = {"code": "text((await tools.mcp__lab__rows({})).content[0].text.match(/customer_name/g).length)"}
    assert agent.play(code, command=[*CODE_MODE, *options]).results[0].endswith("100")
    assert agent.query("SELECT pruned FROM calls WHERE tool LIKE 'mcp%' ORDER BY seq") == [(1,), (0,)]


def test_the_model_gets_raw_output_once_the_resident_server_is_killed(agent):
    agent.approve()
    session = agent.play("./pytest 150 3", {"kill": "mcp"}, "./pytest 140 0")
    assert session.killed == 1 and "test_case_70 " not in session.results[0]
    assert suite(140) in session.results[1]


def test_the_run_tool_works_in_code_mode(agent):
    agent.approve()
    agent.termprune("init", "codex", "--run-tool")
    arguments = json.dumps({"command": "./pytest 5000 3", "cwd": str(agent.project)})
    options = ['-cmcp_servers.termprune.default_tools_approval_mode="approve"', "-cmcp_servers.termprune.required=true"]
    code = {"code": f"text(await tools.mcp__termprune__termprune_run({arguments}))"}
    assert f"2500| {CAUSE}" in agent.play(code, command=[*CODE_MODE, *options]).results[0]


def test_a_sub_agent_is_never_told_that_it_saw_what_its_parent_did(agent):
    agent.approve()
    spawn = {"namespace": "multi_agent_v1", "tool": "spawn_agent", "input": {"message": "Read rules.py"}}
    wait = "for i in $(seq 100); do [ -e done ] || sleep 0.2; done"
    session = agent.play("cat rules.py", spawn | {"beside": ["cat rules.py", "mkdir done"]}, wait, "cat rules.py")
    assert (agent.project / "done").exists(), session.results[1]
    assert sum("def rule_40" in result for result in session.results) == 2
    assert agent.query("SELECT pruned FROM calls WHERE command = 'cat rules.py' ORDER BY seq") == [(0,), (0,), (1,)]


def test_codex_reads_the_allow_rule_as_covering_show_alone(agent):
    agent.termprune("init", "codex", "--allow-show")
    check = ["codex", "execpolicy", "check", "--rules", str(agent.home / ".codex/rules/termprune.rules"), "termprune"]
    assert '"allow"' in agent.play(command=check, prompt="show").printed
    assert '"allow"' not in agent.play(command=check, prompt="run").printed


def test_doctor_notices_that_codex_skips_untrusted_hooks(agent):
    agent.play("ls", command=[word for word in SETUPS["codex"].command if "hook-trust" not in word])
    findings = json.loads(agent.termprune("doctor", "--json", check=False))
    [problem] = [finding for finding in findings if finding["level"] == "problem"]
    assert problem["topic"] == "codex"
    assert "never fired" in problem["message"]
