import json
import os
import re
import select
import subprocess
import sys

from mcp import Client, StdioServerParameters

from tests.hosts.payloads import CAUSE, claude_code, replacement, suite


def server(*flags):
    arguments = ["-m", "termprune", "mcp", *flags]
    return Client(StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ)))


async def call(client, tool, **arguments):
    result = await client.call_tool(f"termprune_{tool}", arguments)
    return ("error: " if result.is_error else "") + result.content[0].text


async def test_by_default_it_shows_and_searches_and_cannot_run(hook, rows, tmp_path):
    hook(claude_code(tmp_path, "pytest -v", suite(fails=True), 1))
    call_id = rows()[0]["id"]
    async with server() as client:
        assert [tool.name for tool in (await client.list_tools()).tools] == ["termprune_show", "termprune_search"]
        assert (await call(client, "run", command="true", cwd=str(tmp_path))).startswith("error")
        assert re.match(r"error: .*nosuchid", await call(client, "show", id="nosuchid"))
        assert (await call(client, "search", id=call_id, pattern="(")).startswith("error")
        assert (await call(client, "show", id=call_id, first="x")).startswith("error")
        assert "9| tests/test_mod.py::test_case_9 PASSED" in await call(client, "show", id=call_id, first=9, last=10)
        assert f"75| {CAUSE}" in await call(client, "search", id=call_id, pattern="refused")
    assert len(rows("fetches")) == 2


async def test_the_run_tool_is_raw_before_approval_and_pruned_after(approve, rows, tmp_path):
    (tmp_path / "out.log").write_text(suite(fails=True))
    (tmp_path / "pytest").write_text("#!/bin/sh\ncat out.log -; exit 3\n")  # reading must not take the protocol's input
    (tmp_path / "pytest").chmod(0o755)
    async with server("--run-tool", "--agent", "cursor") as client:
        assert await call(client, "run", command="./pytest", cwd=str(tmp_path)) == suite(fails=True) + "\n[exit 3]\n"
        approve()
        pruned = await call(client, "run", command="./pytest", cwd=str(tmp_path))
        assert f"75| {CAUSE}" in pruned
        assert "exit 3" in pruned
        slow = await call(client, "run", command="echo begun; sleep 600", cwd=str(tmp_path), timeout=2)
        assert re.search(r"begun\n\[stopped after", slow)
        assert "no such folder" in await call(client, "run", command="true", cwd=str(tmp_path / "none"))
    assert {(call["source"], call["agent"]) for call in rows()} == {("mcp", "cursor")}


async def test_the_unlisted_hook_tool_answers_as_the_hook_does_and_sees_a_new_approval(approve, tmp_path):
    async with server() as client:

        async def ask(payload):
            return json.loads((await client.call_tool("hook", payload)).content[0].text)

        assert await ask(claude_code(tmp_path, "pytest -v", suite())) == {}
        assert await ask({"nonsense": 1}) == {}
        approve()
        assert "150| 149 passed" in replacement(await ask(claude_code(tmp_path, "pytest", suite(), call_id="second")))


def test_a_command_with_any_task_runs_and_ends_with_the_server(tmp_path):
    os.mkfifo(tmp_path / "alive")
    arguments = {"command": "exec sleep 600 > alive", "cwd": str(tmp_path), "task": "why test_login fails"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "termprune_run", "arguments": arguments}},
    ]
    command = [sys.executable, "-m", "termprune", "mcp", "--run-tool"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        print(
            *(json.dumps({"jsonrpc": "2.0"} | message) for message in messages),
            sep="\n",
            file=process.stdin,
            flush=True,
        )
        with open(tmp_path / "alive") as alive:  # opens once the command runs
            process.terminate()
            assert process.wait(30) == 143
            assert select.select([alive], [], [], 30)[0] and alive.read() == ""
