"""Finds the places in output that name a line of a source file."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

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


def references(text: str, folder: str) -> Iterator[Reference]:
    """Yields the references whose file exists. Relative paths start from the folder."""
    for found in _REFERENCE.finditer(text[:LONGEST_LINE]):
        name, line, column = next(found.groups()[at : at + 3] for at in (0, 3, 6) if found[at + 1])
        if name.startswith("///"):  # what follows `file:`
            name = name[2:]
        path = os.path.join(folder, name)
        # Merely testing a network path would connect to whichever host the output names.
        is_local = not path.replace("\\", "/").startswith("//")
        if is_local and os.path.isabs(path) and os.path.isfile(path):
            yield Reference(*found.span(), os.path.normpath(path), max(int(line), 1), max(int(column or 1), 1))
