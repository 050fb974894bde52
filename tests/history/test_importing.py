"""A second run, a live agent, and files that are not as they should be."""

import gzip
import json
import sys
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from profiler.history import files, find_histories, import_histories, measuring
from profiler.history.events import ToolCall
from profiler.history.files import read_events
from profiler.suggestions import suggest
from termprune.log.calls import Call
from termprune.log.compression import zstandard
from termprune.log.database import connect
from termprune.log.retention import forget
from termprune.log.scope import Scope
from termprune.log.totals import totals
from termprune.pipeline.service import handle, note_compaction, note_tool
from termprune.rulefiles.load import trust
from tests.history.histories import FIXTURES, START, calls, claude_call, claude_says, lines, outputs, query, write

THREE = [record for at in (0, 10, 20) for record in claude_call(at, f"echo {at}", f"é {at}\n")]
IMPORTED = [("echo 0", 0), ("echo 10", 0), ("echo 20", 0)]
HISTORIES = sorted(path for path in FIXTURES.rglob("*.jsonl") if path.parent.name != "opencode")


def test_a_second_run_and_a_copy_add_nothing(tmp_path):
    first = import_histories([FIXTURES])
    (tmp_path / "copy.jsonl").write_bytes(HISTORIES[0].read_bytes())
    second = import_histories([FIXTURES, tmp_path])
    assert first.calls == len(calls()) == 33
    assert (second.calls, second.turns, second.compactions) == (0, 0, 0)


@pytest.mark.parametrize("history", HISTORIES, ids=lambda path: path.name[-20:])
def test_a_history_imported_while_it_grows_ends_as_if_imported_once(history, tmp_path, monkeypatch):
    monkeypatch.setattr("profiler.history.readers.codex.ABANDONED_AFTER", float("inf"))
    data, path = history.read_bytes(), tmp_path / history.name

    def imported(sizes, home):
        monkeypatch.setenv("TERMPRUNE_HOME", str(tmp_path / home))
        for size in sizes:
            path.write_bytes(data[:size])
            assert not import_histories([path]).unknown
        return calls("host_id, command, exit_code, output_hash, next_words"), query("SELECT * FROM turns ORDER BY time")

    assert imported([*range(900, len(data), len(data) // 7), len(data)], "often") == imported([len(data)], "once")


def test_a_forgotten_call_stays_forgotten_when_the_history_grows(tmp_path):
    import_histories([write(tmp_path / "h.jsonl", THREE[:4])])
    with closing(connect()) as db:
        forget(db, calls("id")[0][0])
    import_histories([write(tmp_path / "h.jsonl", THREE)])
    assert calls() == IMPORTED[1:]


def test_a_trusted_projects_masks_apply(tmp_path):
    folder = tmp_path / "app/.termprune"
    folder.mkdir(parents=True)
    (folder / "own.yaml").write_text(
        "pack: own\nreason: r\nrules:\n- {id: a, action: mask, match: 'PIN-\\d+', reason: r}"
    )
    trust(str(folder))
    records = [record | {"cwd": str(folder.parent)} for record in claude_call(0, "login PIN-4711", "used PIN-4711")]
    import_histories([write(tmp_path / "h.jsonl", records)])
    assert outputs()[0].startswith("used ")
    assert "4711" not in str([calls(), outputs()])


def test_a_fork_adds_only_what_came_after_it(tmp_path):
    write(tmp_path / "a.jsonl", THREE[:4])
    write(tmp_path / "b.jsonl", [record | {"sessionId": "fork"} for record in THREE])
    assert import_histories([tmp_path]).turns == 3
    assert calls("session") == [("s1",), ("s1",), ("fork",)]


def test_next_words_come_from_the_next_response_only(tmp_path):
    secret = "ghp_" + "a1B2" * 9
    records = [
        *claude_call(
            0, "make known_target", f"known_target src/app.py late_name sibling_name {secret}\n", message_id="m"
        ),
        *claude_call(5, "ls sibling_name", "", message_id="m"),
        claude_says(10, {"type": "text", "text": f"known_target fails in /home/dev/src/app.py, given {secret}"}),
        claude_says(20, {"type": "text", "text": "late_name"}),
    ]
    import_histories([write(tmp_path / "h.jsonl", records[:4])])
    import_histories([write(tmp_path / "h.jsonl", records)])
    assert calls("next_words") == [("app.py",), ("",)]
    assert secret not in outputs()[0]


def test_a_call_that_a_hook_logged_with_its_id_gains_next_words(tmp_path):
    handle(Call("hook", "claude-code", "s1", command="ls", host_id=f"toolu_{0:020}"), "a_file.py\n")
    records = [*claude_call(0, "ls", "[pruned]"), claude_says(9, {"type": "text", "text": "Open a_file.py"})]
    assert import_histories([write(tmp_path / "h.jsonl", records)]).known == 1
    assert calls("source, next_words") == [("hook", "a_file.py")]


def test_calls_that_a_hook_logged_without_an_id_count_once(tmp_path):
    records = [record for at in (0, 3, 6) for record in claude_call(at, "make", "ok")]
    for second in (1.1, 4.1):
        handle(Call("hook", "claude-code", "s1", command="make", time=START + second), "ok")
    handle(Call("hook", "claude-code", "another", command="make", time=START + 7), "ok")
    import_histories([write(tmp_path / "h.jsonl", records)])
    assert sorted(calls("session, source")) == [("another", "hook"), ("s1", "hook"), ("s1", "hook"), ("s1", "import")]


def test_another_tools_call_that_a_hook_logged_counts_once():
    (history,) = FIXTURES.rglob("a5f7e279*.jsonl")
    read = next(event for event in read_events(history) if isinstance(event, ToolCall))
    note_tool(Call("hook", *read.place, read.tool, read.command, time=read.time), read.output)
    import_histories([history])
    assert calls("source, tool") == [("hook", "Read"), ("import", "Agent")]


def test_a_run_that_logged_itself_counts_once_and_joins_the_session(tmp_path):
    handle(Call("run", command="pytest -q", time=START + 0.5), "ok")
    handle(Call("run", command="make", time=START + 0.6), "ok")
    import_histories([write(tmp_path / "h.jsonl", claude_call(0, "termprune run -- pytest -q", "ok"))])
    assert calls("source, session, command") == [("run", "s1", "pytest -q"), ("run", "", "make")]


def test_a_compaction_that_a_hook_noted_counts_once(tmp_path):
    note_compaction("claude-code", "s1")
    ((noted,),) = query("SELECT time FROM compactions")
    boundary = {"type": "system", "subtype": "compact_boundary", "sessionId": "s1", "timestamp": noted - 2}
    assert import_histories([write(tmp_path / "h.jsonl", [boundary])]).compactions == 0


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\n" + text.replace("\n", "\n \n"),
        lambda text: text.rstrip(),
        lambda text: text + '{"type": "assistant", "mess',
    ],
)
def test_files_as_they_are_really_saved(tmp_path, saved):
    (tmp_path / "H.JSONL").write_bytes(saved(lines(THREE)).encode())
    assert not import_histories([tmp_path]).unknown
    assert (calls(), outputs()[0]) == (IMPORTED, "é 0\n")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("h.jsonl", lines(THREE).encode("utf-16")),
        ("h.jsonl", b"\xfe\xff" + lines(THREE).replace("\n", "\r\n").encode("utf-16-be")),
        ("h.jsonl.zst", zstandard().compress(lines(THREE).encode())),
    ],
    ids=["UTF-16", "UTF-16 big-endian", "Zstandard"],
)
def test_other_encodings_and_compressions(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    import_histories([tmp_path])
    assert (calls(), outputs()[0]) == (IMPORTED, "é 0\n")


@pytest.mark.parametrize(
    ("time", "cause"), [("01/02/2026 10:00", "more than one way"), ("Feb 1, 2026", "not ISO 8601")]
)
def test_a_date_is_never_guessed(tmp_path, time, cause):
    (problem,) = import_histories(
        [write(tmp_path / "h.jsonl", [{"command": "ls", "output": "", "time": time}])]
    ).problems
    assert time in problem and cause in problem
    assert not calls()


def test_unknown_and_unreadable_records_are_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_RECORD", 9000)
    odd = ["cut sh", "[1]", "[" * 5000, json.dumps({"type": "x" * 20_000}), '{"type": "novelty"}', ""]
    (tmp_path / "h.jsonl").write_text("\n".join(odd) + lines(THREE))
    assert import_histories([tmp_path]).unknown == {"unreadable line": 4, "novelty": 1}
    assert calls() == IMPORTED


def test_half_an_emoji_is_no_obstacle(tmp_path):
    import_histories([write(tmp_path / "h.jsonl", claude_call(0, "echo \ud83d", "cut \ud83d", session="\ud83d"))])
    assert outputs() == ["cut ?"]


def test_a_damaged_archive_stops_no_other_file(tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(lines(THREE).encode())[:40])
    write(tmp_path / "b.jsonl", THREE)
    summary = import_histories([tmp_path])
    assert (summary.calls, list(summary.failures)) == (3, [tmp_path / "a.jsonl.gz"])


def test_the_log_is_free_while_reading_and_a_cancelled_import_goes_on_later(tmp_path, monkeypatch):
    monkeypatch.setattr("profiler.history.writer.BATCH_CALLS", 20)
    path = write(tmp_path / "h.jsonl", [{"command": f"echo {n}", "output": "x", "pad": "-" * 900} for n in range(900)])

    def progress(done, total):
        with closing(connect()) as db:
            db.executescript("PRAGMA busy_timeout = 0; BEGIN IMMEDIATE; COMMIT")
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_histories([path], progress)
    assert 0 < len(calls()) < 900
    import_histories([path])
    assert calls("command") == [(f"echo {n}",) for n in range(900)]


def test_workers_give_the_same_figures(tmp_path, monkeypatch):
    columns = "host_id, program, tokens_raw, tokens_pruned, rules, next_words"
    import_histories([FIXTURES])
    alone = calls(columns), outputs()
    monkeypatch.setenv("TERMPRUNE_HOME", str(tmp_path))
    monkeypatch.setattr(measuring, "WORKERS_AFTER", 0)
    import_histories([FIXTURES])
    assert (calls(columns), outputs()) == alone


def _places(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [place for key, child in children for place in [(*path, key), *_places(child, (*path, key))]]


ODD = st.sampled_from(
    [None, True, -1, 10**30, float("nan"), 1e300, "", "\0", "\ud83d", [], [[]], {}, [{}], "9999-12-31"]
)


@given(st.sampled_from(HISTORIES), st.randoms(use_true_random=True), ODD)
def test_no_field_of_a_wrong_kind_stops_an_import(tmp_path_factory, history, random, odd):
    records = [json.loads(line) for line in history.read_text().splitlines()]
    for *parents, key in sorted(random.sample(_places(records), 40), key=len, reverse=True):
        holder = records
        for parent in parents:
            holder = holder[parent]
        holder[key] = odd
    summary = import_histories([write(tmp_path_factory.mktemp("odd") / history.name, records)])
    assert summary.files + len(summary.others) == 1


def test_histories_are_found_in_their_usual_and_chosen_places(home, tmp_path, monkeypatch):
    editor = {"darwin": "Library/Application Support", "win32": "."}.get(sys.platform, ".config")
    usual = [
        ".claude/projects/p/s.jsonl",
        ".claude/projects/p/s/subagents/agent-1.jsonl",
        ".codex/sessions/2026/01/02/rollout-1.jsonl",
        ".codex/archived_sessions/rollout-2.jsonl",
        ".gemini/tmp/p/chats/session-1.json",
        ".codex/sessions/2026/01/01/rollout-0.jsonl.zst",
        ".cache/.gemini/tmp/p/chats/session-2.jsonl",
        ".pi/agent/sessions/p/s.jsonl",
        ".local/share/opencode/chosen.sqlite",
        ".gemini/tmp/p/chats/parent/child.jsonl",
        ".copilot/session-state/s/events.jsonl",
        ".local/share/opencode/opencode.db",
        f"{editor}/Code/User/workspaceStorage/h/chatSessions/s.jsonl",
    ]
    for name in (".claude/.credentials.json", ".codex/auth.json", ".gemini/oauth_creds.json"):
        write(home.parent / name, [])
    monkeypatch.setenv("OPENCODE_DB", "chosen.sqlite")
    expected = {write(home.parent / name, []) for name in usual}
    assert set(find_histories()) == expected
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path))
    moved = write(tmp_path / "projects/p/s.jsonl", [])
    assert set(find_histories()) == {moved} | {path for path in expected if ".claude" not in path.parts}


def test_the_command_imports_what_it_finds(termprune_cli, home):
    assert "No history found" in termprune_cli("import").stdout
    write(home.parent / ".claude/projects/p/s.jsonl", [*THREE, {"type": "\x1b[2Jnew"}])
    write(home.parent / ".claude/projects/p/empty.jsonl", [])
    done = termprune_cli("import")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[:2] == [
        "Imported 3 calls and 3 model responses from 1 history.",
        "Skipped 1 unknown record: '\\x1b[2Jnew' (1).",
    ]


@pytest.mark.parametrize(
    ("name", "cause"), [("missing", "no such file"), ("notes.txt", "not a history"), ("empty", "holds no history")]
)
def test_a_bad_path_is_a_one_line_error(termprune_cli, tmp_path, name, cause):
    (tmp_path / "notes.txt").write_text("hello\n")
    (tmp_path / "empty").mkdir()
    done = termprune_cli("import", name)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert f"{name}: {cause}" in done.stderr


@pytest.mark.parametrize("value", ["many", -5, [3], 1e30])
def test_a_count_that_cannot_be_read_is_named(tmp_path, value):
    usage = {"input_tokens": value, "output_tokens": 7, "cache_read_input_tokens": None}
    message = {"id": "m", "model": "claude-opus-4-6", "content": [], "usage": usage}
    record = {"type": "assistant", "sessionId": "s", "timestamp": START, "message": message}
    summary = import_histories([write(tmp_path / "h.jsonl", [*THREE, record])])
    assert "Some values of input_tokens are not counts" in summary.describe()


def test_other_tools_show_what_they_could_save_although_their_text_is_not_stored(tmp_path):
    found = "".join(f"src/shop/checkout/payments/card.py:{n}:total_{n} = 1\n" for n in range(300))
    search = {"tool": "Grep", "command": "total", "output": found}
    read = {"tool": "Read", "command": "card.py", "output": found}

    def saving_after(rows):
        import_histories([write(tmp_path / "h.jsonl", rows)])
        with closing(connect()) as db:
            assert totals(db, Scope()).prunable == 0
            return next(each for each in suggest(db) if each.id == "tools").saved_tokens

    assert saving_after([read]) == 0
    assert 0 < saving_after([read, search]) < saving_after([read, search, read]) < 3 * calls("tokens_shown")[0][0]
    assert not query("SELECT * FROM outputs")
