"""Decides whether an output is content, which stays whole, or a log, which is ranked and cut to a budget."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from termprune.engine.commands import Command, Step
from termprune.engine.patterns import any_of
from termprune.engine.programs import NOISY, Programs
from termprune.engine.rulebook import Pack

WHOLE = 8000  # tokens; content up to this size loses no information
_SAMPLE = 1000  # lines looked at to judge a large output
_DIFF_MARKS = 3
_REPEATED_SHARE = 0.7
_LOG_RECORDS = 5  # a single "level": "info" is as likely a setting


class Kind(NamedTuple):
    family: str
    content: bool


def choose_kind(
    command: Command, packs: Sequence[Pack], lines: Sequence[str], exit_code: int | None, tokens: int
) -> Kind:
    """`packs` are those that know the command or recognise its output."""
    steps = command.steps
    recognised = {pack.family for pack in _recognising(command, packs, lines)}
    family = next((family for family in NOISY if family in recognised), command.family)
    if command.fetches or command.wrapped:
        return Kind(family, True)
    asked = [step for step in steps if not step.noisy and step.family != "unknown"]
    is_wanted = asked or any(step.asked for step in steps) or (family == "build" and _shows_diff(lines, tokens))
    # Recognising one command's output says nothing of what an unknown command beside it printed.
    is_known = (recognised and len(command.programs) <= 1) or (steps and all(step.noisy for step in steps))
    if is_known and not is_wanted and family in NOISY:
        return Kind(family, False)
    mixed = bool(asked) and any(step.noisy for step in steps)
    if is_large(tokens) and not mixed and not _has_structure(asked, lines, command.known) and is_repetitive(lines):
        return Kind(family if family in NOISY else "logs", False)
    return Kind(family, bool(is_wanted) or not (is_known or _failed(lines, exit_code, command.known)))


def is_large(tokens: int) -> bool:
    """Whether an estimate is surely over WHOLE: the estimator can be a tenth too high."""
    return tokens > WHOLE * 1.1


def is_repetitive(lines: Sequence[str]) -> bool:
    """Whether most of the text is in lines that start like many others, numbers and paths aside."""
    sizes: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    has_variable = re.compile(r"[\d/]").search
    for line in _sample(lines):
        words = line[:100].replace("=", " ").replace(",", " ").split()[:4]
        sizes[tuple("" if has_variable(word) else word for word in words)].append(min(len(line), 300))
    repeated = sum(sum(group) for group in sizes.values() if len(group) >= 5)
    return repeated > _REPEATED_SHARE * sum(map(sum, sizes.values()))


def _sample(lines: Sequence[str]) -> Sequence[str]:
    return lines[:: len(lines) // _SAMPLE + 1]


def _recognising(command: Command, packs: Sequence[Pack], lines: Sequence[str]) -> list[Pack]:
    """The packs that name the very program, or that know the output for their tool's."""
    if command.family != "unknown" or not packs:
        return []
    edges = "\n".join([*lines[:_SAMPLE], *lines[_SAMPLE:][-_SAMPLE:]])
    # `uv run` and `go run` install and compile first; what the program then prints is still unknown.
    launches = re.search(r"\b(?:run|exec|dlx|npx|uvx|bunx|yarn)\b", command.text)

    main_names = (name for step in command.steps if step.program == command.program for name in step.names)
    exact_names = {name for name in main_names if name.startswith(command.program)}

    def recognises(pack: Pack) -> bool:
        if pack.family in NOISY and not exact_names.isdisjoint(pack.commands):
            return True
        if pack.family not in (*NOISY, "") or (launches and pack.family in ("install", "")):
            return False
        return sum(map(edges.count, pack.detect)) >= (_LOG_RECORDS if pack.family == "logs" else 1)

    return list(filter(recognises, packs))


def _shows_diff(lines: Sequence[str], tokens: int) -> bool:
    """A formatter's check prints the change that it wants, and a diff is content."""
    if is_large(tokens):
        return False
    marked = [line for line in lines if "│ + " in line or line.startswith(("@@ -", "Diff in "))]
    return len(marked) >= _DIFF_MARKS


def _has_structure(asked: list[Step], lines: Sequence[str], known: Programs) -> bool:
    """Source, diffs, histories, listings and hits in files can repeat shapes too, but are no logs."""
    if any(step.family == "vcs" or (step.family == "search" and step.program not in known.searchers) for step in asked):
        return True
    if any(step.family == "search" for step in asked):
        starts_with_path = re.compile(r"[^\s:]*[./][^\s:./]*[A-Za-z]\d?(?::|-\d+-|$)").match
        sample = _sample(lines)
        return sum(bool(starts_with_path(line, 0, 300)) for line in sample) > len(sample) // 2
    if any(word.rpartition(".")[2] in known.sources for step in asked for word in step.arguments if "." in word):
        return True
    return any(line.startswith(("diff --git ", "diff -")) for line in lines[:50])


def _failed(lines: Sequence[str], exit_code: int | None, known: Programs) -> bool:
    if exit_code is not None:
        return exit_code != 0
    shows_failure = any_of(tuple(sorted(known.failures)))
    return any(shows_failure(line[:200].encode("utf-8", "replace")) for line in lines[-_SAMPLE:])
