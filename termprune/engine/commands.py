"""Tells what a shell line runs, seeing through `cd`, variables, launchers, pipes and loops."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from termprune.engine import programs as known
from termprune.engine.shell import Stage, parse

NOISY = ("test", "build", "install", "logs")
MAX_NESTING = 3  # of `bash -c "bash -c ..."`
_ASKS_FOR_TEXT = frozenset(
    ("--help", "--version", "--collect-only", "--co", "--list", "-list", "--listTests", "--showConfig", "--diff")
)


class Step(NamedTuple):
    """A pipeline that prints something, named after its first command."""

    program: str
    family: str
    arguments: list[str]
    filters: list[list[str]]  # the words of each later command in the pipeline
    noisy: bool  # prints progress and results, rather than text that was asked for

    @property
    def narrowed(self) -> bool:
        return any(words[0] in known.NARROWING for words in self.filters)


class Command(NamedTuple):
    text: str
    program: str  # the main one, with its subcommand: "pytest", "git diff", "npm run build"
    programs: tuple[str, ...]  # those whose output this is; not the filters after a pipe
    family: str  # install, test, build, vcs, read, search, logs or unknown
    simple: bool  # one command: no pipe, redirection, list or substitution
    fetches: bool = False  # runs `termprune show`
    wrapped: bool = False  # runs `termprune run`, `prune` or `recap`
    steps: tuple[Step, ...] = ()


@lru_cache(maxsize=8)  # one call asks several times
def classify(command: str) -> Command:
    line = parse(command)
    pipelines = _expanded(line.pipelines, MAX_NESTING)
    names = [_program(stage.words) for stages in pipelines for stage in stages]
    steps = tuple(step for stages in pipelines if (step := _step(stages)))
    main = min(steps, key=_precedence, default=None)
    return Command(
        text=command,
        program=main.program if main else next(reversed(names), ""),
        programs=tuple(dict.fromkeys(step.program for step in steps)),
        family=main.family if main else "unknown",
        simple=line.simple and len(names) == 1,
        fetches="termprune show" in names,
        wrapped=any(name in ("termprune run", "termprune prune", "termprune recap") for name in names),
        steps=steps,
    )


def _precedence(step: Step) -> int:
    return (*NOISY, "unknown", "vcs", "read", "search").index(step.family)


def _expanded(pipelines: list[list[Stage]], depth: int) -> list[list[Stage]]:
    """The pipelines without launchers, and with the script of each `sh -c` in its place."""
    result: list[list[Stage]] = []
    for pipeline in pipelines:
        stages = [Stage(words, stage.to_file) for stage in pipeline if (words := _unwrapped(stage.words))]
        script = _inline_script(stages[0].words) if stages and depth else ""
        if script:
            result += [inner + stages[1:] for inner in _expanded(parse(script).pipelines, depth - 1)]
        elif stages:
            result.append(stages)
    return result


def _inline_script(words: list[str]) -> str:
    if words[0] in known.SHELLS:
        for option, value in pairwise(words):
            if option.lower() in ("-c", "-lc", "-ic", "-ec", "-command"):
                return value
    return ""


def _name(word: str) -> str:
    name = word.replace("\\", "/").rpartition("/")[2].lower()
    for suffix in (".exe", ".cmd", ".bat"):
        name = name.removesuffix(suffix)
    if name == "test" and "/" in word:
        return word.removeprefix("./")  # a project's script, not the shell's `test`
    name = name[0:1] + name[1:].partition("@")[0]  # npx vitest@3
    unversioned = name.rstrip("0123456789.-")
    if unversioned in ("python", "pypy", "pip", "gcc", "g++", "clang", "clang++"):
        return unversioned
    return known.ALIASES.get(name, name)


def _unwrapped(words: list[str]) -> list[str]:
    """The words from the real program on, its name normalised."""
    at = 0
    while at < len(words):
        word, name = words[at], _name(words[at])
        if word in known.KEYWORDS or ("=" in word and word.partition("=")[0].isidentifier()):
            at += 1
        elif wrapper := _wrapper(name, words[at + 1 : at + 3]):
            at = _operand(words, at + wrapper.count(" ") + 1, known.WRAPPERS[wrapper].split())
            at += name.endswith("timeout")  # its first operand is the duration
        elif name in known.INTERPRETERS and (script := _script_at(words, at)):
            at = script
        else:
            return [name, *words[at + 1 :]]
    return []


def _wrapper(name: str, following: list[str]) -> str:
    if name == "command" and following[:1] == ["-v"]:
        return ""
    spellings = (" ".join([name, *following[:count]]) for count in range(3))
    return next((spelling for spelling in spellings if spelling in known.WRAPPERS), "")


def _operand(words: list[str], at: int, options_with_value: list[str] | frozenset[str]) -> int:
    """The position of the first word from `at` on that is no option."""
    while at < len(words) and words[at].startswith(("-", "+")):
        at += 2 if words[at] in options_with_value else 1
    return at


def _script_at(words: list[str], interpreter: int) -> int:
    """The position of the script or module that an interpreter runs; 0 for inline code."""
    at = _operand(words, interpreter + 1, ["-W", "-X", "-r", "--require", "--import", "-o"])
    inline = {"-", "-c", "-lc", "-ic", "-ec", "-e", "-p", "-pe", "-ne", "--eval", "--test", "-command"}
    return 0 if at >= len(words) or any(word.lower() in inline for word in words[interpreter:at]) else at


def _program(words: list[str]) -> str:
    program, at = words[0], 0
    if program == "node" and "--test" in words:
        return "node --test"
    if program in ("mvn", "gradle"):  # several goals in a row, of which the last says most
        goals = [word.rpartition(":")[2] for word in words[1:] if word.replace(":", "").isalpha()]
        return " ".join([program, *goals[-1:]])
    while program in known.SUBCOMMANDS:
        at = _operand(words, at + 1, known.GLOBAL_OPTIONS)
        if at >= len(words) or not words[at][:1].isalpha() or "/" in words[at] or " " in words[at]:
            break
        program += " " + words[at]
    return program


def _family(program: str, arguments: list[str]) -> str:
    names = program.split(" ")
    if (program == "tail" and {"-f", "-F"} & {*arguments}) or (program == "gh run view" and _shows_log(arguments)):
        return "logs"
    if program in ("make", "gmake") and {"test", "tests", "check"} & {*arguments}:
        return "test"
    if program == "yarn" and not arguments:
        return "install"
    for count in range(len(names), 0, -1):
        if family := known.FAMILY.get(" ".join(names[:count])):
            return family
    if names[0] in known.SCRIPT_RUNNERS and len(names) > 1:
        hints = names[-1].replace("-", ":").replace("_", ":").split(":")
        hinted = (known.SCRIPT_WORDS[hint] for hint in hints if hint in known.SCRIPT_WORDS)
        tool = known.FAMILY.get(names[-1], "")
        return tool if tool in NOISY else next(hinted, "unknown")
    # A script called test_x.py or check.sh is as often a throw-away probe whose every line is wanted.
    stem = program.partition(".")[0].replace("_", "").replace("-", "")
    return "test" if stem in ("runtests", "runtest") or stem.endswith("/test") else "unknown"


def _shows_log(arguments: list[str]) -> bool:
    return "--log" in arguments or "--log-failed" in arguments


def _step(stages: list[Stage]) -> Step | None:
    while len(stages) > 1 and stages[0].words[0] in ("echo", "printf", "yes"):
        stages = stages[1:]
    words = stages[0].words
    program = _program(words)
    family = _family(program, words[1:])
    edits = program in ("sed", "perl") and any(word.startswith(("-i", "-pi")) for word in words)
    if program in known.SILENT or edits or (stages[-1].to_file and family not in NOISY):
        return None
    noisy = (family in NOISY or program in known.VCS_PROGRESS) and _ASKS_FOR_TEXT.isdisjoint(words)
    return Step(program, family, words[1:], [stage.words for stage in stages[1:]], noisy)
