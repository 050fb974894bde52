"""Starts a command, and reads its output from a pipe.

Unlike a file, a pipe holds a fast writer back, takes no disk, and cannot be truncated by `echo > /dev/stderr`.
"""

import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import IO, Any

from termprune.errors import TermpruneError

if sys.platform == "win32":
    import _winapi
    import msvcrt
else:
    import fcntl

BLOCK_BYTES = 1 << 20
TICK_SECONDS = 0.1
PEEK_SECONDS = 0.001
# How long the command's children may go on writing after it has exited, as `> >(tee log)` does.
GRACE_SECONDS = 0.2


def start(command: str | Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
    """Starts a shell line, or a program with its arguments. `options` are for `Popen`."""
    if not command:
        raise TermpruneError("no command to run")
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "bufsize": 0} | options
    try:
        process = _start_on_windows(command, options) if sys.platform == "win32" else _start_on_posix(command, options)
    except (ValueError, OSError) as error:
        raise TermpruneError(f"cannot start the command: {error}") from error
    if sys.platform == "linux" and process.stdout:
        with suppress(OSError):  # over the user's quota, where the default size works too
            fcntl.fcntl(process.stdout, fcntl.F_SETPIPE_SZ, BLOCK_BYTES)
    return process


def _start_on_posix(command: str | Sequence[str], options: dict[str, Any]) -> "subprocess.Popen[bytes]":
    if isinstance(command, str):  # agents write for bash, whatever the person's own shell is
        paths = (os.path.join(folder, "bash") for folder in os.get_exec_path() if os.path.isabs(folder))
        command = [next((path for path in paths if os.access(path, os.X_OK)), "/bin/sh"), "-c", "--", command]
    try:
        return subprocess.Popen(command, **options)
    except OSError:  # the shell runs a script that has no `#!`, or says why it cannot and exits 126 or 127
        return subprocess.Popen(["/bin/sh", "-c", 'exec "$@"', "termprune", *command], **options)


def _start_on_windows(command: str | Sequence[str], options: dict[str, Any]) -> "subprocess.Popen[bytes]":
    from shutil import which

    if isinstance(command, str) and os.environ.get("MSYSTEM"):  # Git Bash started us
        command = ["bash", "-c", "--", command]
    if not isinstance(command, str) and (program := which(command[0])):  # it finds npm.cmd, as a shell would
        return subprocess.Popen([program, *command[1:]], **options)
    return subprocess.Popen(command, shell=True, **options)


def stop_group(process: "subprocess.Popen[bytes]", force: bool) -> None:
    """Stops a command that was started in a new session, and the processes that it started."""
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
            process.kill()  # taskkill can fail, and we are about to wait for this process
    else:
        with suppress(ProcessLookupError, PermissionError):  # gone already
            os.killpg(process.pid, signal.SIGKILL if force else signal.SIGTERM)


def read_blocks(pipe: IO[bytes], has_exited: Callable[[], bool]) -> Iterator[bytes]:
    """Yields what the command writes, and an empty block for each tick of silence, until it has exited.

    The pipe is closed at its end. It is left open if a process in the background still holds it.
    """
    deadline, is_last = None, False
    while not pipe.closed and not is_last:
        if deadline is None and has_exited():
            deadline = time.monotonic() + GRACE_SECONDS
        # Decided before the read, so that the last read takes all that the command left in the pipe.
        is_last = deadline is not None and time.monotonic() > deadline
        if not _is_readable(pipe, 0 if is_last else TICK_SECONDS):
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


def _is_readable(pipe: IO[bytes], seconds: float) -> bool:
    """Waits for output or the end of the pipe."""
    if sys.platform == "win32":  # it cannot wait on this kind of pipe, only look into it
        deadline = time.monotonic() + seconds
        with suppress(BrokenPipeError):
            while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe.fileno()))[0]:
                if time.monotonic() >= deadline:
                    return False
                time.sleep(PEEK_SECONDS)
        return True
    poller = select.poll()
    poller.register(pipe, select.POLLIN)
    return bool(poller.poll(seconds * 1000))
