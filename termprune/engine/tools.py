"""Tells what a call of a tool other than the terminal did, from the host's name for the tool and its arguments."""

import shlex
from collections.abc import Iterator, Mapping
from functools import lru_cache

from termprune.engine.patterns import fits_glob
from termprune.engine.programs import Programs

SHELL = "shell"
LEFT_ALONE = ("report", "answer", "instructions")
ON_FILES = ("read", "edit")
KINDS = (SHELL, *LEFT_ALONE, *ON_FILES, "search", "list")
MAX_TARGET_CHARS = 300
_FILES = ("file_path", "filePath", "absolute_path", "notebook_path")
_SUBJECTS = ("pattern", "query", "url", "path", "dir_path", "skill", "description", "subject")
_NEW_TEXTS = ("content", "file_text", "new_string", "newString", "new_str", "new_source", "insert_text")
_PATCH = "*** Begin Patch"
_PATCH_HEADS = ("*** Update File: ", "*** Add File: ", "*** Delete File: ")


@lru_cache(maxsize=256)
def tool_kind(tool: str, known: Programs) -> str:
    """Returns one of KINDS, or "data" for a tool that the rule files do not name."""
    name = tool.lower()
    for kind in KINDS:
        if any(fits_glob(name, pattern.lower()) for pattern in getattr(known, f"{kind}_tools")):
            return kind
    return "data"


def command_of(arguments: Mapping[str, object]) -> str:
    """Returns the shell line in the arguments of a terminal tool."""
    command = arguments.get("command") or arguments.get("cmd")
    return shlex.join(map(str, command)) if isinstance(command, list) else command if isinstance(command, str) else ""


def target_of(arguments: Mapping[str, object]) -> str:
    """Returns the file, pattern, address or topic in a tool's arguments, and never the text that it writes."""
    for key in _FILES + _SUBJECTS:
        if isinstance(value := arguments.get(key), str) and value:
            return _shortened(value)
    files = [line.partition(": ")[2] for line in _patch_lines(arguments) if line.startswith(_PATCH_HEADS)]
    return _shortened(" ".join(files))


def _shortened(target: str) -> str:
    """Cuts between words, since masking may not know half of a secret."""
    if len(target) <= MAX_TARGET_CHARS:
        return target
    return target[: max(target.rfind(separator, 0, MAX_TARGET_CHARS) for separator in " \n/\\&|") + 1]


def written_text(arguments: Mapping[str, object]) -> str:
    """Returns the text that an editing tool was given to write. Of a patch, these are the lines that it leaves."""
    edits = arguments.get("edits")
    parts = [part for part in [arguments, *(edits if isinstance(edits, list) else [])] if isinstance(part, Mapping)]
    texts = [text for part in parts for key in _NEW_TEXTS if isinstance(text := part.get(key), str)]
    return "\n".join(texts + [line[1:] for line in _patch_lines(arguments) if not line.startswith("-")])


def _patch_lines(arguments: Mapping[str, object]) -> Iterator[str]:
    for value in arguments.values():
        if isinstance(value, str) and value.startswith(_PATCH):
            yield from value.split("\n")
