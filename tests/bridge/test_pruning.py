import random
from contextlib import closing
from itertools import pairwise

import pytest

from termprune.log.database import connect
from termprune.rulefiles.load import trust
from tests.api.test_replay import ERRORS
from tests.bridge.client import Client, LspError
from tests.bridge.samples import PASSED_RULE, PYTEST, PYTEST_LINES

INVALID_PARAMS, METHOD_NOT_FOUND = -32602, -32601


def logged(columns):
    with closing(connect()) as db:
        return [tuple(row) for row in db.execute(f"SELECT {columns} FROM calls ORDER BY seq")]


def test_logs_at_first_and_prunes_once_approved(client, termprune_cli):
    raw = client.prune("pytest -v", PYTEST, 1, session="s")
    assert (raw["text"], raw["omitted"]) == (PYTEST, [])
    assert client.request("termprune/status") == {
        "pruning": False,
        "paused": False,
        "savedTokens": 0,
        "problem": None,
        "untrusted": None,
        "connected": False,
    }

    assert termprune_cli("approve", "--builtin").returncode == 0
    pruned = client.prune("pytest -v", PYTEST, 1, session="t")
    assert "307| tests/test_fx.py:31: AssertionError\n" in pruned["text"]
    assert "PASSED" not in pruned["text"]
    assert all(PYTEST_LINES[line["number"] - 1] == line["text"] for line in pruned["lines"])
    status = client.request("termprune/status")
    assert status["pruning"] and status["savedTokens"] > 3000

    assert [line["text"] for line in client.show(pruned["id"], 5, 7)["lines"]] == PYTEST_LINES[4:7]
    assert [line["number"] for line in client.show(pruned["id"], grep=r"rate\[17\]")["lines"]] == [19]
    assert logged("source, session, exit_code, pruned") == [("bridge", "s", 1, 0), ("bridge", "t", 1, 1)]
    assert [call["id"] for call in client.request("termprune/calls")] == [pruned["id"], raw["id"]]
    client.prune("ls", "a\n", 0)
    for search, expected in (("PYTEST", pruned), (f"{raw['id']} pytest", raw)):
        assert client.request("termprune/calls", {"search": search, "limit": 1})[0]["id"] == expected["id"]


def test_a_pause_a_broken_rule_and_log_only_give_raw_output(client, write_rules):
    write_rules(PASSED_RULE)
    assert client.prune("pytest -v", PYTEST, 1, logOnly=True)["text"] == PYTEST
    assert client.request("termprune/pause", {"paused": True})["paused"]
    assert client.prune("pytest -v", PYTEST, 1)["text"] == PYTEST
    client.request("termprune/pause", {"paused": False})
    assert client.prune("pytest -v", PYTEST, 1)["changed"]

    write_rules(PASSED_RULE.replace("' PASSED '", "'('"))
    assert client.prune("pytest -v", PYTEST, 1)["text"] == PYTEST
    assert "mine.yaml:6" in client.request("termprune/status")["problem"]


def test_a_pause_reaches_a_command_that_is_running(client, write_rules):
    write_rules(PASSED_RULE)
    stream = client.request("termprune/start", {"command": "pytest -v"})
    client.notify("termprune/chunk", stream | {"data": PYTEST})
    assert client.request("termprune/update", stream)["changed"]
    client.request("termprune/pause", {"paused": True})
    result = client.request("termprune/end", stream)
    assert (result["text"], logged("pruned")) == (PYTEST, [(0,)])
    assert not client.request("termprune/reread", {"id": result["id"]})["changed"]


def test_reading_a_call_again_is_no_run_and_no_saving(client, write_rules):
    write_rules("enable: [builtin]")
    first = client.prune("make", ERRORS, 2)
    saved = client.request("termprune/status")["savedTokens"]
    again = client.request("termprune/reread", {"id": first["id"], "budget": 100})
    assert again["tokens"] < first["tokens"] and f"termprune show {first['id']}" in again["text"]
    assert (len(logged("id")), client.request("termprune/status")["savedTokens"]) == (1, saved)


def test_the_errors_with_one_cause_can_be_fetched(client):
    errors = [f"src/m{n}.c:{n}:1: error: {'unknown type name' if n % 2 else 'too few arguments'}" for n in range(1, 9)]
    call_id = client.prune("make", "\n".join(errors), 2)["id"]
    assert [line["number"] for line in client.show(call_id, like=2)["lines"]] == [2, 4, 6, 8]


def test_the_result_of_another_tool_is_logged_under_that_tool(client):
    request = {"tool": "Read", "arguments": {"file_path": "fx.py", "from": 1}, "output": "rate = 1\n"}
    assert client.request("termprune/prune", request)["text"] == "rate = 1\n"
    assert logged("tool, command") == [("Read", "fx.py")]
    with pytest.raises(LspError, match="`arguments` must be an object"):
        client.request("termprune/prune", request | {"arguments": "fx.py"})


def test_a_budget_and_a_task_steer_the_result(client, write_rules):
    write_rules("enable: [builtin]")
    words = random.Random(1)
    output = "".join(f"error: {''.join(words.choices('ghijkl ', k=60))}\n" for _ in range(999))
    small, usual, debug = (client.prune("make", output, 2, **more) for more in ({"budget": 300}, {}, {"task": "debug"}))
    assert small["tokens"] < usual["tokens"] < debug["tokens"] < debug["tokens_raw"]


def test_a_stream_cut_anywhere_equals_the_whole(client, write_rules):
    write_rules("enable: [builtin]")
    output = "\x1b]633;C\x07" + PYTEST.replace("\n", "\r\n").replace("FAILED", "\x1b[31mFAILED\x1b[0m")
    whole = client.prune("pytest -v", output, 1)
    cutter = random.Random(2)
    for _ in range(5):
        stream = client.request("termprune/start", {"command": "pytest -v"})
        cuts = [0, *sorted(cutter.sample(range(len(output)), 400)), len(output)]
        for start, end in pairwise(cuts):
            client.notify("termprune/chunk", {**stream, "data": output[start:end]})
        assert "AssertionError" in client.request("termprune/update", stream)["text"]
        result = client.request("termprune/end", {**stream, "exitCode": 1})
        assert (result["lines"], result["omitted"]) == (whole["lines"], whole["omitted"])
        assert client.show(result["id"], 2, 2)["lines"][0]["text"] == PYTEST_LINES[1]
    assert logged("exit_code") == [(1,)] * 6


def test_a_stream_with_a_hole_fails_and_an_open_one_is_logged_at_exit(client):
    broken = client.request("termprune/start", {"command": "make"})
    client.notify("termprune/chunk", {**broken, "data": 7})
    with pytest.raises(LspError, match="no open stream"):
        client.request("termprune/end", broken)

    server = client.request("termprune/start", {"command": "npm start"})
    client.notify("termprune/chunk", {**server, "data": "listening\n"})
    client.close()
    assert logged("command, exit_code, line_count") == [("npm start", None, 1)]


@pytest.mark.parametrize("trusted", [True, False])
def test_project_rules_load_only_in_a_trusted_workspace(project, forked_termprune, trusted):
    (project / ".termprune").mkdir()
    (project / ".termprune/mine.yaml").write_text(PASSED_RULE + "enable: [quiet/npm]\n")
    trust(str(project / ".termprune"))
    with Client(project, {"trusted": trusted}, forked_termprune) as client:
        assert client.prune("pytest -v", PYTEST, 1)["changed"] is trusted
        assert client.prune("pytest -v", PYTEST, 1, cwd=str(project))["changed"] is trusted
        quiet = client.request("termprune/quieten", {"command": "npm install", "cwd": str(project)})
        assert bool(quiet["remark"]) is trusted


def test_quiet_flags_and_prompts(client, write_rules):
    untouched = {"command": "npm install", "remark": None}
    assert client.request("termprune/quieten", {"command": "npm install"}) == untouched
    write_rules("enable: [quiet/npm]")
    assert "--no-fund" in client.request("termprune/quieten", {"command": "npm install"})["command"]
    client.request("termprune/pause", {"paused": True})
    assert client.request("termprune/quieten", {"command": "npm install"}) == untouched

    assert client.request("termprune/prompt", {"tail": "ok\r\nContinue? [y/N] "}) == {"prompt": "Continue? [y/N]"}
    assert client.request("termprune/prompt", {"tail": "compiling\r\n"}) == {"prompt": None}


def test_malformed_requests_get_an_error_and_the_server_lives_on(client):
    known = client.prune("ls", "a\nb\n", 0)["id"]
    for method, params, cause in [
        ("termprune/prune", None, "`output` is missing"),
        ("termprune/prune", ["ls"], "must be an object"),
        ("termprune/prune", {"output": 3}, "`output` must be a string"),
        ("termprune/prune", {"output": "", "exitCode": "1"}, "`exitCode` must be an integer"),
        ("termprune/prune", {"output": "", "exitCode": True}, "`exitCode` must be an integer"),
        ("termprune/prune", {"output": "", "exitCode": 10**30}, "`exitCode` is too large"),
        ("termprune/prune", {"output": "", "budget": 0}, "`budget` must be 1 or more"),
        ("termprune/start", {"task": "sing"}, "unknown task"),
        ("termprune/show", {}, "`id` is missing"),
        ("termprune/show", {"id": "none"}, "none"),
        ("termprune/show", {"id": known, "from": 50, "to": 60}, "2"),
        ("termprune/show", {"id": known, "grep": "("}, "pattern"),
        ("termprune/end", {"stream": "none"}, "no open stream"),
        ("termprune/pause", {"paused": "yes"}, "true or false"),
        ("textDocument/hover", {"position": "here"}, "malformed"),
        ("textDocument/hover", None, "malformed"),
        ("workspace/textDocumentContent", {"uri": "termprune://calls/none.pruned.log"}, "none"),
        ("workspace/textDocumentContent", {"uri": "file:///etc/hosts"}, "no call's address"),
    ]:
        with pytest.raises(LspError, match=cause) as refusal:
            client.request(method, params)
        assert refusal.value.code == INVALID_PARAMS
        assert "\n" not in str(refusal.value)
    with pytest.raises(LspError) as refusal:
        client.request("termprune/unheard")
    assert refusal.value.code == METHOD_NOT_FOUND

    for body in (b"{", b"[]", b"\xff\xfe"):
        client.send(body)
    assert client.prune("ls", "half of a pair: \ud83d\n", 0)["text"].startswith("half of a pair: ")
