"""Our standard output: where it leads, and how to write to it."""

import os
import select
import stat
import sys
from contextlib import suppress


def is_redirected() -> bool:
    """Returns whether the caller sent our output to a file to keep. A file that a host reads for a model is not one."""
    try:
        output = os.fstat(1)
        is_named_file = stat.S_ISREG(output.st_mode) and output.st_nlink > 0  # a host's temporary file has no name
    except OSError:
        return False
    return is_named_file and not _is_captured()


def _is_captured() -> bool:
    """Knows the two ways in which hosts capture into named files. Neither is what `> FILE` or `> FILE 2>&1` does."""
    with suppress(OSError):
        folder, name = os.path.split(file_name())
        if name.endswith(".output"):  # Claude Code appends both streams to one file
            import fcntl

            return os.path.sameopenfile(1, 2) and bool(fcntl.fcntl(1, fcntl.F_GETFL) & os.O_APPEND)
        if name == "stdout":  # other hosts give each job a folder, with a file for each stream
            return os.path.samestat(os.fstat(2), os.stat(f"{folder}/stderr")) and folder != os.getcwd()
    return False


def file_name() -> str:
    """Returns the path of the file that takes our output. It is empty on systems that do not tell."""
    if sys.platform == "darwin":
        import fcntl

        return os.fsdecode(fcntl.fcntl(1, fcntl.F_GETPATH, bytes(1024)).rstrip(b"\0"))
    return os.readlink("/proc/self/fd/1") if os.path.islink("/proc/self/fd/1") else ""


def write(data: bytes) -> bool:
    """Returns False when our output is closed or full."""
    rest = memoryview(data)
    while rest:
        try:
            rest = rest[os.write(1, rest) :]
        except BlockingIOError:  # Node hosts share non-blocking pipes
            select.select([], [1], [])
        except OSError:
            return False
    return True
