"""Turns what was asked for into the arguments to execute."""

import os
from collections.abc import Sequence

from termprune import faults
from termprune.errors import TermpruneError


def command_line(command: str | Sequence[str]) -> str:
    """The command as a person would type it."""
    if isinstance(command, str):
        return command
    import shlex

    return shlex.join(command)


def arguments(command: str | Sequence[str]) -> list[str]:
    """A string is a shell line. Agents write those for bash, whatever the person's own shell is."""
    if os.name != "posix":
        raise TermpruneError("running a command needs Linux, macOS or WSL; pipe its output to `termprune prune`")
    if not command:
        raise TermpruneError("no command to run")
    if not isinstance(command, str):
        return list(command)
    paths = (os.path.join(folder, "bash") for folder in os.get_exec_path() if os.path.isabs(folder))
    return [next((path for path in paths if os.access(path, os.X_OK)), "/bin/sh"), "-c", "--", command]


def through_shell(argv: Sequence[str]) -> list[str]:
    """For a program that did not start: the shell runs a script without `#!`, or says why not and exits 126 or 127."""
    return ["/bin/sh", "-c", 'exec "$@"', "termprune", *argv]


def with_quiet_flags(command: str | Sequence[str], project: str, session: str) -> tuple[str | Sequence[str], str]:
    """The command with the quiet flags that are approved for it, and the remark that says so."""
    try:
        from termprune.pipeline.quiet import quieten_live

        line, remark = quieten_live(command_line(command), project, session)
    except Exception as error:
        faults.record("quiet flags", error)
        return command, ""
    if remark is None:
        return command, ""
    import shlex

    return (line if isinstance(command, str) else shlex.split(line)), remark


def working_folder() -> str:
    try:
        return os.getcwd()
    except OSError:  # deleted, and the command may not mind
        return ""


def shell_status(returncode: int) -> int:
    """128 + N for a death by signal N, as shells report it."""
    return returncode if returncode >= 0 else 128 - returncode
