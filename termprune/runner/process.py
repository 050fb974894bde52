"""Starts a command, and reads its output from a pipe.

Unlike a file, a pipe holds a fast writer back, takes no disk, and cannot be truncated by `echo > /dev/stderr`.
"""

import select
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import FileIO
from typing import Any, cast

from termprune.errors import TermpruneError

BLOCK_BYTES = 1 << 20
TICK_SECONDS = 0.1
# How long the command's children may go on writing after it has exited, as `> >(tee log)` does.
GRACE_SECONDS = 0.2


def start(argv: list[str], **options: Any) -> tuple["subprocess.Popen[bytes]", FileIO]:
    """Returns the process, and the pipe that takes both its output and its errors. `options` are for `Popen`."""
    options |= {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "bufsize": 0}
    try:
        process = subprocess.Popen(argv, **options)
    except OSError:  # the shell runs a script that has no `#!`, or says why it cannot and exits 126 or 127
        process = subprocess.Popen(["/bin/sh", "-c", 'exec "$@"', "termprune", *argv], **options)
    except ValueError as error:
        raise TermpruneError(f"cannot start the command: {error}") from error
    pipe = cast(FileIO, process.stdout)
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # over the user's quota, where the default size works too
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, BLOCK_BYTES)
    return process, pipe


def read_blocks(pipe: FileIO, has_exited: Callable[[], bool]) -> Iterator[bytes]:
    """Yields what the command writes, and an empty block for each tick of silence, until it has exited.

    The pipe is closed at its end. It is left open if a process in the background still holds it.
    """
    poller = select.poll()
    poller.register(pipe, select.POLLIN)
    deadline, is_last = None, False
    while not pipe.closed and not is_last:
        if deadline is None and has_exited():
            deadline = time.monotonic() + GRACE_SECONDS
        # Decided before the read, so that the last read takes all that the command left in the pipe.
        is_last = deadline is not None and time.monotonic() > deadline
        if not poller.poll(0 if is_last else TICK_SECONDS * 1000):
            yield b""
        elif data := pipe.read(BLOCK_BYTES):
            yield data
        else:
            pipe.close()
    pause = 0.0002  # the pipe usually closes a moment before the exit status is there
    while not has_exited():
        time.sleep(pause)
        pause = min(pause * 2, TICK_SECONDS)
        yield b""
