import json
import re
import shutil
from pathlib import Path

import pytest

from tests.bridge.client import Client
from tests.e2e.windows.conftest import windows_path
from tests.hosts.payloads import claude_code, replacement, suite
from tests.stored import CAUSE, failing_run

HISTORIES = Path(__file__).parents[2] / "history/fixtures"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_prune_and_show(windows, encoding):
    output = (failing_run() + "✗ café\n").replace("\n", "\r\n")
    (windows.project / "test.log").write_bytes(output.encode(encoding))
    view = windows.termprune("prune", "test.log", "--command", "pytest", "--exit-code", "1")
    assert f"101| {CAUSE}\n" in view and "\r" not in view
    assert "| ✗ café\n" in windows.termprune("show", re.search(r"termprune show (\w+)", view)[1], "--grep", "caf")


def test_small_output_keeps_its_bytes(windows):
    data = b"one\r\ntwo\n\x1a\xe9"
    assert windows.start("termprune", "prune", input=data).stdout == data


def test_the_hook_logs_and_prunes_once_approved(windows):
    def answer(call_id, command, output):
        payload = claude_code(windows.project, command, output, call_id=call_id, tool_name="PowerShell")
        return windows.termprune("hook", input=json.dumps(payload | {"cwd": windows_path(windows.project)}))

    assert answer("before", "pytest.exe -v", suite()) == ""
    windows.termprune("approve", "--builtin")
    assert "150| 149 passed" in replacement(json.loads(answer("after", r"& .\venv\Scripts\pytest.exe -v", suite())))
    assert answer("content", r"Get-Content C:\logs\tests.txt", suite().replace("test_mod", "test_other")) == ""
    assert json.loads(windows.termprune("report", "--json"))["calls"] == 3


def test_import_report_and_suggest(windows, termprune_cli):
    shutil.copytree(HISTORIES, windows.project / "histories")
    windows.termprune("import", "histories")
    termprune_cli("import", windows.project / "histories")
    on_windows, on_linux = windows.termprune("report", "--json"), termprune_cli("report", "--json").stdout
    assert json.loads(on_windows)["calls"] == json.loads(on_linux)["calls"] > 0
    assert "By command" in windows.termprune("report")
    assert windows.termprune("suggest")


@pytest.mark.parametrize("host", ["claude-code", "codex", "gemini", "copilot", "opencode"])
def test_init_doctor_and_uninstall(windows, host):
    def files():
        return [path for path in windows.home.glob(".*/**/*") if path.is_file()]

    windows.termprune("init", host, "--yes")
    assert any("termprune.exe" in path.read_text(encoding="utf-8").lower() for path in files())
    [finding, *_] = [each for each in json.loads(windows.termprune("doctor", "--json")) if each["topic"] == host]
    assert "installed" in finding["message"] and "not installed" not in finding["message"]
    windows.termprune("uninstall", host, "--yes")
    assert files() == []


def test_the_hook_command_that_init_writes_runs_in_cmd(windows):
    windows.termprune("init", "gemini", "--yes")
    settings = json.loads((windows.home / ".gemini/settings.json").read_bytes())
    (windows.project / "hook.cmd").write_text("@" + settings["hooks"]["AfterTool"][0]["hooks"][0]["command"])
    payload = claude_code(windows.project, "dir", "a.py")
    done = windows.start("cmd", "/c", "hook.cmd", input=json.dumps(payload).encode())
    assert (windows.home / "termprune/log.db").exists(), done.stdout + done.stderr


def test_the_bridge(windows):
    variables = [f"{name}={value}" for name, value in windows.env.items()]
    windows.termprune("approve", "--builtin")
    with_stderr = ["bash", "-c", 'exec "$@" 2> >(cat >&2)', "bash"]  # Wine can take a pipe, but not pytest's file
    with Client(command=["env", "-i", "-C", windows.project, *variables, *with_stderr, "wine", "termprune"]) as client:
        result = client.request("termprune/prune", {"output": failing_run(), "command": "pytest", "exitCode": 1})
    assert f"101| {CAUSE}\n" in result["text"]


def test_the_mcp_server_starts(windows):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}
    assert json.loads(windows.termprune("mcp", input=json.dumps(request) + "\n"))["result"]["serverInfo"]
