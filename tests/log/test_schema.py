import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

import termprune
from termprune.log import database
from termprune.log.calls import Call
from termprune.log.outputs import read_view
from termprune.log.schema import migrations
from termprune.pipeline import service
from tests.stored import failing_run, query, save

VERSION_1 = (Path(__file__).parent / "version-1.sql").read_text(encoding="utf-8")


def contents(db):
    tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()]
    db.row_factory = sqlite3.Row
    return {name: list(map(dict, db.execute(f"SELECT * FROM {name} NOT INDEXED"))) for name in tables}


def shape(db):
    columns = "SELECT m.name, c.name, c.type, c.dflt_value FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c"
    return set(map(tuple, db.execute(columns)))


@pytest.fixture
def version_1(home):
    """The first format's rows, as they are before any migration."""
    home.mkdir()
    with closing(sqlite3.connect(database.log_path())) as db:
        db.executescript(VERSION_1)
        return contents(db)


def assert_holds(db, before):
    after = contents(db)
    for table, rows in before.items():
        assert rows and len(after[table]) >= len(rows), table
        assert all(old.items() <= new.items() for old, new in zip(rows, after[table], strict=False)), table


def test_a_version_1_log_opens_whole(version_1):
    with closing(database.connect()) as db:
        assert_holds(db, version_1)
        assert read_view(db, "k3f9").lines[-1] == {"number": 202, "text": "1 failed, 200 passed in 1.20s"}
    assert termprune.show("k3f9", 101, 101).text == "101| ConnectionError: the ledger refused the connection\n"
    assert termprune.prune(failing_run(), "pytest", 1).changed


def test_a_migrated_log_has_the_tables_of_a_new_one(version_1, tmp_path):
    with closing(database.connect()) as old, closing(database.connect(str(tmp_path / "new.db"))) as new:
        assert shape(old) == shape(new)


@pytest.mark.parametrize("connect", [database.connect, database.connect_readonly])
def test_the_next_migration_is_applied_by_whoever_opens_the_log(version_1, monkeypatch, connect):
    add_migration(monkeypatch, "ALTER TABLE calls ADD COLUMN extra TEXT")
    with closing(connect()) as db:
        assert_holds(db, version_1)
        assert db.execute("SELECT extra FROM calls").fetchall()


def test_a_migration_that_fails_changes_nothing(version_1, monkeypatch):
    add_migration(monkeypatch, "DELETE FROM calls", "no such statement")
    with pytest.raises(sqlite3.OperationalError):
        database.connect()
    assert query("PRAGMA user_version") == [(1,)] and query("SELECT count(*) FROM calls") == [(2,)]


def add_migration(monkeypatch, *statements):
    monkeypatch.setattr(database, "VERSION", database.VERSION + 1)
    monkeypatch.setattr(migrations, "_migrations", list(migrations._migrations))

    @migrations()
    def m999_trial(db):
        for statement in statements:
            db.execute(statement)


def test_a_new_log_uses_wal_and_its_version_counts_the_migrations():
    database.connect().close()
    assert query("PRAGMA journal_mode") == [("wal",)]
    assert query("PRAGMA user_version") == query("SELECT count(*) FROM _sqlite_migrations") == [(database.VERSION,)]


def test_an_empty_file_counts_as_an_empty_log(home, termprune_cli):
    save(home / "log.db", "")
    assert termprune_cli("show", "k3f9").stderr == "termprune: no call has the id 'k3f9'\n"


def test_a_call_is_logged_with_its_figures_and_its_text_stays_text():
    command = 'pytest -k "\'); DROP TABLE calls; --"'
    call = Call("hook", "codex", "s1", project="/shop", command=command, exit_code=1, duration_ms=40, host_id="c1")
    result = service.handle(call, failing_run(), service.Options(explicit=True))
    columns = (
        "id, agent, session, project, command, program, exit_code, duration_ms, line_count, tokens_raw, tokens_shown"
    )
    expected = (result.id, "codex", "s1", "/shop", command, "pytest", 1, 40, 202, result.tokens_raw, result.tokens)
    assert query(f"SELECT {columns} FROM calls") == [expected]
    service.handle(call, failing_run())
    assert query("SELECT count(*) FROM calls") == [(1,)], "a second hook for the same call adds nothing"


@pytest.mark.parametrize("name", ["a b", "100% #1?", "données"])
def test_the_home_may_have_any_name(tmp_path, monkeypatch, name):
    monkeypatch.setenv("TERMPRUNE_HOME", str(tmp_path / name / "home"))
    assert termprune.show(termprune.prune(failing_run(), "pytest", 1).id).total == 202
    assert (tmp_path / name / "home/log.db").exists()


def test_every_file_is_the_owners_alone(home, termprune_cli):
    call_id = termprune.prune(failing_run(), "pytest", 1).id
    for command in (["approve", "--builtin"], ["pin", call_id, "101"], ["pause"], ["hook"]):
        assert termprune_cli(*command).returncode == 0
    paths = [home, *home.rglob("*")]
    assert {"log.db", "log.db-wal", "faults.jsonl", "decisions.jsonl"} <= {path.name for path in paths}
    assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []
