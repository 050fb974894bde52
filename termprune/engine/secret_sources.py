"""Tells the calls that exist to print a secret, which no pattern could pick out of their output."""

import re
from functools import lru_cache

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
        if any(_is_secret_file(word, known) for word in operands if not word.startswith("-")):
            return True
    return any(_has_words(arguments, words) for words in _entries_for(program, known.secret_commands))


@lru_cache(maxsize=1024)
def _entries_for(program: str, entries: frozenset[str]) -> list[list[str]]:
    """Returns, for each entry that names this program, the words that follow the name."""
    split = (entry.lower().split(" ") for entry in entries)
    return [words for name, *words in split if fits_glob(program, name)]


def _has_words(arguments: list[str], words: list[str]) -> bool:
    remaining = iter(arguments)
    return all(any(fits_glob(argument, word) for argument in remaining) for word in words)


@lru_cache(maxsize=1024)
def _is_secret_file(path: str, known: Programs) -> bool:
    parts = path.replace("\\", "/").split("/")
    fitting = [
        entry
        for entry in known.secret_files
        if fits_glob("/".join(parts[-1 - entry.count("/") :]), entry.lower().removeprefix("!"))
    ]
    return bool(fitting) and not any(entry.startswith("!") for entry in fitting)
