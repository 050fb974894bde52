"""Starts the commands that agents wait for without importing click, which would double their time.

Anything unusual, such as `--help` or a mistake, is left to click.
"""

import os
import sys
from collections.abc import Callable
from typing import Any

from termprune.errors import TermpruneError

_VALUES: dict[str, dict[str, Callable[[str], object]]] = {
    "prune": {"command": str, "exit-code": int, "session": str, "task": str, "budget": int},
    "run": {"session": str, "task": str, "budget": int},
    "show": {"grep": str, "column": int},
    "cluster": {},
}
_JSON = {"--json": "as_json"}
_FLAGS = {"prune": _JSON, "run": {"--raw": "raw"}, "show": _JSON, "cluster": _JSON}


def run_quickly(args: list[str]) -> int | None:
    """The exit status, or None if click must read the arguments."""
    name, rest = (args[0], args[1:]) if args else ("", [])
    if name == "hook" and "--help" not in rest:
        from termprune.hosts.hooks.main import main

        return main(rest)
    parsed = _parsed(name, rest) if name in _VALUES else None
    if parsed is None:
        return None
    try:
        return _run(name, *parsed)
    except (TermpruneError, OSError) as error:
        return complain(error)
    except KeyboardInterrupt:
        return 130


def _run(name: str, words: list[str], options: dict[str, Any]) -> int | None:
    if name == "run" and words:
        from termprune.runner.main import run_command

        return run_command(words, **options)
    if name == "prune" and len(words) <= 1:
        from termprune.cli.prune import prune_file

        return prune_file(words[0] if words else "-", **options)
    if name == "show" and 1 <= len(words) <= 2:
        from termprune.cli.show import show_lines

        return show_lines(words[0], "".join(words[1:]), **options)
    if name == "cluster" and len(words) == 1:
        from termprune.cli.cluster import print_clusters

        return print_clusters(words[0], **options)
    return None


def _parsed(name: str, args: list[str]) -> tuple[list[str], dict[str, Any]] | None:
    words: list[str] = []
    options: dict[str, Any] = {}
    remaining = iter(args)
    for arg in remaining:
        key, equals, value = arg.removeprefix("--").partition("=")
        if arg == "--":
            words += remaining
        elif not arg.startswith("-"):
            words += [arg, *remaining] if name == "run" else [arg]
        elif arg in _FLAGS[name]:
            options[_FLAGS[name][arg]] = True
        elif key in _VALUES[name]:
            try:
                options[key.replace("-", "_")] = _VALUES[name][key](value if equals else next(remaining))
            except (ValueError, StopIteration):
                return None
        else:
            return None
    return words, options


def complain(error: TermpruneError | OSError) -> int:
    parts = (error.filename, error.strerror or error) if isinstance(error, OSError) else (error,)
    message = "".join(char if char.isprintable() else " " for char in ": ".join(map(str, filter(None, parts))))
    print(f"termprune: {message}", file=sys.stderr)
    return 1


def write(data: bytes) -> None:
    """A reader that has left, such as `head`, is no error."""
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
