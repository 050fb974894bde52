"""Imports files and folders, leaving out what an earlier run has read."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from profiler.bill.weighing import weigh
from profiler.history.files import Advance, NotAHistory, UnreadableHistory, read_events
from profiler.history.next_step import with_next_names
from profiler.history.readers import READERS
from profiler.history.record import well_formed
from profiler.history.summary import ImportSummary
from profiler.history.writer import Writer
from profiler.worker_process import Progress
from termprune.errors import TermpruneError
from termprune.log.database import connect
from termprune.log.imports import ReadHistory, last_read
from termprune.log.retention import expire

ENDINGS = (".json", ".jsonl", ".ndjson", ".json.gz", ".jsonl.gz", ".ndjson.gz", ".db")  # of files in a folder


def find_histories() -> list[Path]:
    """Returns the history files of every agent that has run under this account."""
    return [path for reader in READERS for path in sorted(set(reader.usual_files())) if _is_candidate(path)]


def import_histories(paths: Iterable[str | Path], progress: Progress = lambda done, total: None) -> ImportSummary:
    """A path that does not exist raises, before anything is read. A file that cannot be used stops no other."""
    sizes = {file: _stamp(file)[0] for path in paths for file in _files(Path(path))}
    total, done = sum(sizes.values()), 0

    def advance(share: float) -> None:
        progress(done + int(share * size), total)

    with closing(connect()) as db, Writer(db) as writer:
        for file, size in sizes.items():
            try:
                _import(db, writer, file, advance)
                writer.summary.files += 1
            except NotAHistory as error:
                writer.summary.others[file] = str(error)
            except UnreadableHistory as error:
                writer.summary.failures[file] = str(error)
            done += size
        writer.flush()
        expire(db)
        weigh(db)
    return writer.summary


def _files(path: Path) -> Iterable[Path]:
    if path.is_dir():
        return filter(_is_candidate, sorted(path.rglob("*"), key=lambda file: (file.parent, file.name)))
    if not path.is_file():
        raise TermpruneError(f"{path}: {'not a file or folder' if path.exists() else 'no such file or folder'}")
    return [path]


def _is_candidate(path: Path) -> bool:
    return path.name.lower().endswith(ENDINGS) and path.is_file()


def _stamp(file: Path) -> tuple[int, float]:
    """Returns the size and time of change. A database in use changes only its write-ahead log."""
    size, modified = 0, 0.0
    for part in (file, f"{file}-wal"):
        with suppress(OSError):
            status = os.stat(part)
            size, modified = size + status.st_size, max(modified, status.st_mtime)
    return size, modified


def _import(db: sqlite3.Connection, writer: Writer, file: Path, advance: Advance) -> None:
    """A changed history is read from its start: several hosts rewrite theirs, and parsing is the cheap part."""
    name, (size, modified) = well_formed(str(file.resolve())), _stamp(file)
    earlier = last_read(db, name)
    if (earlier.size, earlier.modified) != (size, modified):
        writer.write(with_next_names(read_events(file, advance)), modified)
        writer.mark_read(ReadHistory(name, size, modified))
