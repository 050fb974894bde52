"""Tells what a shell line runs, seeing through `cd`, variables, launchers, pipes and loops."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from termprune.engine.shell import Stage, parse

NOISY = ("test", "build", "install", "logs")
FAMILIES = (*NOISY, "vcs", "read", "search")
PATTERN_LISTS = ("output_flags", "failures", "failure_counts", "definitions", "generated")
MAX_NESTING = 3  # of `bash -c "bash -c ..."`
MAX_NAMED_ARGUMENTS = 100
_KEYWORDS = ("if", "then", "else", "elif", "while", "until", "do", "done", "fi", "esac", "{", "}", "!")
_SCRIPT_OPTIONS = ("-c", "-lc", "-ic", "-ec", "-command")


class Programs(NamedTuple):
    """The lists in the rule files' `programs` sections. rules/programs.yaml says what each one means."""

    install: frozenset[str]
    test: frozenset[str]
    build: frozenset[str]
    logs: frozenset[str]
    vcs: frozenset[str]
    read: frozenset[str]
    search: frozenset[str]
    progress: frozenset[str]
    asking: frozenset[str]
    silent: frozenset[str]
    narrowing: frozenset[str]
    searchers: frozenset[str]
    tables: frozenset[str]
    subcommands: frozenset[str]
    options: frozenset[str]
    goals: frozenset[str]
    runners: frozenset[str]
    test_scripts: frozenset[str]
    build_scripts: frozenset[str]
    wrappers: frozenset[str]
    shells: frozenset[str]
    interpreters: frozenset[str]
    versioned: frozenset[str]
    aliases: frozenset[str]
    sources: frozenset[str]
    numbering: frozenset[str]
    output_flags: frozenset[str]
    failures: frozenset[str]
    failure_counts: frozenset[str]
    definitions: frozenset[str]
    generated: frozenset[str]
    shell_tools: frozenset[str]
    report_tools: frozenset[str]
    answer_tools: frozenset[str]
    instructions_tools: frozenset[str]
    read_tools: frozenset[str]
    edit_tools: frozenset[str]
    search_tools: frozenset[str]
    list_tools: frozenset[str]

    def family_of(self, name: str) -> str:
        return next((family for family in FAMILIES if name in getattr(self, family)), "")


class Step(NamedTuple):
    """A pipeline that prints something, named after its first command."""

    program: str
    family: str
    arguments: list[str]
    filters: list[list[str]]  # the words of each later command in the pipeline
    noisy: bool  # prints progress and results, rather than text that was asked for
    narrowed: bool  # a filter such as `head` picks part of the output
    names: list[str]  # every name by which a rule file can mean this step, the most exact first


class Command(NamedTuple):
    text: str
    program: str  # the main one, with its subcommand: "pytest", "git diff", "npm run build"
    family: str  # install, test, build, vcs, read, search, logs or unknown
    simple: bool  # one command: no pipe, redirection, list or substitution
    fetches: bool  # runs `termprune show`
    wrapped: bool  # runs `termprune run`, `prune` or `recap`
    steps: tuple[Step, ...]
    known: Programs

    @property
    def programs(self) -> tuple[str, ...]:
        """The programs whose output this is, which leaves out the filters after a pipe."""
        return tuple(dict.fromkeys(step.program for step in self.steps))


@lru_cache(maxsize=8)  # one call asks several times
def classify(command: str, known: Programs) -> Command:
    line = parse(command)
    pipelines = _expanded(line.pipelines, MAX_NESTING, known)
    names = [_program(stage.words, known) for stages in pipelines for stage in stages]
    steps = tuple(step for stages in pipelines if (step := _step(stages, known)))
    main = min(steps, key=lambda step: (*NOISY, "unknown", "vcs", "read", "search").index(step.family), default=None)
    return Command(
        text=command,
        program=main.program if main else next(reversed(names), ""),
        family=main.family if main else "unknown",
        simple=line.simple and len(names) == 1,
        fetches="termprune show" in names,
        wrapped=any(name in ("termprune run", "termprune prune", "termprune recap") for name in names),
        steps=steps,
        known=known,
    )


def _expanded(pipelines: list[list[Stage]], depth: int, known: Programs) -> list[list[Stage]]:
    """Returns the pipelines without launchers, and with the script of each `sh -c` in its place."""
    result: list[list[Stage]] = []
    for pipeline in pipelines:
        stages = [Stage(words, stage.to_file) for stage in pipeline if (words := _unwrapped(stage.words, known))]
        shell = stages[0].words if stages and depth and stages[0].words[0] in known.shells else []
        if script := next((value for option, value in pairwise(shell) if option.lower() in _SCRIPT_OPTIONS), ""):
            result += [inner + stages[1:] for inner in _expanded(parse(script).pipelines, depth - 1, known)]
        elif stages:
            result.append(stages)
    return result


@lru_cache(maxsize=8)
def _by_name(entries: frozenset[str], separator: str) -> dict[str, str]:
    """Splits each entry into its name and the rest, which starts at the separator."""
    return {name: mark + rest for name, mark, rest in (entry.partition(separator) for entry in sorted(entries))}


def _name(word: str, known: Programs) -> str:
    name = word.replace("\\", "/").rpartition("/")[2].lower()
    for suffix in (".exe", ".cmd", ".bat"):
        name = name.removesuffix(suffix)
    if name == "test" and "/" in word:
        return word.removeprefix("./")  # a project's script, not the shell's `test`
    name = name[0:1] + name[1:].partition("@")[0]  # npx vitest@3
    unversioned = name.rstrip("0123456789.-")
    return unversioned if unversioned in known.versioned else _by_name(known.aliases, " ").get(name, name).strip()


def _unwrapped(words: list[str], known: Programs) -> list[str]:
    """Returns the words from the real program on, with its name in its usual form."""
    wrappers = _by_name(known.wrappers, " -")
    at = 0
    while at < len(words):
        word, name, following = words[at], _name(words[at], known), words[at + 1 : at + 3]
        spellings = (" ".join([name, *following[:count]]) for count in range(3))
        wrapper = next((spelling for spelling in spellings if spelling in wrappers), "")
        if word in _KEYWORDS or ("=" in word and word.partition("=")[0].isidentifier()):
            at += 1
        elif wrapper and [name, *following[:1]] != ["command", "-v"]:
            at = _operand(words, at + wrapper.count(" ") + 1, wrappers[wrapper].split())
            at += name.endswith("timeout")  # its first operand is the duration
        elif name in known.interpreters and (script := _script_at(words, at)):
            at = script
        else:
            return [name, *words[at + 1 :]]
    return []


def _operand(words: list[str], at: int, options_with_value: list[str] | frozenset[str]) -> int:
    """Returns the position of the first word from `at` on that is no option."""
    while at < len(words) and words[at].startswith(("-", "+")):
        at += 2 if words[at] in options_with_value else 1
    return at


def _script_at(words: list[str], interpreter: int) -> int:
    """Returns the position of the script or module that an interpreter runs, or 0 for inline code."""
    at = _operand(words, interpreter + 1, ["-W", "-X", "-r", "--require", "--import", "-o"])
    inline = {*_SCRIPT_OPTIONS, "-", "-e", "-p", "-pe", "-ne", "--eval", "--test"}
    return 0 if at >= len(words) or any(word.lower() in inline for word in words[interpreter:at]) else at


def _program(words: list[str], known: Programs) -> str:
    program, at = words[0], 0
    if program in known.interpreters and "--test" in words:
        return f"{program} --test"
    if program in known.goals:
        goals = [word.rpartition(":")[2] for word in words[1:] if word.replace(":", "").isalpha()]
        return " ".join([program, *goals[-1:]])
    while program in known.subcommands:
        at = _operand(words, at + 1, known.options)
        if at >= len(words) or not words[at][:1].isalpha() or "/" in words[at] or " " in words[at]:
            break
        program += " " + words[at]
    return program


def _names(program: str, arguments: list[str]) -> list[str]:
    """For `dbt run -x`, these are `dbt run -x`, `dbt run`, `dbt -x` and `dbt`."""
    words = program.split(" ")
    # `--cov=src` is the flag `--cov`, and `-i.bak` the flag `-i`.
    rest = [word.partition("=")[0].partition(".")[0] if word[:1] == "-" else word for word in arguments]
    rest = [word for word in rest[:MAX_NAMED_ARGUMENTS] if word not in words[1:]]
    endings = [*map(" ".join, pairwise(rest)), *rest]
    prefixes = [" ".join(words[:count]) for count in range(len(words), 0, -1)]
    return [*(f"{program} {ending}" for ending in endings), *prefixes]


def _family(program: str, names: list[str], known: Programs) -> str:
    if family := next(filter(None, map(known.family_of, names)), ""):
        return family
    if names == ["yarn"]:
        return "install"
    runner, *scripts = program.split(" ")
    if runner in known.runners and scripts:
        if (tool := known.family_of(scripts[-1])) in NOISY:
            return tool
        for word in scripts[-1].replace("-", ":").replace("_", ":").split(":"):
            if word in known.test_scripts | known.build_scripts:
                return "test" if word in known.test_scripts else "build"
    # A script called test_x.py or check.sh is as often a throw-away probe whose every line is wanted.
    stem = program.partition(".")[0].replace("_", "").replace("-", "")
    return "test" if stem in ("runtests", "runtest") or stem.endswith("/test") else "unknown"


def _step(stages: list[Stage], known: Programs) -> Step | None:
    while len(stages) > 1 and stages[0].words[0] in ("echo", "printf", "yes"):
        stages = stages[1:]
    words, *filters = (stage.words for stage in stages)
    program = _program(words, known)
    names = _names(program, words[1:])
    family = _family(program, names, known)
    if not known.silent.isdisjoint(names) or (stages[-1].to_file and family not in NOISY):
        return None
    noisy = (family in NOISY or program in known.progress) and known.asking.isdisjoint(words)
    narrowed = any(later[0] in known.narrowing for later in filters)
    return Step(program, family, words[1:], filters, noisy, narrowed, names)
