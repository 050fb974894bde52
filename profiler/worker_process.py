"""Runs heavy jobs in another process, where they neither slow the interface nor share one core.

The process is a plain subprocess. `multiprocessing` would import the caller's main module again, and cannot start
while Textual holds standard error.
"""

import copyreg
import os
import pickle
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import TypeVar, cast

from termprune.errors import TermpruneError
from termprune.log.database import connect

PROGRESS_SECONDS = 0.1
Answer = TypeVar("Answer")
Progress = Callable[[int, int], None]  # is told how much is done and how much there is; may raise to cancel
Work = Callable[[sqlite3.Connection, Progress], Answer]


class Worker(AbstractContextManager["Worker"]):
    """A process that does one job at a time. Leaving the `with` block ends it, even in the middle of a job."""

    def __init__(self, label: str) -> None:
        self._label = label
        # The worker gets the same modules as this process, and never those of the working folder.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        command = [sys.executable, "-P", "-m", __name__]
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)

    def run(self, work: Work[Answer], progress: Progress = lambda done, total: None) -> Answer:
        """Waits for the job's answer. The job and its answer must pickle."""
        jobs, replies = self._process.stdin, self._process.stdout
        assert jobs and replies
        try:
            pickle.dump(work, jobs)
            jobs.flush()
            while (reply := pickle.load(replies))[0] == "progress":
                progress(*reply[1])
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise TermpruneError(f"{self._label} stopped: its process ended early") from error
        if reply[0] == "error":
            raise TermpruneError(reply[1])
        return cast(Answer, reply[1])

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        with suppress(OSError), self._process:  # closes the pipes, though a job may be half written
            pass


def _serve() -> None:
    """Answers each pickled job with its progress, and then its result or its error, until the input ends."""
    if hasattr(os, "nice"):
        os.nice(5)
    copyreg.pickle(sqlite3.Row, lambda row: (dict, (dict(row),)))  # type: ignore[arg-type, return-value]
    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # so that a stray print is not taken for a reply
    reported = 0.0

    def reply(kind: str, value: object) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    def progress(done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > PROGRESS_SECONDS:
            reported = time.monotonic()
            reply("progress", (done, total))

    while True:
        work = pickle.load(sys.stdin.buffer)
        try:
            with closing(connect()) as db:
                reply("answer", work(db, progress))
        except Exception as error:
            reply("error", str(error) or repr(error))


if __name__ == "__main__":
    _serve()
