"""Tells the calls that exist to print a secret, which no pattern could pick out of their output."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from termprune.engine.patterns import fits_glob
from termprune.engine.programs import Programs
from termprune.engine.rulebook import Rulebook
from termprune.engine.tools import SHELL

MAX_INNER_CHARS = 1000  # of a command inside `echo $(...)` or `ssh`, which also bounds how deep they nest
_ECHOES = ("echo", "printf", "write-output", "write-host")
_VARIABLE = r"(?:\$\{?(?:env:)?|%)(\w++)(?!:?\+)"  # ${NAME:+text} prints the text, not the value
_SEARCHED = ("path", "dir_path", "glob", "include")


def prints_secret(tool: str, command: str, rulebook: Rulebook) -> bool:
    """For a tool other than the terminal, `command` is its target."""
    if tool != SHELL:
        return _is_secret_file(command.lower(), rulebook.programs)
    return any(_pipeline_prints_secret(pipeline, rulebook) for pipeline in rulebook.classify(command).stages)


def searches_secret(arguments: Mapping[str, object], rulebook: Rulebook) -> bool:
    """Says whether a tool searches a file of credentials. Its target does not tell, since that is the pattern."""
    return any(_is_secret_file(str(arguments.get(key, "")).lower(), rulebook.programs) for key in _SEARCHED)


def _pipeline_prints_secret(pipeline: list[list[str]], rulebook: Rulebook) -> bool:
    stages = [[word.lower() for word in words] for words in pipeline]
    is_swallowed = len(stages) > 1 and _is_listed(["!" + stages[-1][0], *stages[-1][1:]], rulebook.programs)
    return not is_swallowed and any(_stage_prints_secret(words, rulebook) for words in stages)


def _stage_prints_secret(words: list[str], rulebook: Rulebook) -> bool:
    known, (program, *arguments) = rulebook.programs, words
    if program in _ECHOES or program.startswith("$env:"):
        line = " ".join(words)
        variables = re.findall(_VARIABLE, line) if "$" in line or "%" in line else []
        is_named = any(_fits_without_exception(known.secret_variables, name.__contains__) for name in variables)
        return is_named or _inner_prints_secret(line.partition("$(")[2].rpartition(")")[0], rulebook)
    if program == "ssh":  # the remote command is quoted, or is a program and what it prints
        is_quoted = " " in words[-1]
        return len(words) > 2 and _inner_prints_secret(words[-1] if is_quoted else " ".join(words[-2:]), rulebook)
    if program in known.read or program in known.searchers:
        operands = [word for word in arguments if not word.startswith("-")]
        files = operands[1:] if program in known.searchers else operands  # a searcher's first is the pattern
        if any(_is_secret_file(file, known) for file in files):
            return True
    return _is_listed(words, known)


def _inner_prints_secret(command: str, rulebook: Rulebook) -> bool:
    return 0 < len(command) <= MAX_INNER_CHARS and prints_secret(SHELL, command, rulebook)


def _is_listed(words: list[str], known: Programs) -> bool:
    return any(_has_words(words[1:], wanted) for wanted in _entries_for(words[0], known.secret_commands))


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
    return _fits_without_exception(
        known.secret_files, lambda entry: fits_glob("/".join(parts[-1 - entry.count("/") :]), entry)
    )


def _fits_without_exception(entries: Iterable[str], fits: Callable[[str], bool]) -> bool:
    fitting = [entry for entry in entries if fits(entry.lower().removeprefix("!"))]
    return bool(fitting) and not any(entry.startswith("!") for entry in fitting)
