"""Tells the calls that exist to print a secret, which no pattern could pick out of their output."""

import re

from termprune.engine.patterns import fits_glob
from termprune.engine.programs import Programs
from termprune.engine.rulebook import Rulebook
from termprune.engine.tools import SHELL

MAX_INNER_CHARS = 1000  # of a command inside `echo $(...)`, which also bounds how deep they nest
_ECHOES = ("echo", "printf", "write-output", "write-host")
_VARIABLE = r"(?:\$\{?(?:env:)?|%)(\w+)"


def prints_secret(tool: str, command: str, rulebook: Rulebook) -> bool:
    """For a tool other than the terminal, `command` is its target."""
    if tool != SHELL:
        return _is_secret_file(command.lower(), rulebook.programs)
    stages = (words for pipeline in rulebook.classify(command).stages for words in pipeline)
    return any(_stage_prints_secret([word.lower() for word in words], rulebook) for words in stages)


def _stage_prints_secret(words: list[str], rulebook: Rulebook) -> bool:
    known, (program, *arguments) = rulebook.programs, words
    if program in _ECHOES or program.startswith("$env:"):
        line = " ".join(words)
        inner = line.partition("$(")[2].rpartition(")")[0]
        variables = " ".join(re.findall(_VARIABLE, line)) if "$" in line or "%" in line else ""
        is_named = any(word in variables for word in known.secret_variables)
        return is_named or (0 < len(inner) <= MAX_INNER_CHARS and prints_secret(SHELL, inner, rulebook))
    if program in known.read or program in known.searchers:
        operands = arguments[1:] if program in known.searchers else arguments  # a searcher's first is the pattern
        if any(_is_secret_file(word, known) for word in operands):
            return True
    return any(_has_words(program, arguments, entry.lower().split(" ")) for entry in known.secret_commands)


def _has_words(program: str, arguments: list[str], entry: list[str]) -> bool:
    remaining = iter(arguments)
    return fits_glob(program, entry[0]) and all(any(fits_glob(word, each) for word in remaining) for each in entry[1:])


def _is_secret_file(path: str, known: Programs) -> bool:
    parts = path.replace("\\", "/").split("/")
    fitting = [
        entry
        for entry in known.secret_files
        if fits_glob("/".join(parts[-1 - entry.count("/") :]), entry.lower().removeprefix("!"))
    ]
    return bool(fitting) and not any(entry.startswith("!") for entry in fitting)
