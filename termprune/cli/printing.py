"""Writes to the terminal without click, so that `hook`, `run` and `show` can use it too."""

import os
import sys

from termprune.errors import TermpruneError


def printable(text: str) -> str:
    """Replaces control characters with spaces, so that captured text cannot drive the terminal."""
    return "".join(character if character.isprintable() or character == "\t" else " " for character in text)


def complain(error: TermpruneError | OSError) -> int:
    """Prints an error on one line, and returns the exit status for it."""
    parts = (error.filename, error.strerror or error) if isinstance(error, OSError) else (error,)
    print("termprune:", printable(": ".join(map(str, filter(None, parts)))), file=sys.stderr)
    return 1


def write(data: bytes) -> None:
    """Writes bytes to standard output. A reader that has left, such as `head`, is no error."""
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
