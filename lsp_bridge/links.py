"""Finds the places in output that name a line of a source file."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from termprune.engine.shell import parse

LONGEST_LINE = 2000
_PATH = r"(?<![\w./\\@+~-])(?:[A-Za-z]:[\\/])?[\w./\\@+~-]+"
_REFERENCE = re.compile(
    r'File "([^"]+)", line (\d{1,9})()'  # Python
    rf"|({_PATH}):\[?(\d{{1,9}})(?:[:,](\d{{1,9}}))?"  # most tools; Maven writes Main.java:[3,7]
    rf"|({_PATH})\((\d{{1,9}}), ?(\d{{1,9}})\)"  # tsc, MSBuild
)


class Reference(NamedTuple):
    start: int
    end: int
    path: str
    line: int
    column: int


def working_folders(command: str, start: str) -> list[str]:
    """Returns the folders in which the steps of a shell line ran, the last first."""
    folders, current = [], start
    for first, *_ in parse(command).pipelines:
        if first.words[0] in ("cd", "pushd"):
            target = next((word for word in first.words[1:] if not word.startswith("-")), "")
            current = os.path.join(current, os.path.expanduser(target)) if target else start
        else:
            folders.append(current)
            current = start if first.words[0] == "popd" else current
    return list(dict.fromkeys([*reversed(folders)] or [start]))


def references(text: str, folders: Sequence[str]) -> Iterator[Reference]:
    """Yields the references whose file exists. A relative path starts from the first folder that has the file."""
    for found in _REFERENCE.finditer(text[:LONGEST_LINE]):
        name, line, column = next(found.groups()[at : at + 3] for at in (0, 3, 6) if found[at + 1])
        if name.startswith("///"):  # what follows `file:`
            name = name[2:]
        if path := next(filter(_is_local_file, (os.path.join(folder, name) for folder in folders)), None):
            yield Reference(*found.span(), os.path.normpath(path), max(int(line), 1), max(int(column or 1), 1))


def _is_local_file(path: str) -> bool:
    """Merely testing a network path would connect to whichever host the output names."""
    return not path.replace("\\", "/").startswith("//") and os.path.isabs(path) and os.path.isfile(path)
