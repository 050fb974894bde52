"""Tells what a shell line runs, and whether each step of it reports progress or prints what was asked for."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from termprune.engine.launchers import first_operand, from_xargs, without_launchers
from termprune.engine.programs import NOISY, Programs
from termprune.engine.shell import Stage, parse

MAX_NAMED_ARGUMENTS = 100
_NAMING_ORDER = (*NOISY, "unknown", "vcs", "read", "search")


class Step(NamedTuple):
    """A pipeline that prints something, named after its first command."""

    program: str
    family: str
    arguments: list[str]
    filters: list[list[str]]  # the words of each later command in the pipeline
    names: list[str]  # every name by which a rule file can mean this step, the most exact first
    noisy: bool  # prints progress and results
    reads: bool  # prints files, hits, listings or history
    asked: bool  # reads, prints a report, or has a filter such as `head` that picks part of the output
    runs_script: bool  # is a runner with a target of the project's, which may print anything


class Command(NamedTuple):
    text: str
    program: str  # the main one, with its subcommand: "pytest", "git diff", "npm run build"
    family: str  # install, test, build, vcs, read, search, logs or unknown
    simple: bool  # one command: no pipe, redirection, list or substitution
    fetches: bool  # runs `termprune show`
    wrapped: bool  # runs `termprune run`, `prune` or `recap`
    off: bool  # sets TERMPRUNE_OFF, to ask for its output unpruned
    steps: tuple[Step, ...]
    stages: tuple[list[list[str]], ...]  # the words of every command, by pipeline, unless its output goes to a file
    known: Programs

    @property
    def programs(self) -> tuple[str, ...]:
        """The programs whose output this is, which leaves out the filters after a pipe."""
        return tuple(dict.fromkeys(step.program for step in self.steps))


@lru_cache(maxsize=8)  # one call asks several times
def classify(command: str, known: Programs) -> Command:
    line = parse(command)
    variables: dict[str, str] = {}
    pipelines = without_launchers(line.pipelines, known, variables)
    programs = [_program(stage.words, known) for stages in pipelines for stage in stages]
    printing = without_launchers([from_xargs(stages, known) for stages in line.pipelines], known, {})
    steps = tuple(step for stages in printing if (step := _step(stages, known)))
    main = min(steps, key=lambda step: _NAMING_ORDER.index(step.family), default=None)
    return Command(
        text=command,
        program=main.program if main else next(reversed(programs), ""),
        family=main.family if main else "unknown",
        simple=line.simple and len(programs) == 1,
        fetches="termprune show" in programs,
        wrapped=any(program in ("termprune run", "termprune prune", "termprune recap") for program in programs),
        off=variables.get("TERMPRUNE_OFF", "") not in ("", "0"),
        steps=steps,
        stages=tuple([stage.words for stage in stages] for stages in pipelines if not stages[-1].to_file),
        known=known,
    )


def _step(stages: list[Stage], known: Programs) -> Step | None:
    while len(stages) > 1 and stages[0].words[0] in known.silent:  # `echo y | apt install`
        stages = stages[1:]
    words, *filters = (stage.words for stage in stages)
    program, arguments = _program(words, known), words[1:]
    flags = [flag for word in arguments[:MAX_NAMED_ARGUMENTS] for flag in _flags(word)]
    operands = _operands(program, arguments, known)
    names = _names(program, flags, operands)
    scripts = _scripts(program, operands, known)
    family = _family(program, names, scripts, known)
    is_silent = not known.silent.isdisjoint(names) or arguments == ["--version"]
    if is_silent or (stages[-1].to_file and family not in NOISY):
        return None
    reports = not known.asking.isdisjoint(names + flags) or _names_a_report(program, scripts, arguments, known)
    noisy = (family in NOISY or not known.progress.isdisjoint(names)) and not reports
    reads = not noisy and family in ("vcs", "read", "search")
    asked = reads or reports or any(later[0] in known.narrowing for later in filters)
    return Step(program, family, arguments, filters, names, noisy, reads, asked, bool(scripts))


def _names_a_report(program: str, scripts: list[str], arguments: list[str], known: Programs) -> bool:
    """`make help`, `npm audit` and `mytool list` say what they print, and `pip install tree` does not."""
    subject = scripts or program.split(" ")[1:] or [word for word in arguments[:1] if word.isalpha()]
    return arguments == ["-h"] or not known.reports.isdisjoint(_words_of(" ".join(subject)))


def _program(words: list[str], known: Programs) -> str:
    program, at = words[0], 0
    if program in known.interpreters and "--test" in words:
        return f"{program} --test"
    if program in known.goals:
        goals = [word.rpartition(":")[2] for word in words[1:] if word.replace(":", "").isalpha()]
        return " ".join([program, *goals[-1:]])
    while program in known.subcommands:
        at = first_operand(words, at + 1, known.options)
        if at >= len(words) or not words[at][:1].isalpha() or "/" in words[at] or " " in words[at]:
            break
        program += " " + words[at]
    return program


def _flags(word: str) -> list[str]:
    """Returns the flags that a word stands for: `--cov-report=x` is also `--cov`, and `-xs` is also `-x` and `-s`."""
    flag = word.partition("=")[0].partition(".")[0]
    if flag.startswith("--"):
        return [flag, "--" + flag[2:].partition("-")[0]]
    if not flag.startswith("-"):
        return []
    is_cluster = flag.islower() and len(flag) <= len("-xvvs")  # unlike `-Ilib` or `-version`
    return [flag, *(f"-{letter}" for letter in flag[1:] if is_cluster)]


def _operands(program: str, arguments: list[str], known: Programs) -> list[str]:
    """Returns the arguments that are no subcommand, option, option's value, number or assignment."""
    subcommands = program.split(" ")[1:]
    return [
        word
        for before, word in pairwise(["", *arguments[:MAX_NAMED_ARGUMENTS]])
        if before not in known.options
        and word not in subcommands
        and word[:1] not in "-$0123456789"
        and "=" not in word
    ]


def _names(program: str, flags: list[str], operands: list[str]) -> list[str]:
    """For `dbt source freshness -x`, these include `dbt source freshness`, `dbt source`, `dbt -x` and `dbt`."""
    words = program.split(" ")
    endings = [*map(" ".join, pairwise(operands)), *operands, *flags]
    prefixes = [" ".join(words[:count]) for count in range(len(words), 0, -1)]
    return [*(f"{program} {ending}" for ending in endings), *prefixes]


def _scripts(program: str, operands: list[str], known: Programs) -> list[str]:
    """Returns the scripts or targets that a runner such as npm or make is told to run."""
    runner, *subcommands = program.split(" ")
    if runner not in known.runners:
        return []
    return subcommands[-1:] or operands


def _words_of(name: str) -> list[str]:
    """Splits `test:unit` and `testDebugUnit` alike."""
    if name.isalpha() and name.islower():  # spares most hooks compiling the pattern
        return [name]
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z\d]+", name)] if name and "." not in name else []


def _family(program: str, names: list[str], scripts: list[str], known: Programs) -> str:
    # A runner's own family holds only when it is given no script.
    if family := next(filter(None, map(known.family_of, names[:-1] if scripts else names)), ""):
        return family
    if scripts:
        families = {_script_family(script, known) for script in scripts}
        return next(family for family in ("unknown", *NOISY) if family in families)
    if names == ["yarn"]:
        return "install"
    # A script called test_x.py or check.sh is as often a throw-away probe whose every line is wanted.
    stem = program.partition(".")[0].replace("_", "").replace("-", "")
    return "test" if stem in ("runtests", "runtest") or stem.endswith("/test") else "unknown"


def _script_family(script: str, known: Programs) -> str:
    if (tool := known.family_of(script)) in NOISY:  # `yarn jest`
        return tool
    words = _words_of(script)
    if not known.test_scripts.isdisjoint(words):
        return "test"
    return "build" if script in known.plain_scripts or not known.build_scripts.isdisjoint(words) else "unknown"
