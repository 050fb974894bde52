"""Keeps usage current without a manual import.

We follow the files that an import has read or a hook has named, and the histories of sessions that are in the log.
After an import of the usual places we follow all of those, new files included. Nothing else is opened.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from profiler.bill.weighing import weigh
from profiler.history.importer import History, read_into_log, size_and_time, usual_files, whole_history
from profiler.history.readers.opencode import Sessions
from profiler.worker_process import Progress
from termprune import faults
from termprune.log.database import connect, log_path
from termprune.log.forgotten import unrecorded_until
from termprune.log.imports import USUAL_PLACES, mark_read, read_histories
from termprune.log.scope import names_in

CLOCK_SLACK_SECONDS = 60


def bring_up_to_date(db: sqlite3.Connection, progress: Progress = lambda done, total: None) -> bool:
    """Reads the histories that changed and weighs their sessions. Returns whether any figure changed."""
    with faults.recorded("import"):
        if changed := list(_changed_histories(db)):
            summary = read_into_log(db, changed, progress)
            # These are tried again when they change, and an import by hand tells what is wrong with them.
            unusable = summary.others | summary.failures
            mark_read(db, [history.stamp._replace(whole=False) for history in changed if history.path in unusable])
    return weigh(db, progress) > 0


def update_log() -> None:
    """Runs before a command that only reads the log. Where it cannot be written, the stored figures stand."""
    if os.access(log_path(), os.W_OK) and os.access(os.path.dirname(log_path()), os.W_OK):
        with suppress(sqlite3.OperationalError), closing(connect()) as db:  # such as a full disk
            bring_up_to_date(db)


def _changed_histories(db: sqlite3.Connection) -> Iterator[History]:
    earlier, sessions = read_histories(db), set(names_in(db, "session"))
    follows_all = earlier.pop(USUAL_PLACES, None) is not None
    usual = (str(path) for reader, path in usual_files() if follows_all or reader.holds_any(path, sessions))
    for name in dict.fromkeys([*earlier, *(name if name in earlier else os.path.realpath(name) for name in usual)]):
        last = earlier.get(name)
        if (last and (last.size, last.modified) == size_and_time(name)) or not os.path.isfile(name):
            continue
        history = whole_history(Path(name))
        whole = follows_all or bool(last and last.whole)
        since = last.modified - CLOCK_SLACK_SECONDS if last and last.size >= 0 and last.whole == whole else 0
        stamp = history.stamp._replace(path=name, whole=whole)
        if whole:
            yield History(history.path, stamp, Sessions(since))
        else:  # nobody asked for this import, so it adds no other session and no call that may have been forgotten
            yield History(history.path, stamp, Sessions(since, sessions), unrecorded_until(db))
