"""The program that does one heavy job for the app.

On a thread, the job would share the interpreter with the interface and make every key several times slower.
"""

import copyreg
import os
import pickle
import sqlite3
import sys
import time
from contextlib import closing
from typing import Any

from termprune.log.database import connect

SIZE_BYTES = 8
PROGRESS_SECONDS = 0.1


def main() -> None:
    """Reads a pickled job, and writes pickles, each after its size: progress, and then an answer or an error."""
    if hasattr(os, "nice"):
        os.nice(5)
    copyreg.pickle(sqlite3.Row, _as_dict)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # so that a stray print is not taken for an answer
    work = pickle.load(sys.stdin.buffer)
    reported = 0.0

    def send(kind: str, value: object) -> None:
        data = pickle.dumps((kind, value))
        answers.write(len(data).to_bytes(SIZE_BYTES) + data)
        answers.flush()

    def progress(done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > PROGRESS_SECONDS:
            reported = time.monotonic()
            send("progress", (done, total))

    try:
        with closing(connect()) as db:
            send("answer", work(db, progress))
    except Exception as error:
        send("error", str(error) or repr(error))


def _as_dict(row: sqlite3.Row) -> Any:
    return dict, (dict(row),)


if __name__ == "__main__":
    main()
