"""Writes new rule and case files. An existing file is never rewritten, so nobody's edits are lost."""

import os
import re
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from termprune.home import home, write_private
from termprune.rulefiles.load import PROJECT_FOLDER, project_folder

Dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def to_yaml(fields: dict[str, Any]) -> str:
    return yaml.dump(fields, Dumper=Dumper, sort_keys=False, allow_unicode=True, width=1 << 30)


def as_comment(text: str) -> str:
    """Returns the text as one line of YAML comment, whatever it holds."""
    return "# " + "".join(letter if letter.isprintable() else " " for letter in text) + "\n"


def slug(text: str) -> str:
    """Returns the text as a name that suits a pack, a rule and a file."""
    return "-".join(re.findall(r"\w+", text.lower()))[:60]


def folder_for_project(project: str) -> str:
    """Returns the nearest `.termprune/`, or else a new one at the repository's root or in the folder itself."""
    if existing := project_folder(project or "."):
        return existing
    start = Path(os.path.abspath(project))
    root = next((folder for folder in (start, *start.parents) if (folder / ".git").exists()), start)
    return str((start if root == Path.home() else root) / PROJECT_FOLDER)


def write_new(folder: str, name: str, text: str) -> str:
    """Returns the new file's path. Outside the home, it gets a repository file's usual permissions."""
    path = unused_path(os.path.join(folder, name), ".yaml")
    if folder.startswith(home() + os.sep):
        write_private(path, text)
    else:  # no hook reads a project's rule file until it is trusted, so it need not appear in one step
        os.makedirs(folder, exist_ok=True)
        Path(path).write_bytes(text.encode())
    return path


def unused_path(stem: str, suffix: str) -> str:
    paths = (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
