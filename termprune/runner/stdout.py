"""Our standard output: where it leads, and how to write to it."""

import os
import select
import stat
import sys

CAPTURE_ENDINGS = (".output", "stdout")  # of the files that hosts capture into; Claude Code uses the first


def is_redirected() -> bool:
    """Returns whether the caller sent our output to a file to keep. A file that a host reads for a model is not one."""
    try:
        output = os.fstat(1)
        if not stat.S_ISREG(output.st_mode) or not output.st_nlink:  # a host's temporary file has no name
            return False
        captures_errors_too = stat.S_ISREG(os.fstat(2).st_mode)
        return not (captures_errors_too and file_name().endswith(CAPTURE_ENDINGS))
    except OSError:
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
