"""Starts `hook`, `run` and `show` without importing click, because an agent waits for each of them.

Anything unusual, such as `--help` or a mistake, is left to click.
"""

from typing import Any

from termprune.cli.printing import complain
from termprune.cli.printing import write as write
from termprune.errors import TermpruneError

_VALUE_TYPES: dict[str, dict[str, type]] = {
    "run": {"--session": str, "--task": str, "--budget": int},
    "show": {"--grep": str, "--like": int, "--column": int},
}
_FLAGS = {"run": {"--raw": "raw"}, "show": {"--json": "as_json"}}


def run_quickly(name: str = "", *args: str) -> int | None:
    """Returns the exit status, or None if click must read the arguments."""
    if name == "hook" and "--help" not in args:
        from termprune.hosts.hook import main

        return main(list(args))
    try:
        words, options = _parse(name, args)
    except (KeyError, ValueError, StopIteration):
        return None
    try:
        if name == "run" and words:
            from termprune.runner.main import run_command

            return run_command(words, **options)
        if name == "show" and 1 <= len(words) <= 2:
            from termprune.cli.show import show_lines

            return show_lines(words[0], "".join(words[1:]), **options)
    except (TermpruneError, OSError) as error:
        return complain(error)
    except KeyboardInterrupt:
        return 130
    return None


def _parse(name: str, args: tuple[str, ...]) -> tuple[list[str], dict[str, Any]]:
    words: list[str] = []
    options: dict[str, Any] = {}
    remaining = iter(args)
    for arg in remaining:
        option, equals, value = arg.partition("=")
        if arg == "--":
            words += remaining
        elif not arg.startswith("-"):
            words += [arg, *remaining] if name == "run" else [arg]
        elif arg in _FLAGS[name]:
            options[_FLAGS[name][arg]] = True
        else:
            options[option[2:]] = _VALUE_TYPES[name][option](value if equals else next(remaining))
    return words, options
