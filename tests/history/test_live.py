"""Usage stays current without an import, and what was forgotten stays away."""

import json
import sqlite3
import time
from contextlib import closing

import pytest

from profiler.history import import_histories
from profiler.history.live import update_log
from termprune.hosts.hook import answer_to
from termprune.log.calls import Call
from termprune.log.database import connect, log_path
from termprune.log.forgotten import checksum
from termprune.log.retention import forget
from termprune.pipeline.service import handle
from tests.history.histories import START, calls, claude_call, opencode_database, opencode_rows, query, write
from tests.log.test_schema import VERSION_1

SESSION, OTHER = "16132b0c-3710-4d34-8651-6143aa25bde2", "a5f7e279-08cd-496e-b79f-9f0452a9d642"


def session_of(*seconds, session=SESSION):
    return [record for at in seconds for record in claude_call(at, f"echo {at}", f"{at}\n", session)]


def requests():
    update_log()
    return query("SELECT total(requests) FROM bills")[0][0]


def test_a_history_that_a_hook_names_is_followed(tmp_path):
    path = write(tmp_path / "anywhere.jsonl", session_of(0))
    payload = {"hook_event_name": "PostToolUse", "session_id": SESSION, "transcript_path": str(path)}
    payload |= {"tool_name": "Bash", "tool_use_id": f"toolu_{0:020}", "tool_input": {"command": "echo 0"}}
    answer_to(json.dumps(payload | {"tool_response": {"stdout": "0"}}).encode())
    assert (requests(), calls("source")) == (1, [("hook",)])
    write(path, session_of(0, 10))
    assert requests() == 2


def test_of_the_usual_places_only_logged_sessions_are_read(home):
    folder = home.parent / ".claude/projects/p"
    write(folder / f"{SESSION}.jsonl", session_of(0))
    write(folder / SESSION / "subagents/agent-1.jsonl", [record | {"isSidechain": True} for record in session_of(5)])
    write(folder / f"{OTHER}.jsonl", session_of(10, session=OTHER))
    handle(Call("hook", "claude-code", SESSION, command="ls"), "")
    assert requests() == 2
    import_histories()
    write(folder / "new.jsonl", session_of(20, session="new"))
    assert requests() == 4


def test_of_opencodes_database_only_logged_sessions_are_read(home):
    folder = home.parent / ".local/share/opencode"
    folder.mkdir(parents=True)
    with closing(opencode_database(folder / "opencode.db")) as db:
        handle(Call("hook", "opencode", "ses_another", command="ls"), "")
        assert requests() == 0
        handle(Call("hook", "opencode", opencode_rows("session")[0]["id"], command="ls"), "")
        db.execute("UPDATE part SET time_updated = ?", [time.time() * 1000])
        assert requests() == 4


def test_only_an_import_by_hand_adds_a_call_that_the_first_format_may_have_forgotten(home):
    path = write(home.parent / f".claude/projects/p/{SESSION}.jsonl", session_of(0))
    home.mkdir()
    with closing(sqlite3.connect(log_path())) as db, db:
        db.executescript(VERSION_1)
        db.execute("UPDATE calls SET session = ?", [SESSION])
    update_log()
    assert query("SELECT count(*) FROM turns WHERE session = ?", SESSION) == [(1,)]
    assert import_histories([path]).calls == 1


def test_a_followed_history_that_is_damaged_or_gone_is_no_obstacle(tmp_path):
    damaged, gone = (write(tmp_path / f"{at}.jsonl", session_of(at)) for at in (0, 10))
    import_histories([damaged, gone])
    damaged.write_text("no history\n")
    gone.unlink()
    assert requests() == 2
    assert list(import_histories([damaged]).others) == [damaged]


def forgotten(**chosen):
    with closing(connect()) as db:
        forget(db, **chosen)


@pytest.mark.parametrize("chosen", [{}, {"session": SESSION}], ids=["all", "session"])
def test_a_forgotten_session_comes_back_from_no_history_copy_or_fork(tmp_path, chosen):
    import_histories([write(tmp_path / "h.jsonl", session_of(0, 10))])
    forgotten(**chosen)
    assert SESSION not in str([query(f"SELECT * FROM {name}") for (name,) in query(TABLES)])
    later = round(time.time() - START + 60)
    write(tmp_path / "h.jsonl", session_of(0, 10, 20, later))
    write(tmp_path / "fork.jsonl", session_of(0, 10, session=OTHER))
    import_histories([tmp_path])
    assert (calls("command"), requests()) == ([(f"echo {later}",)], 1)
    assert import_histories([tmp_path], forgotten=True).calls == 3


TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"


@pytest.mark.parametrize(
    ("logged", "command"),
    [
        (Call("hook", "claude-code", SESSION, command="make", host_id=f"toolu_{0:020}"), "make"),
        (Call("hook", "claude-code", SESSION, command="make", time=START + 1), "make"),
        (Call("run", command="make", time=START + 0.5), "termprune run -- make"),
    ],
    ids=["by id", "without an id", "logged by itself"],
)
def test_a_call_forgotten_before_any_import_stays_away(tmp_path, logged, command):
    forgotten(call_id=handle(logged, "private").id)
    import_histories([write(tmp_path / "h.jsonl", claude_call(0, command, "private", SESSION) + session_of(3))])
    assert calls("command") == [("echo 3",)]


def test_forgotten_rows_without_times_stay_away(tmp_path):
    rows = [{"command": "ls", "output": "private"}]
    import_histories([write(tmp_path / "h.jsonl", rows)])
    forgotten()
    assert import_histories([write(tmp_path / "h.jsonl", rows)]).calls == 0


def test_what_the_first_format_read_is_read_again_but_for_what_it_forgot(home, tmp_path):
    path = write(tmp_path / "h.jsonl", session_of(0, 10))
    home.mkdir()
    with closing(sqlite3.connect(log_path())) as db, db:
        db.executescript(VERSION_1)
        read = str(path), path.stat().st_size, path.stat().st_mtime, checksum(SESSION, f"toolu_{0:020}")
        db.execute("INSERT INTO imports VALUES (?, ?, ?, ?)", read)
    update_log()
    assert query("SELECT command FROM calls WHERE session = ?", SESSION) == [("echo 10",)]
