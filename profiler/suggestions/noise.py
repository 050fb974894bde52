"""Judges which of a program's line types are noise."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from profiler.clustering.expressions import pattern_for
from profiler.clustering.logged import LineType, types_in
from profiler.clustering.sampling import Drawn
from profiler.clustering.templates import spread
from profiler.suggestions.evidence import fetched_lines, used_lines
from profiler.suggestions.replay import Scorer
from termprune.engine.commands import Step
from termprune.engine.patterns import compiled
from termprune.engine.prefixes import without_prefixes
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.rulebook import Pack
from termprune.engine.signals import DROP, ERROR, EXIT, FOLD, HINT, KEEP, LIBRARY, SUMMARY, WARNING, Signals

ASKED_FOR = ("read", "search", "vcs")  # families whose output is the very thing that the agent wanted
MOST_TYPES = 25  # of one program
LEAST_CALLS = 2
LEAST_LINES_A_CALL = 3  # what is printed once a run is more likely its result
LEAST_TOKENS = 150
LONGEST_PATTERN = 200  # characters; nobody reviews a longer one
LONGEST_JUDGED_LINE = 1000
LEAST_MATCHED_SHARE = 0.8  # of a type's lines; the pattern of free text matches fewer
LINES_JUDGED, LINES_FOR_PATTERN = 200, 2000
BULK_LINES = 20  # in a call; what comes so often is progress, even as a summary or in a failing run
ODD_SHARE = 0.1  # of a type's lines may look like errors, since the engine spares those by itself

_SLOT = re.compile(r"<[a-z]+>")
_WORD = re.compile(r"[^\W\d_]{2}|[#=.█▇━]{3}")
_JSON = re.compile(r'\W*\w+": ?')
_JSON_EVENT = re.compile(r'\s*\{.*"(?:event|level|severity|msg)": ?')
# A tool's tag for what it merely mentions, as in `npm notice`. The text after it may be anything.
_TAG = re.compile(r"[a-z][\w.-]* (?:notice|verbose|verb|http|timing|silly)(?= |$)")
_NEVER_NOISE = {
    "a result": r"(?i:(?:^|\d)\W*(?:results?|summary|totals?|final|answer|overall|score)\b)",
    "a measurement": r"(?i:(?:\b|_)(?:loss|acc|accuracy)\b|s/op\b)",
    "skipped tests": r"(?i:\b(?:skip|skipped|xfail(?:ed)?|todo|pending|ignored|deselected|no tests?)\b)|^\s*[↓○]",
    "a stack frame": r'^\W*(?:at |File "|from \S+:\d|#\d+ |goroutine \d|created by )|\+0x[0-9a-f]+$',
    "a source excerpt": r"^\W*\d+ ?[|│:] |^[\s|│]*[\^~-]+\s*$",
    "a line of code": r"(?:[;:{(\[,>]|\w\(.*\))\s*$|^\W*(?:import|from \S+ import|def|class|return|if) | = ",
    "a debug print": r"(?i:\b(?:debug|dbg|console\.log)\b)|^\s*(?:>>>|std(?:out|err) \|)",
    "a printed variable": r"^\W*[\w.\[\]]+ ?[=:] ?\S+\s*$",
}
_IS_NEVER_NOISE = re.compile("|".join(_NEVER_NOISE.values()))
_PRINT_HEADING = re.compile(r"^\s*(?:console\.\w+$|std(?:out|err) \| )|Captured std(?:out|err)")
_SOURCE_LOCATION = re.compile(r"\w\.[a-z]{1,5}[:(]\d+")


class Noise(NamedTuple):
    line_type: LineType
    pattern: str
    action: str


def as_rules_see_it(drawn: Drawn) -> Drawn:
    """Returns the call without the timestamps and task names that the engine takes off its lines."""
    return drawn._replace(lines=without_prefixes(drawn.lines)[0])


def noise_in(scorer: Scorer, calls: Sequence[Drawn], rejected: Sequence[Pack]) -> list[Noise]:
    """Returns a program's frequent line types that no rule knows, that hold no evidence and that no agent used."""
    calls = list(map(as_rules_see_it, calls))
    judge = _Judge(scorer, calls, rejected)
    frequent = [found for found in _candidates(calls) if _is_frequent(found.line_type)][:MOST_TYPES]
    judged = [noise for noise in map(judge.noise, frequent) if noise]
    omitted: dict[str, set[int]] = defaultdict(set)
    for noise in judged:
        for drawn, numbers in noise.line_type.places:
            omitted[drawn.id].update(numbers)
    needed = {
        drawn.id: used_lines(drawn, omitted[drawn.id]) | fetched_lines(scorer.db, drawn)
        for drawn in calls
        if drawn.id in omitted
    }
    return [
        noise
        for noise in judged
        if all(needed[drawn.id].isdisjoint(numbers) for drawn, numbers in noise.line_type.places)
    ]


def _candidates(calls: Sequence[Drawn]) -> Iterator[Noise]:
    """Yields the line types, largest first. Those that start with one tag count as one, and are only folded."""
    by_tag = defaultdict(list)
    for line_type in types_in(calls):
        tag = _TAG.match(line_type.template)
        by_tag[tag[0] if tag else ""].append(line_type)
    untagged = by_tag.pop("", [])
    for name, types in by_tag.items():
        numbers: dict[str, list[int]] = defaultdict(list)
        for drawn, own in (place for line_type in types for place in line_type.places):
            numbers[drawn.id] += own
        places = [(drawn, sorted(numbers[drawn.id])) for drawn in calls if drawn.id in numbers]
        count, tokens = sum(each.count for each in types), sum(each.tokens for each in types)
        merged = replace(types[0], template=f"{name} <text>", count=count, tokens=tokens, places=places)
        yield Noise(merged, f"^{name.replace('.', '[.]')}( |$)", FOLD)
    yield from (Noise(line_type, "", DROP) for line_type in untagged)


def _is_frequent(line_type: LineType) -> bool:
    counts = sorted(len(numbers) for _, numbers in line_type.places)
    return len(counts) >= LEAST_CALLS and counts[-2] >= LEAST_LINES_A_CALL and line_type.tokens >= LEAST_TOKENS


class _Judge:
    """Reads one program's calls with every rule that knows them: in force, not yet approved, or rejected."""

    def __init__(self, scorer: Scorer, calls: Sequence[Drawn], rejected: Sequence[Pack]) -> None:
        self._scorer, self._rejected = scorer, rejected
        self._actions: dict[str, list[str]] = {}
        steps = {drawn.id: scorer.rulebook.classify(drawn.call["command"]).steps for drawn in calls}
        self._mixed = {call_id for call_id, own in steps.items() if any(map(_prints_what_was_asked, own))}
        self._has_passed = any(not drawn.call["exit_code"] for drawn in calls)

    def noise(self, candidate: Noise) -> Noise | None:
        line_type = candidate.line_type
        lines = spread(line_type.lines(), LINES_JUDGED)
        if not self._is_routine(line_type, is_tagged=bool(candidate.pattern)) or _is_data(line_type.template):
            return None
        above = [drawn.lines[max(0, numbers[0] - 2)] for drawn, numbers in line_type.places]
        if not candidate.pattern and max(_share(_IS_NEVER_NOISE, lines), _share(_PRINT_HEADING, above)) > ODD_SHARE:
            return None
        actions = Counter(self._actions_in(drawn)[n - 1] for drawn, numbers in line_type.places for n in numbers)
        evidence = sum(actions[action] for action in (ERROR, EXIT, KEEP, LIBRARY))
        evidence += 0 if _is_bulk(line_type) else actions[SUMMARY]
        if evidence > ODD_SHARE * actions.total() or (actions[DROP] + actions[FOLD]) * 2 > actions.total():
            return None
        if not actions[WARNING] and _share(_SOURCE_LOCATION, lines) > ODD_SHARE:  # a frame, or a test's own logging
            return None
        pattern = candidate.pattern or pattern_for(spread(line_type.lines(), LINES_FOR_PATTERN))
        if len(pattern) > LONGEST_PATTERN or _share(compiled(pattern), lines) < LEAST_MATCHED_SHARE:
            return None
        endings = sum(numbers[-1] == len(drawn.lines) for drawn, numbers in line_type.places)
        is_counted = actions[WARNING] or actions[HINT] or endings * 2 > len(line_type.places)
        return Noise(line_type, pattern, FOLD if is_counted else candidate.action)

    def _is_routine(self, line_type: LineType, is_tagged: bool) -> bool:
        """Says whether the program itself prints these lines, also when all is well and whatever the task."""
        calls = [drawn.call for drawn, _ in line_type.places]
        if not is_tagged and all(call["id"] in self._mixed for call in calls):
            return False  # it may be the text or the report that the shell line asks for
        sessions = {call["session"] for call in calls}
        if len(sessions) == 1 and "" not in sessions and calls[0]["family"] == "test":
            return False  # what tests print during one task is most likely a print for that task
        if any(not call["exit_code"] for call in calls):
            return True
        return not self._has_passed and _is_bulk(line_type)

    def _actions_in(self, drawn: Drawn) -> list[str]:
        """Returns each line's action. Every line of an error's block counts as an error."""
        if drawn.id not in self._actions:
            rulebook = self._scorer.rules_for(drawn.call).plus(self._rejected)
            packs = rulebook.packs_for(rulebook.classify(drawn.call["command"]), drawn.text)
            signals = Signals([rule for pack in packs for rule in pack.rules], rulebook.own_rules)
            marked = MarkedLines(range(1, len(drawn.lines) + 1), drawn.lines, len(drawn.lines), signals)
            in_blocks = marked.in_error_blocks()
            self._actions[drawn.id] = [ERROR if at in in_blocks else own for at, own in enumerate(marked.actions)]
        return self._actions[drawn.id]


def _prints_what_was_asked(step: Step) -> bool:
    """A report counts, but not a log that a filter such as `tail` merely shortens."""
    return step.reads or (step.asked and not step.filters)


def _is_bulk(line_type: LineType) -> bool:
    return line_type.count >= BULK_LINES * line_type.calls


def _share(pattern: re.Pattern[str], lines: Sequence[str]) -> float:
    return sum(bool(pattern.search(line[:LONGEST_JUDGED_LINE])) for line in lines) / len(lines)


def _is_data(template: str) -> bool:
    is_json_data = _JSON.match(template) and not _JSON_EVENT.match(template)
    return bool(is_json_data or not _WORD.search(_SLOT.sub("", template)))
