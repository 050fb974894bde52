"""Imports files and folders, leaving out what an earlier run has read."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from profiler.bill.weighing import weigh
from profiler.history.events import Event, ToolCall
from profiler.history.files import NotAHistory, UnreadableHistory, read_events
from profiler.history.next_step import with_next_names
from profiler.history.readers import READERS
from profiler.history.readers.base import HistoryReader
from profiler.history.readers.opencode import ALL_SESSIONS, Sessions
from profiler.history.record import well_formed
from profiler.history.summary import ImportSummary
from profiler.history.writer import Writer
from profiler.worker_process import Progress
from termprune.errors import TermpruneError
from termprune.log.database import connect
from termprune.log.imports import USUAL_PLACES, ReadHistory, follow_history, read_histories
from termprune.log.retention import expire

_TEXT_ENDINGS = (".json", ".jsonl", ".ndjson")
ENDINGS = (".db", *(ending + packed for ending in _TEXT_ENDINGS for packed in ("", ".gz", ".zst")))  # in a folder


class History(NamedTuple):
    """A file to read, and how much of it."""

    path: Path
    stamp: ReadHistory
    sessions: Sessions = ALL_SESSIONS
    calls_since: float = 0.0


def find_histories() -> list[Path]:
    """Returns the history files of every agent that has run under this account."""
    return [path for _, path in usual_files() if path.is_file()]


def usual_files() -> Iterator[tuple[type[HistoryReader], Path]]:
    return ((reader, path) for reader in READERS for path in sorted(set(reader.usual_files())))


def import_histories(
    paths: Iterable[str | Path] | None = None, progress: Progress = lambda done, total: None, forgotten: bool = False
) -> ImportSummary:
    """Imports the paths, or else the usual places, which are followed from then on.

    A path that does not exist raises, before anything is read. A file that cannot be used stops no other.
    With `forgotten`, what `forget` removed is read again.
    """
    files = find_histories() if paths is None else [file for path in paths for file in _files(Path(path))]
    histories = list({history.stamp.path: history for history in map(whole_history, files)}.values())
    with closing(connect()) as db:
        earlier = {} if forgotten else read_histories(db)
        changed = [history for history in histories if earlier.get(history.stamp.path) != history.stamp]
        summary = read_into_log(db, changed, progress, forgotten)
        summary.files += len(histories) - len(changed)
        if paths is None:
            follow_history(db, USUAL_PLACES)
        weigh(db)
    return summary


def whole_history(path: Path) -> History:
    return History(path, ReadHistory(well_formed(os.path.realpath(path)), *size_and_time(path)))


def size_and_time(path: Path | str) -> tuple[int, float]:
    """A database in use changes only its write-ahead log."""
    size, modified = 0, 0.0
    for part in (path, f"{path}-wal"):
        with suppress(OSError, ValueError):
            status = os.stat(part)
            size, modified = size + status.st_size, max(modified, status.st_mtime)
    return size, modified


def read_into_log(
    db: sqlite3.Connection, histories: list[History], progress: Progress, forgotten: bool = False
) -> ImportSummary:
    """A changed history is read from its start: several hosts rewrite theirs, and parsing is the cheap part."""
    total, done = sum(history.stamp.size for history in histories), 0

    def advance(share: float) -> None:
        progress(done + int(share * stamp.size), total)

    with Writer(db, forgotten) as writer:
        for path, stamp, sessions, calls_since in histories:
            try:
                events = with_next_names(read_events(path, advance, sessions))
                writer.write((event for event in events if not _is_call_before(event, calls_since)), stamp.modified)
                writer.mark_read(stamp)
                writer.summary.files += 1
            except NotAHistory as error:
                writer.summary.others[path] = str(error)
            except UnreadableHistory as error:
                writer.summary.failures[path] = str(error)
            done += stamp.size
        writer.flush()
    if writer.summary.calls:
        expire(db)
    return writer.summary


def _is_call_before(event: Event, time: float) -> bool:
    return isinstance(event, ToolCall) and event.time < time


def _files(path: Path) -> Iterable[Path]:
    if path.is_dir():
        files = (file for file in path.rglob("*") if file.name.lower().endswith(ENDINGS) and file.is_file())
        return sorted(files, key=lambda file: (file.parent, file.name))
    if not path.is_file():
        raise TermpruneError(f"{path}: {'not a file or folder' if path.exists() else 'no such file or folder'}")
    return [path]
