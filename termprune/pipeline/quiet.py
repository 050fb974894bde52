"""Adds the flags that stop a tool printing noise: the one approved exception to leaving a command untouched."""

import re
import shlex
from collections.abc import Mapping
from typing import Any

from termprune.engine.rulebook import Rulebook
from termprune.engine.shell import parse
from termprune.log.calls import Call
from termprune.log.database import borrowed
from termprune.pipeline.switches import may_prune
from termprune.rulefiles.load import load_rulebook


def quieten_live(command: str, project: str, session: str) -> tuple[str, str | None]:
    """Calls `quieten`, unless a pause, an exclusion or a trial leaves this call unpruned."""
    rulebook = load_rulebook(project)
    line, remark = quieten(command, rulebook)
    if remark:
        with borrowed() as db:
            if not may_prune(db, Call("run", session=session, project=project, command=command), rulebook):
                return command, None
    return line, remark


def quieten(command: str, rulebook: Rulebook) -> tuple[str, str | None]:
    """Returns the line with its approved quiet flags, and a remark that names them, or else None."""
    approved = [
        entry for pack in rulebook.packs.values() if rulebook.is_on(f"quiet/{pack.name}") for entry in pack.quiet
    ]
    called = _called(command, rulebook) if approved else []
    # The entry with the most words goes first: `cargo test` before `cargo`.
    for entry in sorted(approved, key=lambda entry: -len(entry["command"].split())):
        names = entry["command"].split()
        if called[: len(names)] == names:
            return _with_flags(command, called, entry, rulebook)
    return command, None


def _called(command: str, rulebook: Rulebook) -> list[str]:
    """Returns a simple command's words from its real program on: `pytest -x` for `CI=1 python -m pytest -x`."""
    known = rulebook.classify(command)
    if not known.simple or not known.steps or not known.steps[0].noisy:
        return []
    return [known.steps[0].program.split()[0], *known.steps[0].arguments]


def _with_flags(
    command: str, called: list[str], entry: Mapping[str, Any], rulebook: Rulebook
) -> tuple[str, str | None]:
    words = _words(command)
    flags = list(entry["flags"])
    own_choices = [*entry.get("unless", ()), *(spelling for flag in flags for spelling in _spellings(flag))]
    if any(_is_flag(word, flag) for word in words for flag in own_choices):
        return command, None
    count = len(entry["command"].split())
    leading = words[: len(words) - len(called) + count]
    ends = (word.end() for word in re.finditer(r"\S+", command))
    at = next((end for end in ends if _words(command[:end]) == leading), 0)
    quietened = f"{command[:at]} {shlex.join(flags)}{command[at:]}"
    if _called(quietened, rulebook) != [*called[:count], *flags, *called[count:]]:  # it sits inside `sh -c '...'`
        return command, None
    return quietened, f"[termprune added {shlex.join(flags)}; `termprune run --raw` runs a command as written]"


def _words(command: str) -> list[str]:
    return [word for pipeline in parse(command).pipelines for stage in pipeline for word in stage.words]


def _spellings(flag: str) -> list[str]:
    """Returns the flags that turn the same option on or off."""
    name = flag.partition("=")[0]
    if not name.startswith("--"):
        return [name] if name.startswith("-") else []
    option = name[2:].removeprefix("no-")
    return [f"--{option}", f"--no-{option}"]


def _is_flag(word: str, flag: str) -> bool:
    if word == flag or word.startswith(flag + "="):
        return True
    cluster = re.match(r"-([A-Za-z]+)", word)  # -xvs, -vv, -j4
    return len(flag) == 2 and flag[0] == "-" and cluster is not None and flag[1] in cluster[1]
