"""Opens the call log."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from termprune import faults
from termprune.errors import TermpruneError
from termprune.home import in_home, private_opener

VERSION = 2  # the number of migrations; kept in user_version so that a hook need not import them
BUSY_SECONDS = 5.0
MAX_WAL_BYTES = 1 << 20
DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
Identity = tuple[int, str, int]  # process, path and inode


def log_path() -> str:
    return in_home("log.db")


def connect(path: str | None = None) -> sqlite3.Connection:
    """A connection in autocommit mode, to a log that is up to date. A damaged log is set aside for a new one."""
    path = path or log_path()
    identity = _identity(path)
    try:
        return _connect(path)
    except sqlite3.DatabaseError as error:
        if not _set_aside_if_damaged(identity, error):
            raise
        return _connect(path)


def _connect(path: str) -> sqlite3.Connection:
    if not os.path.exists(path):
        _create(path)
    db = _open(path, "mode=rw")
    try:
        if _version(db, path) < VERSION:
            _migrate(db)
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute("PRAGMA secure_delete = ON")  # `forget` could not find the copies that earlier deletions left
    except BaseException:
        db.close()
        raise
    return db


def connect_readonly(path: str | None = None) -> sqlite3.Connection:
    """Works in a sandbox that cannot write to the home. Where there is no log yet, gives an empty one."""
    path = path or log_path()
    if not os.path.exists(path):
        db = _open(":memory:", "mode=memory")
        _migrate(db)
        return db
    db = _open(path, "mode=ro")
    try:
        version = _version(db, path)
    except sqlite3.OperationalError:
        # WAL needs a side file that cannot be made here. That it is missing means that nobody is writing.
        db.close()
        db = _open(path, "immutable=1")
        version = _version(db, path)
    if version < VERSION:
        db.close()
        return connect(path)
    return db


def _open(path: str, option: str) -> sqlite3.Connection:
    escaped = path.replace("%", "%25").replace("?", "%3F").replace("#", "%23")
    db = sqlite3.connect(
        f"file:{escaped}?{option}", uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    db.row_factory = sqlite3.Row
    return db


def _version(db: sqlite3.Connection, path: str) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise TermpruneError(f"{path} was written by a newer termprune (format {version}); upgrade termprune")
    return version


def _create(path: str) -> None:
    """Builds the log under another name, so that agents starting together never meet half of one."""
    draft = f"{path}.{os.urandom(4).hex()}.tmp"
    os.close(private_opener(draft, os.O_CREAT | os.O_WRONLY))
    try:
        with closing(_open(draft, "mode=rw")) as db:
            db.execute("PRAGMA auto_vacuum = INCREMENTAL")
            _migrate(db)
        with suppress(FileExistsError):
            os.link(draft, path)
    finally:
        os.remove(draft)


def _migrate(db: sqlite3.Connection) -> None:
    from sqlite_utils import Database

    from termprune.log.schema import migrations

    db.execute("PRAGMA journal_mode = WAL")
    with transaction(db):
        migrations.apply(Database(db, execute_plugins=False))
        db.execute(f"PRAGMA user_version = {VERSION}")


def _set_aside_if_damaged(identity: Identity, error: BaseException) -> bool:
    """Renames a log that SQLite calls damaged. It is never deleted: `sqlite3 FILE .recover` may still read it."""
    if getattr(error, "sqlite_errorcode", 0) & 0xFF not in DAMAGE_CODES:
        return False
    path = identity[1]
    if identity != _identity(path):  # another agent was quicker, and this is its new log
        return True
    aside = f"{path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            os.rename(path + suffix, aside + suffix)
    faults.record("log", f"the log was damaged ({error}) and was set aside as {aside}")
    return True


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """Takes the write lock at once, since a lock taken later cannot be waited for."""
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


_idle: list[tuple[Identity, sqlite3.Connection]] = []


@contextmanager
def borrowed(path: str | None = None) -> Iterator[sqlite3.Connection]:
    """A connection that stays open for the next call, since opening one costs more than logging a call."""
    path = path or log_path()
    db = None
    with suppress(IndexError):
        identity, db = _idle.pop()
        if identity != _identity(path):
            if identity[0] == os.getpid():  # a parent process's connection must not be touched
                db.close()
            db = None
    db = db or connect(path)
    identity = _identity(path)
    try:
        _version(db, path)
        yield db
    except BaseException as error:
        db.close()
        _set_aside_if_damaged(identity, error)
        raise
    _empty_long_wal(db, path)
    _idle.append((identity, db))


def _empty_long_wal(db: sqlite3.Connection, path: str) -> None:
    """A hook exits without closing the log, so nothing else would stop the WAL file, which each hook reads, growing."""
    with suppress(OSError, sqlite3.Error):
        if os.path.getsize(path + "-wal") > MAX_WAL_BYTES:
            db.execute("PRAGMA busy_timeout = 0")  # while another process reads or writes, a later call will do it
            try:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")


def _identity(path: str) -> Identity:
    try:
        return os.getpid(), path, os.stat(path).st_ino
    except FileNotFoundError:
        return os.getpid(), path, 0
