"""Keeps usage current without a manual import, by reading again the histories that the log already follows."""

import os
import sqlite3
from contextlib import closing

from profiler.bill.weighing import weigh
from profiler.worker_process import Progress
from termprune.log.database import connect, log_path


def bring_up_to_date(db: sqlite3.Connection, progress: Progress = lambda done, total: None) -> bool:
    """Returns whether any figure changed."""
    return weigh(db, progress) > 0


def update_log() -> None:
    """Runs before a command that only reads the log. Where it cannot be written, the stored figures stand."""
    if os.access(log_path(), os.W_OK) and os.access(os.path.dirname(log_path()), os.W_OK):
        with closing(connect()) as db:
            bring_up_to_date(db)
