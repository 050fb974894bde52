"""What both ways of running a command need to know about it."""

import os
import shlex
from collections.abc import Sequence

from termprune import faults
from termprune.pipeline.quiet import quieten_live


def command_line(command: str | Sequence[str]) -> str:
    """Returns the command as a person would type it."""
    return command if isinstance(command, str) else shlex.join(command)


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
