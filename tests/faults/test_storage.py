"""Whatever is wrong with the disk or the log, the agent gets its output and what was logged is still there."""

import os
import random
import resource
import sqlite3
from contextlib import closing

import pytest

import termprune
from termprune import faults
from termprune.log import database
from tests.stored import CAUSE, complaint, failing_run, query

# Root may write anywhere until it gives these up.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []


@pytest.fixture
def logged(termprune_cli):
    """The id of a call that another process logged, so that nothing holds the log open."""
    termprune_cli("prune", "--command", "pytest", input=failing_run())
    return query("SELECT id FROM calls")[0][0]


def room_for(size):
    """Writing past this size fails in the new process, as on a full disk."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def shown(start, call_id, **options):
    out, err = start("-m", "termprune", "show", call_id, "101", **options).communicate()
    return (out + err).decode()


@pytest.mark.parametrize("room", [0, 33_000])
def test_a_full_disk(logged, agents_get, start, room):
    assert agents_get(preexec_fn=room_for(room)) == "raw"
    assert shown(start, logged, preexec_fn=room_for(room)) == f"101| {CAUSE}\n"
    assert agents_get() == "pruned" and query("PRAGMA integrity_check") == [("ok",)]


def test_a_disk_that_fills_during_a_large_output(logged, start):
    noise = random.Random(1)
    output = b"".join(noise.randbytes(500).hex().encode() + b"\n" for _ in range(9000))
    assert start("-m", "termprune", "prune", preexec_fn=room_for(1_500_000)).communicate(output) == (output, b"")
    assert CAUSE in shown(start, logged)


def test_a_read_only_home(home, logged, agents_get, start):
    assert agents_get() == "pruned"
    paths = [home, *home.rglob("*")]
    before = {path: path.read_bytes() for path in paths if path.is_file()}
    for path in paths:
        path.chmod(0o500 if path.is_dir() else 0o400)
    try:
        assert agents_get(prefix=AS_A_USER) == "raw"
        assert shown(start, logged, prefix=AS_A_USER) == f"101| {CAUSE}\n"
        assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before
    finally:
        for path in paths:
            path.chmod(0o700)


def test_a_home_that_cannot_be_made(agents_get, tmp_path, monkeypatch):
    monkeypatch.setenv("TERMPRUNE_HOME", str(tmp_path / "suite.log/home"))
    assert agents_get() == "raw"


@pytest.mark.parametrize("damage", ["header", "pages", "cut short"])
def test_a_damaged_log_is_set_aside_and_never_deleted(home, logged, agents_get, termprune_cli, damage):
    sound = (home / "log.db").read_bytes()
    damaged = {
        "header": b"?" * 100 + sound[100:],
        "pages": sound[:16384].ljust(len(sound), b"?"),
        "cut short": sound[:9000],
    }
    (home / "log.db").write_bytes(damaged[damage])
    assert "log.db" in complaint(termprune_cli("show", logged))
    first = termprune_cli("prune", "--command", "pytest", input=failing_run())
    assert first.returncode == 0 and CAUSE in first.stdout
    assert agents_get() == "pruned"
    (aside,) = [path for path in home.glob("log.db.damaged-*") if not path.name.endswith(("-wal", "-shm"))]
    assert aside.read_bytes() == damaged[damage] and str(aside) in faults.recent(9)[0]["message"]
    assert str(aside) in termprune_cli("forget", "--all", "--yes").stdout and aside.exists()


def test_an_agent_that_meets_the_damage_late_leaves_the_new_log_alone(home):
    with pytest.raises(sqlite3.DatabaseError), database.borrowed():
        for path in list(home.glob("log.db*")):
            path.rename(path.with_name("earlier-" + path.name))
        call_id = termprune.prune(failing_run(), "pytest", 1).id
        with closing(sqlite3.connect(__file__)) as no_database:
            no_database.execute("PRAGMA user_version")
    assert termprune.show(call_id).total == 202


def test_a_damaged_output_is_named(logged, termprune_cli):
    query("UPDATE outputs SET data = substr(data, 1, 40)")
    assert "the stored output is damaged" in complaint(termprune_cli("show", logged))


def test_a_newer_log_is_refused_and_untouched(home, logged, agents_get, termprune_cli):
    query(f"PRAGMA user_version = {database.VERSION + 1}")
    before = (home / "log.db").read_bytes()
    assert agents_get() == "raw"
    for command in (["show", logged], ["report"], ["forget", "--all", "--yes"]):
        assert "newer termprune" in complaint(termprune_cli(*command))
    assert "newer termprune" in termprune_cli("doctor").stdout
    assert (home / "log.db").read_bytes() == before


def test_a_bug_in_the_engine_gives_the_raw_output_and_is_recorded(monkeypatch):
    monkeypatch.setattr("termprune.pipeline.original.Original.pruned", lambda *_: 1 / 0)
    assert termprune.prune(failing_run(), "pytest", 1).text == failing_run()
    assert "ZeroDivisionError" in faults.recent(1)[0]["message"]


def test_the_record_of_faults_is_bounded(home):
    for number in range(2000):
        faults.record("test", f"{number} {'x' * 9000}")
    assert sum(path.stat().st_size for path in home.iterdir()) < 2.1 * faults.MAX_FILE_BYTES
    assert faults.recent(1)[0]["message"].startswith("1999 ")
