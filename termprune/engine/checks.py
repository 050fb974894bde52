"""Tells when two command lines run the same check."""

import re
from typing import NamedTuple

from termprune.engine.commands import Command
from termprune.engine.patterns import either
from termprune.engine.programs import Programs

FAMILIES = ("test", "build", "install")


class Check(NamedTuple):
    folders: tuple[str, ...]
    program: str
    family: str
    arguments: tuple[str, ...]

    def covers(self, other: "Check", known: Programs) -> bool:
        """Returns whether this runs all that `other` does, as `pytest tests` runs `pytest tests/test_a.py -k total`."""
        if self == other or self[:3] != other[:3] or self.family != "test":
            return self == other
        own_flags, other_flags = ({word for word in each.arguments if word.startswith("-")} for each in (self, other))
        only_narrower = all(flag.partition("=")[0] in known.test_filters for flag in other_flags - own_flags)
        own_paths, other_paths = set(self.arguments) - own_flags, set(other.arguments) - other_flags
        is_within = all(_holds(own, other_paths) for own in own_paths)
        return own_flags <= other_flags and only_narrower and is_within


def _holds(folder: str, paths: set[str]) -> bool:
    folder = folder.rstrip("./")  # nothing is left of `./...` and `.`, which hold everything
    return not folder or any(path == folder or path.startswith((f"{folder}/", f"{folder}::")) for path in paths)


def check_of(command: Command, project: str = "") -> tuple[Check, ...]:
    """`sed -i s/a/b/ x.py && pytest -q | tail` checks what `pytest` does, and `cd api && pytest` does not."""
    is_output_flag = either(command.known.output_flags).search
    folders = tuple(each for each in re.findall(r"(?:^|[;&(\n] *)cd +([^\s;&]+)", command.text) if each != project)
    steps = [step for step in command.steps if step.family in FAMILIES] or command.steps[-1:]
    return tuple(
        Check(folders, step.program, step.family, tuple(word for word in step.arguments if not is_output_flag(word)))
        for step in steps
    )
