"""Decides whether an output is content, which stays whole, or a log, which is ranked and cut to a budget."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from termprune.engine.commands import Command, Step
from termprune.engine.patterns import any_of, either
from termprune.engine.programs import NOISY
from termprune.engine.ranking.neighbours import PASSING_TEST
from termprune.engine.ranking.routine import find_routine
from termprune.engine.rulebook import BUILTIN, CORE, Pack, Rulebook
from termprune.engine.signals import DROP, ERROR, FOLD, Signals, kinds_of

WHOLE = 8000  # tokens; content up to this size loses no information
LEAST_NOISE_TOKENS = 300  # for less than this, built-in rules leave output that was asked for alone
LEAST_NARRATION_TOKENS = 1000  # for less, it is not worth the risk that an unknown program's lines were its result
SAMPLE_LINES = 1000  # looked at to judge a large output
_FIRST_ABNORMAL_EXIT = 124  # from here on, a code stands for a timeout, a signal or a program that did not start
_DIFF_MARKS = 3
_REPEATED_SHARE = 0.7
_LOG_RECORDS = 5  # a single "level": "info" is as likely a setting


class Kind(NamedTuple):
    family: str
    content: bool
    program: str  # the step that printed most, as far as the packs can tell
    content_packs: list[Pack]  # those whose rules may take lines out of content


class Output(NamedTuple):
    lines: Sequence[str]
    exit_code: int | None
    tokens: int
    sampled: bool = False  # too large to hold, so `lines` are only some of it


def choose_kind(command: Command, packs: Sequence[Pack], rulebook: Rulebook, output: Output) -> Kind:
    """`packs` are those that know the command or recognise its output, in force or not."""
    in_force = [pack for pack in packs if rulebook.is_on(pack.name)]
    recognised = _recognised_family(command, in_force, output.lines)
    tools = _running_packs(command, packs, rulebook)
    is_asked = any(step.asked for step in command.steps)
    sizes = _matched_sizes(tools, output.lines) if is_asked or len(command.programs) > 1 else Counter()
    noise = output.tokens * sum(sizes[key] for key in sizes if key[1] in (DROP, FOLD)) // max(sizes.total(), 1)
    if is_asked and noise < LEAST_NOISE_TOKENS:
        tools = []
    if command.fetches or command.wrapped:
        content = True
    elif is_asked:
        content = not _is_log_after_all(command, output._replace(tokens=output.tokens - noise))
    else:
        content = not _is_log(command, recognised, in_force, rulebook, output)
    family = recognised or command.family
    if command.family == "unknown" and len({pack.family for pack in in_force} - {""}) > 1:
        family = "unknown"  # a script that runs many tools is none of their families
    elif family not in NOISY and not content and is_large(output.tokens) and is_repetitive(output.lines):
        family = "logs"
    content = content and not output.sampled and not _is_binary(output.lines)
    return Kind(family, content, _main_program(command, packs, sizes), _content_packs(packs, tools, rulebook))


def is_large(tokens: int) -> bool:
    """Returns whether an estimate is surely over WHOLE: the estimator can be a tenth too high."""
    return tokens > WHOLE * 1.1


def is_repetitive(lines: Sequence[str]) -> bool:
    """Returns whether most of the text is in lines that are routine, or start like many others."""
    sizes: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    has_variable = re.compile(r"[\d/]").search
    for line in _sample(lines):
        words = line[:100].replace("=", " ").replace(",", " ").split()[:4]
        sizes[tuple("" if has_variable(word) else word for word in words)].append(min(len(line), 300))
    repeated = sum(sum(group) for group in sizes.values() if len(group) >= 5)
    sample = [line[:300] for line in _sample(lines)]
    routine = sum(len(sample[at]) for group in find_routine(sample, range(len(sample))).groups for at in group)
    return max(repeated, routine) > _REPEATED_SHARE * sum(map(len, sample))


def _sample(lines: Sequence[str]) -> Sequence[str]:
    return lines[:: len(lines) // SAMPLE_LINES + 1]


def _is_log(command: Command, recognised: str, packs: list[Pack], rulebook: Rulebook, output: Output) -> bool:
    """Judges a line that asks for nothing in particular. What an unknown program printed may be its result."""
    steps, large = command.steps, is_large(output.tokens)
    if (recognised or command.family) == "build" and not large and _shows_diff(output.lines):
        return False
    if steps and all((step.noisy and step.family in NOISY) or _is_declared_noisy(step, packs) for step in steps):
        return True
    may_be_result = bool(steps) and output.exit_code == 0 and not large and recognised != "logs"
    if recognised and len(command.programs) <= 1 and not may_be_result:
        return True
    if large:
        is_routine = is_repetitive(output.lines) and not _has_structure(command, output.lines)
        return is_routine or _failed(command, output) or (bool(steps) and all(step.noisy for step in steps))
    if steps and output.tokens >= LEAST_NARRATION_TOKENS and _narrates(command, output.lines, rulebook):
        return True
    # With no error in sight, an exit code other than 0 may only mean "found something".
    was_stopped = not 0 <= (output.exit_code or 0) < _FIRST_ABNORMAL_EXIT
    return was_stopped or (_failed(command, output) and ERROR in kinds_of(output.lines, rulebook))


def _is_log_after_all(command: Command, output: Output) -> bool:
    """Judges a line with a step that was asked for. Past WHOLE, ranking cuts a log better than its structure does."""
    if not is_large(output.tokens):
        return False
    if all(step.family in NOISY for step in command.steps) and _failed(command, output):
        return True
    is_mixed = any(step.reads for step in command.steps) and any(step.noisy for step in command.steps)
    return not is_mixed and not _has_structure(command, output.lines) and is_repetitive(output.lines)


def _narrates(command: Command, lines: Sequence[str], rulebook: Rulebook) -> bool:
    """Returns whether the text mostly tells of work or of checks that passed, and has no table of results beside."""
    sample = [line[:300] for line in _sample(lines)]
    tells_of_work = either(command.known.narration).search
    work = {at for at, line in enumerate(sample) if tells_of_work(line.encode("utf-8", "replace"))}
    rules = Signals(rulebook.packs[CORE].rules).deciders(sample)
    passed = {at for at, rule in enumerate(rules) if rule.id == PASSING_TEST}
    noise = passed | work if work and is_repetitive(lines) else passed
    rest = [at for at, line in enumerate(sample) if at not in noise and line.strip()]
    is_most = sum(len(sample[at]) for at in noise) > _REPEATED_SHARE * sum(map(len, sample))
    return is_most and not find_routine(sample, rest).groups


def _is_declared_noisy(step: Step, packs: list[Pack]) -> bool:
    """A pack for `npm` says nothing of `npm ls`, nor one for `make` of `make run`."""
    names = {name for name in (step.names[:-1] if step.runs_script else step.names) if name.startswith(step.program)}
    return any(pack.family in NOISY and not names.isdisjoint(pack.commands) for pack in packs)


def _recognised_family(command: Command, packs: list[Pack], lines: Sequence[str]) -> str:
    """Returns the family of the packs that name an unknown program, or that know the output for their tool's."""
    if command.family != "unknown":
        return ""
    edges = "\n".join([*lines[:SAMPLE_LINES], *lines[SAMPLE_LINES:][-SAMPLE_LINES:]])
    families = {
        pack.family
        for pack in packs
        if any(_is_declared_noisy(step, [pack]) for step in command.steps)
        or sum(map(edges.count, pack.detect)) >= (_LOG_RECORDS if pack.family == "logs" else 1)
    }
    return next((family for family in NOISY if family in families), "unknown" if "" in families else "")


def _running_packs(command: Command, packs: Sequence[Pack], rulebook: Rulebook) -> list[Pack]:
    """A file that is merely printed may look like a tool's noise, so built-in packs need that tool to have run."""
    searchers = command.known.searchers
    tools = [
        step for step in command.steps if not step.reads and not any(each[0] in searchers for each in step.filters)
    ]
    if len(tools) < len(command.steps):  # something printed a file, so the output cannot tell which tool ran
        packs = rulebook.packs_for(command._replace(steps=tuple(tools)), "")
    return [pack for pack in packs if pack.name != CORE] if tools else []


def _content_packs(packs: Sequence[Pack], running: list[Pack], rulebook: Rulebook) -> list[Pack]:
    """The person's own rules always apply."""
    names = {CORE, *(pack.name for pack in running)}
    usable = [
        pack
        if pack.origin != BUILTIN or pack.name in names
        else pack._replace(rules=[rule for rule in pack.rules if rule.id in rulebook.own_rules])
        for pack in packs
    ]
    takes_lines = any(rule.action in (DROP, FOLD) and rulebook.is_on(rule.id) for pack in usable for rule in pack.rules)
    return usable if takes_lines else []


def _matched_sizes(packs: list[Pack], lines: Sequence[str]) -> Counter[tuple[str, str]]:
    """Returns how many characters of a sample the rules match, by pack and action. Other lines count as ("", "")."""
    sizes: Counter[tuple[str, str]] = Counter()
    sample = _sample(lines)
    if rules := [rule for pack in packs for rule in pack.rules]:
        for line, rule in zip(sample, Signals(rules).deciders(sample), strict=True):
            sizes[rule.id.partition("/")[0], rule.action] += len(line) + 1
    return sizes


def _main_program(command: Command, packs: Sequence[Pack], sizes: Counter[tuple[str, str]]) -> str:
    for step in command.steps:
        own = {pack.name for pack in packs if not set(step.names).isdisjoint(pack.commands)}
        if 2 * sum(size for (name, _), size in sizes.items() if name in own) > sizes.total():
            return step.program
    return command.program


def _shows_diff(lines: Sequence[str]) -> bool:
    """A formatter's check prints the change that it wants, and a diff is content."""
    return sum(" format ━" in line or line.startswith(("@@ -", "Diff in ")) for line in lines) >= _DIFF_MARKS


def _has_structure(command: Command, lines: Sequence[str]) -> bool:
    """Source, diffs, histories, listings, hits in files and documents can repeat shapes too, but are no logs."""
    reads, known = [step for step in command.steps if step.reads], command.known
    if any(step.family == "vcs" or (step.family == "search" and step.program not in known.searchers) for step in reads):
        return True
    if any(step.family == "search" for step in reads):
        return _most_match(r"[^\s:]*[./][^\s:./]*[A-Za-z]\d?(?::|-\d+-|$)", lines)
    for word in (word for step in reads for word in step.arguments):
        if ("." in word and word.rpartition(".")[2] in known.sources) or re.match(r"\d+,\+?\d+ ?p", word):
            return True  # a source file, or a range of lines
    is_diff = any(line.startswith(("diff --git ", "diff -")) for line in lines[:50])
    return is_diff or _most_match(r' +(- )?"?[\w./-]+"?:( |$)', lines)  # YAML, or indented JSON


def _most_match(pattern: str, lines: Sequence[str]) -> bool:
    match, sample = re.compile(pattern).match, _sample(lines)
    return sum(bool(match(line, 0, 300)) for line in sample) > len(sample) // 2


def _failed(command: Command, output: Output) -> bool:
    if output.exit_code is not None:
        return output.exit_code != 0
    shows_failure = any_of(tuple(sorted(command.known.failures)))
    return any(shows_failure(line[:200].encode("utf-8", "replace")) for line in output.lines[-SAMPLE_LINES:])


def _is_binary(lines: Sequence[str]) -> bool:
    sample = "".join(line[:4000] for line in lines[:100])[:4000]
    return "\0" in sample and sample.count("\ufffd") * 20 > len(sample)
