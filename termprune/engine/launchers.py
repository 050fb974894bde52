"""Sees through what merely starts another program: variables, wrappers, interpreters and `sh -c`."""

from collections.abc import Collection
from functools import lru_cache

from termprune.engine.programs import Programs
from termprune.engine.shell import Stage, parse

MAX_NESTING = 3  # of `bash -c "bash -c ..."`
_KEYWORDS = ("if", "then", "else", "elif", "while", "until", "do", "done", "fi", "esac", "{", "}", "!")
_REST_IS_SCRIPT = ("-command", "/c", "/k")  # PowerShell and cmd need no quotes round their script
_SCRIPT_OPTIONS = ("-c", "-lc", "-ic", "-ec", *_REST_IS_SCRIPT)
_INLINE_CODE_OPTIONS = (*_SCRIPT_OPTIONS, "-", "-e", "-p", "-pe", "-ne", "--eval", "--test")
_INTERPRETER_OPTIONS = ("-W", "-X", "-r", "--require", "--import", "-o", "-ExecutionPolicy")  # these take a value


def without_launchers(
    pipelines: list[list[Stage]], known: Programs, variables: dict[str, str], depth: int = MAX_NESTING
) -> list[list[Stage]]:
    """Returns the pipelines with each `sh -c` script in its place, and adds what they assign to `variables`."""
    result: list[list[Stage]] = []
    for pipeline in pipelines:
        stages = [
            Stage(words, each.to_file) for each in pipeline if (words := _real_words(each.words, known, variables))
        ]
        if stages and depth and (script := _inline_script(stages[0].words, known)):
            inner = without_launchers(parse(script).pipelines, known, variables, depth - 1)
            result += [each + stages[1:] for each in inner]
        elif stages:
            result.append(stages)
    return result


def from_xargs(pipeline: list[Stage], known: Programs) -> list[Stage]:
    """What stands before `xargs TOOL` only supplies the tool's arguments, unless the tool reads or searches too."""
    for at, stage in enumerate(pipeline):
        if stage.words[:1] == ["xargs"] and (tool := _real_words(stage.words, known, {})):
            is_filter = tool[0] in known.silent or known.family_of(tool[0]) in ("read", "search", "vcs")
            return pipeline if is_filter else pipeline[at:]
    return pipeline


def first_operand(words: list[str], at: int, options_with_value: Collection[str]) -> int:
    """Returns the position of the first word from `at` on that is no option."""
    while at < len(words) and words[at].startswith(("-", "+")):
        at += 2 if words[at] in options_with_value else 1
    return at


def _inline_script(words: list[str], known: Programs) -> str:
    for at, word in enumerate(words if words[0] in known.shells else ()):
        if word.lower() in _SCRIPT_OPTIONS:
            return " ".join(words[at + 1 : None if word.lower() in _REST_IS_SCRIPT else at + 2])
    return ""


def _real_words(words: list[str], known: Programs, variables: dict[str, str]) -> list[str]:
    """Returns the words from the real program on, with its name in its usual form."""
    at = 0
    while at < len(words):
        word, name = words[at], _usual_name(words[at], known)
        if word in _KEYWORDS or _assigns(word, variables):
            at += 1
        elif word.startswith("$") and words[at + 1 : at + 2] == ["="]:  # PowerShell's `$x = 1` and `$x = Get-Date`
            _assigns("".join(words[at : at + 3]), variables)
            at += 2 if len(words) > at + 3 else 3
        elif word.startswith("$") and word.lower() in ("$?", "$lastexitcode"):  # the condition of a PowerShell `if`
            break
        elif (inner := _wrapped_at(name, words, at, known) or _script_at(name, words, at, known)) > at:
            at = inner
        else:
            for argument in words[at + 1 :] if name in ("export", "set") else ():
                _assigns(argument, variables)
            return [name, *words[at + 1 :]]
    return []


def _assigns(word: str, variables: dict[str, str]) -> bool:
    """Returns whether the word is an assignment, and notes its value if so."""
    name, equals, value = word.partition("=")
    name = name[5:] if name.lower().startswith("$env:") else name.removeprefix("$")
    if equals and name.isidentifier():
        variables[name] = value
    return bool(equals) and name.isidentifier()


def _usual_name(word: str, known: Programs) -> str:
    name = word.replace("\\", "/").rpartition("/")[2].lower()
    for suffix in (".exe", ".cmd", ".bat"):
        name = name.removesuffix(suffix)
    if name == "test" and "/" in word:
        return word.removeprefix("./")  # a project's script, not the shell's `test`
    name = name[0:1] + name[1:].partition("@")[0]  # npx vitest@3
    unversioned = name.rstrip("0123456789.-")
    return unversioned if unversioned in known.versioned else [name, *_by_name(known.aliases, " ").get(name, ())][-1]


def _wrapped_at(name: str, words: list[str], at: int, known: Programs) -> int:
    """Returns the position of the command that a wrapper starts, or 0 if it starts none, like `env` alone."""
    wrappers = _by_name(known.wrappers, " -")
    spellings = (" ".join([name, *words[at + 1 : at + count]]) for count in (3, 2, 1))
    wrapper = next((spelling for spelling in spellings if spelling in wrappers), "")
    if not wrapper or words[at : at + 2] == ["command", "-v"]:
        return 0
    takes = wrappers[wrapper]
    at = first_operand(words, at + wrapper.count(" ") + 1, takes)
    if any(not word.startswith("-") for word in takes):  # an operand of its own, such as a duration or a container
        at = first_operand(words, at + 1, takes)
    return at if any("=" not in word for word in words[at : at + 50]) else 0


def _script_at(name: str, words: list[str], at: int, known: Programs) -> int:
    """Returns the position of the script or module that an interpreter runs, or 0 for inline code."""
    if name not in known.interpreters:
        return 0
    script = first_operand(words, at + 1, _INTERPRETER_OPTIONS)
    is_inline = any(word.lower() in _INLINE_CODE_OPTIONS for word in words[at:script])
    return 0 if is_inline or script >= len(words) else script


@lru_cache(maxsize=8)
def _by_name(entries: frozenset[str], separator: str) -> dict[str, list[str]]:
    """Returns, for each entry's name, the words from the separator on. Entries with one name add up."""
    words: dict[str, list[str]] = {}
    for name, mark, rest in (entry.partition(separator) for entry in sorted(entries)):
        words.setdefault(name, []).extend((mark + rest).split())
    return words
