"""Each agent's history gives the right calls, usage and compactions."""

import gzip
import json
import shutil
import tempfile
from contextlib import closing

import pytest

from profiler.history import import_histories
from termprune.log.calls import Call
from termprune.pipeline.service import handle
from tests.history.histories import (
    FIXTURES,
    START,
    calls,
    claude_call,
    claude_says,
    codex,
    codex_call,
    lines,
    opencode_database,
    opencode_rows,
    outputs,
    query,
    stamp,
    write,
)

BASELINE = [("./noisy.sh 100", 0), ("./noisy.sh 100 3", 3), ("./noisy.sh 5000", 0), ("./noisy.sh 5000 3", 3)]
FIRST_LINE = "tests/test_mod.py::test_case_1 PASSED [line 1]\n"
USAGE = "SELECT input_tokens, cache_read_tokens, cache_write_tokens, output_tokens FROM turns ORDER BY time"


def fixture(pattern):
    (path,) = FIXTURES.rglob(pattern)
    return path


@pytest.mark.parametrize(
    ("agent", "pattern"),
    [("claude-code", "16132b0c*.jsonl"), ("gemini", "session-*.jsonl"), ("copilot", "events.jsonl")],
)
def test_commands_exit_codes_and_bare_output(agent, pattern):
    summary = import_histories([fixture(pattern)])
    assert (summary.calls, summary.turns, summary.unknown) == (6, 7, {})
    assert calls()[:4] == BASELINE
    assert set(calls("agent, source, tool")) == {(agent, "import", "shell")}
    for output in outputs()[:2]:
        assert output.startswith(FIRST_LINE)
        assert output.endswith(("summary: 100 lines", "WARNING middle marker on stderr"))


@pytest.mark.parametrize("pattern", ["16132b0c*.jsonl", "session-*.jsonl"])
def test_a_cut_output_is_stored_whole_but_counted_as_shown(pattern):
    import_histories([fixture(pattern)])
    assert "test_case_2400 PASSED" in outputs()[2]
    raw, host, shown = calls("tokens_raw, tokens_host, tokens_shown")[2]
    assert raw > host == shown


def test_claude_code_sub_agents_share_the_session():
    import_histories(FIXTURES.glob("claude/projects/*/a5f7e279*"))
    assert calls("subagent, tool, command, terminal") == [
        ("", "Read", "/home/dev/project/noisy.sh", 0),
        ("a376dc7369722bc00", "shell", "./noisy.sh 20 1", 1),
        ("", "Agent", "Run tests", 0),
    ]
    assert set(calls("session, project")) == {("a5f7e279-08cd-496e-b79f-9f0452a9d642", "/home/dev/project")}
    assert [output is None for output in outputs()] == [True, False, True]


def test_claude_code_usage_counts_once_with_its_final_figures(tmp_path):
    blocks = [claude_says(at, {"type": "text", "text": "Hm"}, message_id="m", output_tokens=at) for at in (1, 90)]
    boundary = {"type": "system", "subtype": "compact_boundary", "sessionId": "s1", "timestamp": stamp(200)}
    import_histories([write(tmp_path / "h.jsonl", [*blocks, boundary])])
    assert query("SELECT time, input_tokens, output_tokens FROM turns") == [(START + 1, 10, 90)]
    assert query("SELECT session, time FROM compactions") == [("s1", START + 200)]


def test_a_history_cannot_name_a_file_outside_the_hosts_folder(tmp_path):
    (tmp_path / "private.txt").write_text("not for the log\n" * 50)
    notice = f"<persisted-output>\nOutput too large (1MB). Full output saved to: {tmp_path / 'private.txt'}\n"
    import_histories([write(tmp_path / "h.jsonl", claude_call(0, "make", notice))])
    assert outputs() == [notice]


def test_codex_usage_and_compaction():
    summary = import_histories([fixture("*-5609-*.jsonl")])
    assert calls() == [("./noisy.sh 20 1", 1), ("./noisy.sh 20", 0)]
    assert (summary.turns, summary.compactions) == (4, 1)
    assert query(USAGE)[0] == (9048, 100, 0, 20)


def test_codex_code_mode_gives_the_commands_and_not_the_scripts():
    import_histories([fixture("*-c613-*.jsonl")])
    assert [code for _, code in calls()] == [3, 3, 3, 0, 3]
    assert all(host_id.startswith("exec-") for (host_id,) in calls("host_id"))
    assert all(FIRST_LINE in output for output in outputs())


def test_codex_polls_belong_to_the_command(tmp_path):
    running = "Chunk ID: a\nWall time: 1.0 seconds\nProcess running with session ID 7\nOutput:\none\n"
    ended = "Chunk ID: b\nWall time: 1.0 seconds\nProcess exited with code 2\nOutput:\n\ntwo\n"
    records = (
        *codex_call("c1", "exec_command", {"cmd": "make"}, running),
        *codex_call("c2", "write_stdin", {"session_id": 7}, ended),
        *codex_call("c3", "exec_command", {"cmd": "serve"}, running),
    )
    import_histories([write(tmp_path / "r.jsonl", codex(*records))])
    assert calls("tool, command, exit_code") == [
        ("write_stdin", "", None),
        ("shell", "make", 2),
        ("shell", "serve", None),
    ]
    assert outputs() == [None, "one\n\ntwo\n", "one\n"]


def test_older_codex_shapes(tmp_path):
    usage = {"input_tokens": 50, "cached_input_tokens": 30, "output_tokens": 4, "total_tokens": 54}
    count = "event_msg", {"type": "token_count", "info": {"total_token_usage": usage, "last_token_usage": usage}}
    wrapped = json.dumps({"output": "no such file\n", "metadata": {"exit_code": 2}})
    script = {"type": "custom_tool_call", "call_id": "c3", "name": "exec"}
    printed = json.dumps({"chunk_id": "a", "exit_code": 1, "output": "FAIL\n"})
    records = (
        *codex_call("c1", "shell", {"command": ["bash", "-lc", "ls nope"]}, wrapped),
        count,
        count,
        *codex_call("c2", "shell_command", {"command": "pwd"}, "Exit code: 0\nWall time: 0 seconds\nOutput:\n/src\n"),
        script | {"input": 'text(await tools.exec_command({"cmd":"go test \\"./...\\""}))'},
        {"type": "custom_tool_call_output", "call_id": "c3", "output": [{"text": printed}]},
    )
    import_histories([write(tmp_path / "r.jsonl", codex(*records))])
    assert calls() == [("ls nope", 2), ("pwd", 0), ('go test "./..."', 1)]
    assert outputs() == ["no such file\n", "/src\n", "FAIL\n"]
    assert query(USAGE) == [(20, 30, 0, 4)]


def test_a_codex_sub_agent_adds_only_its_own_calls(tmp_path):
    inherited = codex_call("call_" + "a" * 24, "exec_command", {"cmd": "ls"}, "a\n")
    own = codex_call("call_" + "b" * 24, "exec_command", {"cmd": "pwd"}, "/\n")
    meta = {"id": "child", "source": {"subagent": {"thread_spawn": {"parent_thread_id": "thread"}}}}
    write(tmp_path / "1.jsonl", codex(*inherited))
    write(tmp_path / "2.jsonl", codex(("session_meta", {"id": "thread"}), *inherited, *own, meta=meta))
    import_histories([tmp_path])
    assert calls("session, subagent, command") == [("thread", "", "ls"), ("thread", "child", "pwd")]


def test_gemini_document_of_a_sub_agent(tmp_path):
    records = [json.loads(line) for line in fixture("session-*.jsonl").read_text().splitlines()]
    messages = list({record["id"]: record for record in records if "id" in record}.values())
    messages.append({"type": "user", "timestamp": stamp(0), "content": [{"text": "<state_snapshot>…"}]})
    path = tmp_path / "app/chats/parent/child.json"
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(records[0] | {"sessionId": "child", "messages": messages}, indent=2))
    (tmp_path / "app/.project_root").write_text("/src/app\n")
    assert import_histories([path]).compactions == 1
    assert calls()[:4] == BASELINE
    assert set(calls("session, subagent, project")) == {("parent", "child", "/src/app")}


def test_a_gemini_command_that_a_signal_ended(tmp_path):
    shown = "<untrusted_context>\nOutput: half\nSignal: 9\nProcess Group PGID: 77\n</untrusted_context>"
    result = [{"functionResponse": {"response": {"output": shown}}}]
    call = {"id": "c", "name": "run_shell_command", "args": {"command": "make"}, "result": result}
    records = [{"sessionId": "s", "projectHash": "h"}, {"type": "gemini", "id": "m", "toolCalls": [call]}]
    import_histories([write(tmp_path / "h.jsonl", records)])
    assert (calls(), outputs()) == ([("make", 137)], ["half"])


def test_copilot_saved_output(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    name = fixture("events.jsonl").read_text().partition("Saved to: /tmp/")[2].partition("\\n")[0]
    (tmp_path / name).write_text("whole\n" * 999)
    import_histories([fixture("events.jsonl")])
    assert outputs()[2] == "whole\n" * 999


def test_opencode_database_is_left_as_it_was(tmp_path):
    opencode_database(tmp_path / "opencode.db").close()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    summary = import_histories([tmp_path])
    assert (summary.calls, summary.turns, summary.compactions, summary.unknown) == (2, 4, 1, {})
    assert set(calls("agent, project, tool")) == {("opencode", "/home/dev/project", "shell")}
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_opencode_database_in_use_and_then_its_export(tmp_path):
    with closing(opencode_database(tmp_path / "opencode.db")) as db:
        db.execute("UPDATE part SET data = replace(data, '\"completed\"', '\"running\"')")
        assert import_histories([tmp_path]).calls == 0
        db.execute("UPDATE part SET data = replace(data, '\"running\"', '\"completed\"')")
        assert import_histories([tmp_path]).calls == 2
    parts = opencode_rows("part")
    messages = [
        {
            "info": json.loads(message["data"]) | {"id": message["id"]},
            "parts": [json.loads(part["data"]) for part in parts if part["message_id"] == message["id"]],
        }
        for message in opencode_rows("message")
    ]
    summary = import_histories(
        [write(tmp_path / "x.json", [{"info": opencode_rows("session")[0], "messages": messages}])]
    )
    assert (summary.calls, summary.known, summary.turns, summary.compactions) == (0, 2, 0, 0)


def test_opencode_2_with_a_migrated_session_a_fork_and_a_sub_agent(tmp_path):
    def add(session, created, message, time, parent=None):
        state = {"status": "completed", "input": {"command": "ls"}, "content": [{"type": "text", "text": "a\n"}]}
        tool = {
            "type": "tool",
            "id": "call_" + str(time) * 12,
            "name": "shell",
            "state": state | {"metadata": {"exit": 2}},
        }
        data = {"model": {"id": "m"}, "time": {"created": time}, "content": [tool], "tokens": {"input": 10}}
        db.execute("INSERT INTO session_v2 VALUES (?, ?, '/src', ?)", [session, parent, created])
        db.execute("INSERT INTO session_message VALUES (?, ?, 'assistant', 1, ?)", [message, session, json.dumps(data)])

    with closing(opencode_database(tmp_path / "opencode.db")) as db:
        db.execute("CREATE TABLE session_v2 (id, parent_id, directory, time_created)")
        db.execute("DROP TABLE IF EXISTS session_message")
        db.execute("CREATE TABLE session_message (id, session_id, type, seq, data)")
        migrated = opencode_rows("session")[0]["id"]
        add(migrated, 1, "msg_1", 2)
        add("ses_fork", 3, "msg_2", 2)
        add("ses_child", 4, "msg_3", 5, parent=migrated)
    handle(Call("hook", "opencode", "ses_child", command="ls", host_id="call_" + "5" * 12), "a\n")
    import_histories([tmp_path])
    assert calls("subagent, command, exit_code") == [("", "ls", 2), ("ses_child", "ls", 2)]
    assert query("SELECT session FROM turns ORDER BY time") == [(migrated,), ("ses_child",)]


def test_pi(tmp_path):
    def entry(role, content, **fields):
        return {"type": "message", "timestamp": stamp(0), "message": {"role": role, "content": content, **fields}}

    asks = [
        {"type": "toolCall", "id": name, "name": name, "arguments": {"command": "make"}} for name in ("bash", "read")
    ]
    records = [
        {"type": "session", "id": "p", "cwd": "/src"},
        entry("assistant", asks),
        entry("toolResult", [{"text": "no rule\n\nCommand exited with code 2"}], toolCallId="bash", isError=True),
        entry("toolResult", [{"text": "text"}], toolCallId="read"),
        {"type": "compaction", "timestamp": stamp(9)},
    ]
    assert import_histories([write(tmp_path / "p.jsonl", records)]).compactions == 1
    assert calls("agent, project, tool, exit_code") == [("pi", "/src", "shell", 2), ("pi", "/src", "read", None)]
    assert outputs() == ["no rule", None]


def test_another_agents_history_is_not_taken_for_claude_codes(tmp_path):
    qwen = [{"sessionId": "q", "type": kind, "message": {"parts": [{"text": "Hi"}]}} for kind in ("user", "assistant")]
    path = write(tmp_path / "q.jsonl", [{"sessionId": "q", "type": "system", "subtype": "ui_telemetry"}, *qwen])
    assert list(import_histories([path]).others) == [path]


def test_what_claude_code_loaded_and_used(tmp_path):
    def note(kind, **fields):
        return {"type": "attachment", "sessionId": "s1", "attachment": {"type": kind, **fields}}

    records = [
        note("skill_listing", content="- deploy: Ships it.\n- kit:lint: Checks it.\n- idle: Does nothing."),
        note("deferred_tools_delta", addedNames=["Monitor", "mcp__my_db__get", "mcp__mail__send"]),
        note("mcp_instructions_delta", addedNames=["my db"], addedBlocks=["Ask first."]),
        note("instructions", files=[{"path": "/src/CLAUDE.md", "content": "Be brief."}]),
        {"type": "user", "sessionId": "s1", "message": {"content": "<command-name>/kit:lint</command-name>"}},
        claude_says(1, {"type": "tool_use", "name": "Skill", "input": {"skill": "deploy"}}),
        claude_says(2, {"type": "tool_use", "name": "mcp__my_db__get"}),
    ]
    import_histories([write(tmp_path / "h.jsonl", records)])
    expected = {"mail": 0, "my_db": 1, "/src/CLAUDE.md": 0, "deploy": 1, "idle": 0, "kit": 1}
    assert dict(query("SELECT name, used FROM loaded WHERE tokens > 0")) == expected


def test_a_vscode_export_whose_parts_have_ids_of_their_own(tmp_path):
    asks = [{"id": name, "name": name, "arguments": "{}"} for name in ("think", "read_file")]
    asks.append({"id": "run", "name": "run_in_terminal", "arguments": '{"command": "make"}'})
    results = {ask["id"]: {"content": [{"value": ask["id"]}]} for ask in asks}
    part = {"kind": "toolInvocationSerialized"}
    parts = [
        part | {"toolCallId": "1", "toolId": "copilot_readFile"},
        part | {"toolCallId": "2", "toolSpecificData": {"commandLine": {"original": "make"}}},
    ]
    metadata = {"toolCallRounds": [{"toolCalls": asks}], "toolCallResults": results}
    chat = {"responderUsername": "x", "requests": [{"response": parts, "result": {"metadata": metadata}}]}
    import_histories([write(tmp_path / "chat.json", [chat])])
    assert calls("tool, byte_count") == [("read_file", 9), ("shell", 3)]


@pytest.mark.parametrize(("address", "project"), [("file:///src/my%20app", "/src/my app"), ("file:///c%3A/a", "c:/a")])
def test_vscode_chat(tmp_path, address, project):
    shutil.copytree(FIXTURES / "vscode", tmp_path / "w")
    write(tmp_path / "w/workspace.json", [{"folder": address}])
    import_histories([tmp_path / "w/chatSessions"])
    assert calls("project, command, exit_code, duration_ms")[1] == (project, "echo builtin; ls /nonexistent", 2, 29)
    assert outputs()[1] == "builtin\nls: cannot access '/nonexistent': No such file or directory"


def test_vscode_changes_and_copilots_own_record(tmp_path):
    def invocation(call_id):
        return {"kind": "toolInvocationSerialized", "toolCallId": call_id, "toolId": "copilot_readFile"}

    metadata = {
        "promptTokens": 900,
        "toolCallRounds": [
            {"toolCalls": [{"id": "b__vscode-1", "name": "read_file", "arguments": '{"filePath": "x"}'}]}
        ],
        "toolCallResults": {"b__vscode-1": {"content": [{"value": {"node": {"children": [{"text": "12345"}]}}}]}},
    }
    changes = [
        {"kind": 0, "v": {"sessionId": "chat", "requests": []}},
        {"kind": 2, "k": ["requests"], "v": [{"requestId": "r", "response": [invocation("a")]}]},
        {"kind": 2, "k": ["requests", 0, "response"], "i": 0, "v": [invocation("b")]},
        {"kind": 1, "k": ["requests", 0, "result"], "v": {"metadata": metadata}},
        {"kind": 1, "k": ["requests", 7, "result"], "v": {}},
    ]
    assert import_histories([write(tmp_path / "chat.jsonl", changes)]).unknown == {"change": 1}
    assert calls("host_id, tool, command, byte_count") == [("b", "read_file", "x", 5)]
    assert query(USAGE) == [(900, 0, 0, 0)]


def test_mini_swe_agent(tmp_path):
    response = {"id": "r", "usage": {"prompt_tokens": 70, "completion_tokens": 9}}
    messages = [
        {"role": "assistant", "content": "First look.\n```bash\nls -F\n```", "extra": {"response": response}},
        {"role": "user", "content": "<returncode>1</returncode>\n<output>\nsrc/\n</output>"},
    ]
    import_histories([write(tmp_path / "t.json", [{"trajectory_format": "mini-swe-agent-1", "messages": messages}])])
    assert (calls(), outputs(), query(USAGE)) == ([("ls -F", 1)], ["src/\n"], [(70, 0, 0, 9)])


def test_plain_rows_compressed(tmp_path):
    rows = [
        {"tool": "shell", "command": "ls", "output": "a_file.py\nb_file.py\n", "exit_code": 0, "next": "cat a_file.py"},
        {"tool": "Read", "command": None, "output": "text", "exit_code": None, "next": None},
        {"command": "make", "output": "", "agent": "mine", "session": 7, "project": "/p", "time": "2099-01-01T00:00Z"},
    ]
    (tmp_path / "app").mkdir()
    (tmp_path / "app/monday.jsonl.gz").write_bytes(gzip.compress(lines(rows).encode()))
    import_histories([tmp_path])
    assert calls("agent, session, project, tool, terminal, next_words") == [
        ("other", "monday", "app", "shell", 1, "a_file.py"),
        ("other", "monday", "app", "Read", 0, ""),
        ("mine", "7", "/p", "shell", 1, ""),
    ]


def test_plain_files_of_one_name_are_both_imported(tmp_path):
    for folder in "ab":
        write(tmp_path / folder / "calls.jsonl", [{"command": "pwd", "output": folder}])
    assert import_histories([tmp_path]).calls == 2


@pytest.mark.parametrize("indent", [None, 2])
def test_plain_rows_as_one_list_with_numbers_as_text(tmp_path, indent):
    rows = [
        {"command": "make", "output": "built", "exit_code": "2", "time": "1790000000.5", "session": "007"},
        {"command": "ls", "output": "a", "exit_code": "n/a", "time": 1790000001, "session": 7},
    ]
    (tmp_path / "calls.json").write_text(json.dumps(rows, indent=indent))
    import_histories([tmp_path / "calls.json"])
    assert calls("command, exit_code, time, session") == [
        ("make", 2, 1790000000.5, "007"),
        ("ls", None, 1790000001, "7"),
    ]
