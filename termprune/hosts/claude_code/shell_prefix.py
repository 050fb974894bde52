"""Carries the whole output of a long failure to the hook, which Claude Code gives only a cut version of it.

The shell prefix starts `keep_copy` inside the sandbox, with Claude Code's capture file as its standard output. It never
learns the call's id, so the copy is named after the session and the start of the output, which survives the cut.
"""

import os
import shlex
import zlib
from contextlib import suppress
from itertools import pairwise

from termprune import faults
from termprune.engine.secret_sources import prints_secret
from termprune.engine.secrets import mask_bytes
from termprune.engine.terminal import plain_bytes, to_text
from termprune.home import remove_older_than, write_private
from termprune.hosts.common import saved_output
from termprune.log.calls import Call
from termprune.log.spool import FAILURE_SUFFIX, spool_folder
from termprune.rulefiles.load import masking_rulebook
from termprune.runner import stdout

NAMING_CHARS = 2_400  # the cut keeps about 5,000 UTF-16 units, and a character takes at most two
STALE_SECONDS = 60  # no hook comes for a command that failed in the background


def keep_copy(script: str) -> None:
    """`script` is what Claude Code gave the shell. It holds the model's command as the argument of `eval`."""
    with faults.recorded("hook claude-code"):
        rulebook = masking_rulebook(os.getcwd())
        commands = [word for before, word in pairwise(shlex.split(script)) if before == "eval"]
        is_secret = any(prints_secret("shell", command, rulebook) for command in commands)
        if not is_secret and (output := saved_output(stdout.file_name())):
            start = output[: NAMING_CHARS * 4].decode(errors="replace")
            masked = mask_bytes(plain_bytes(output), rulebook)
            write_private(_copy_path(os.environ.get("CLAUDE_CODE_SESSION_ID", ""), start), masked)


def take_copy(call: Call, shown: str) -> str:
    """Returns the whole output of the failure that Claude Code cut to `shown`, if there is a copy, which it deletes."""
    path = _copy_path(call.session, shown)
    output = saved_output(path)
    with suppress(FileNotFoundError):
        os.remove(path)
    remove_older_than(STALE_SECONDS, spool_folder(), FAILURE_SUFFIX)
    return to_text(output or b"")


def _copy_path(session: str, start: str) -> str:
    checksum = zlib.crc32(f"{session}\n{start[:NAMING_CHARS]}".encode(errors="replace"))
    return os.path.join(spool_folder(), f"{checksum:08x}{FAILURE_SUFFIX}")
