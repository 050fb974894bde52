"""Turns what was asked for into the arguments to execute."""

import os
import shlex
from collections.abc import Sequence

from termprune import faults
from termprune.errors import TermpruneError
from termprune.pipeline.quiet import quieten_live


def command_line(command: str | Sequence[str]) -> str:
    """Returns the command as a person would type it."""
    return command if isinstance(command, str) else shlex.join(command)


def arguments(command: str | Sequence[str]) -> list[str]:
    """Returns the program and its arguments. A string is a line for bash, whatever the person's own shell is."""
    if os.name != "posix":
        raise TermpruneError("running a command needs Linux, macOS or WSL; pipe its output to `termprune prune`")
    if not command:
        raise TermpruneError("no command to run")
    if not isinstance(command, str):
        return list(command)
    paths = (os.path.join(folder, "bash") for folder in os.get_exec_path() if os.path.isabs(folder))
    return [next((path for path in paths if os.access(path, os.X_OK)), "/bin/sh"), "-c", "--", command]


def with_quiet_flags(command: str | Sequence[str], project: str, session: str) -> tuple[str | Sequence[str], str]:
    """Returns the command with the quiet flags that are approved for it, and a remark that names them."""
    with faults.recorded("quiet flags"):
        line, remark = quieten_live(command_line(command), project, session)
        if remark:
            return (line if isinstance(command, str) else shlex.split(line)), remark
    return command, ""


def working_folder() -> str:
    try:
        return os.getcwd()
    except OSError:  # deleted, and the command may not mind
        return ""


def shell_status(returncode: int) -> int:
    """Returns 128 + N for a death by signal N, as shells report it."""
    return returncode if returncode >= 0 else 128 - returncode
