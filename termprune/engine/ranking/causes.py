"""Groups an output's errors and warnings by their cause."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from termprune.engine.ranking import tuning
from termprune.engine.ranking.blocks import FAILED_TEST, TRACEBACK, Block
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.ranking.messages import (
    MAX_READ_CHARS,
    is_comparison,
    kind_of,
    names_in,
    place_in,
    starts_with_place,
    without_incidentals,
)
from termprune.engine.ranking.routine import MAX_WORDS, shared_patterns
from termprune.engine.signals import ERROR, HINT, LIBRARY, WARNING

MAX_COMPARED = 200  # messages that a broken one is looked for in
_INNERMOST_FIRST = ("at ", "-->", "#", "❯", "from ", "/")


class Finding(NamedTuple):
    """One error or warning. `head`, `end`, `message` and `origin` are positions in the list of lines."""

    head: int
    end: int  # exclusive
    severity: str
    is_titled: bool
    message: int  # the line that says what went wrong
    origin: int  # the line that says where
    number: int  # of its first line
    last: int  # the number of its last line
    title: str  # of the test that failed, if any
    words: str  # the message without its place and timings
    file: str
    place: str  # the file with its line
    compared: tuple[int, ...]  # the first lines that give what was expected and what came
    values: str  # what those lines say

    @property
    def span(self) -> range:
        return range(self.head, self.end)

    @property
    def identity(self) -> tuple[str, str, str]:
        """What stays the same when the same fault is reported again after an edit."""
        return self.title, self.words, self.file


class Cause:
    """Findings that say the same but for names, numbers and places."""

    def __init__(self, message: str, findings: list[Finding]) -> None:
        self.message, self.findings = message, findings
        self.severity, self.count = findings[0].severity, len(findings)

    @property
    def numbers(self) -> list[int]:
        return [finding.number for finding in self.findings]

    @property
    def files(self) -> Counter[str]:
        return Counter(finding.file for finding in self.findings if finding.file)


def find_causes(lines: MarkedLines, blocks: Iterable[Block]) -> tuple[list[Cause], dict[int, int]]:
    """Returns the causes in order, and for each line that only names a failure, the head of that one's report."""
    findings = [_finding(block, lines) for block in blocks]
    mentions = _cut_off(findings) | _mentions(findings, lines)
    by_kind: defaultdict[tuple[str, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding.head not in mentions:
            # A bare "AssertionError" does not show that two tests failed for one reason.
            says_little = finding.title and not finding.values and " " not in finding.words.removeprefix("E ").strip()
            kind = f"{finding.words} in {finding.title.partition('[')[0]}" if says_little else kind_of(finding.words)
            by_kind[finding.severity, kind or finding.file].append(finding)
    causes = [
        Cause(lines.texts[alike[0].message].strip(), alike) for members in _merged(by_kind) for alike in _split(members)
    ]
    return sorted(causes, key=lambda cause: cause.findings[0].head), mentions


def innermost_frame(block: range, message: int, lines: MarkedLines, skip: str | None = None) -> int:
    """Returns the position of the deepest frame whose rule's action is not `skip`, or else of the block's head."""
    frame, is_reversed = block.start, "most recent call first" in lines.texts[block.start]
    for at in block[1:]:
        text = lines.texts[at]
        if lines.actions[at] not in (skip, WARNING) and place_in(text):
            closes_report = at > message > block.start and starts_with_place(text)
            if is_reversed or closes_report or text.lstrip().startswith(_INNERMOST_FIRST):
                return at
            if not block.start < frame <= message < at:  # below the stack and its message come the test's own logs
                frame = at
    return frame


def _merged(by_kind: dict[tuple[str, str], list[Finding]]) -> list[list[Finding]]:
    """Many kinds that differ in one word are one kind, since that word is a name."""
    forms = {key: (key[0].encode(), *key[1].encode(errors="replace").split()[:MAX_WORDS]) for key in by_kind}
    patterns = shared_patterns({form: 1 for form in forms.values() if len(form) > tuning.FEW_ALIKE})
    merged: defaultdict[tuple[str, str], list[Finding]] = defaultdict(list)
    for (severity, kind), members in by_kind.items():
        shared = patterns.get(forms[severity, kind])
        merged[severity, b" ".join(shared[0][1:]).decode() if shared else kind] += members
    return list(map(sorted, merged.values()))


def _split(findings: list[Finding]) -> list[list[Finding]]:
    """When most of a kind say exactly the same, they have one cause, and the rest have another."""
    if len(findings) > tuning.FEW_ALIKE:
        words, count = Counter(each.words for each in findings).most_common(1)[0]
        if len(findings) > count > max(len(findings) / 2, tuning.FEW_ALIKE):
            return [[each for each in findings if (each.words == words) == is_usual] for is_usual in (True, False)]
    return [findings]


def _finding(block: Block, lines: MarkedLines) -> Finding:
    message = origin = _message(block, lines)
    text = lines.texts[message][:MAX_READ_CHARS]
    if place := place_in(text):
        text = text[: place.start()] + text[place.end() :]
    else:
        span = range(block.head, block.end)
        starts_there = block.head < block.message
        origin = block.head if starts_there else innermost_frame(span, message, lines, skip=LIBRARY)
        place = place_in(lines.texts[origin])
    title = without_incidentals(lines.texts[block.head]) if block.is_titled and message != block.message else ""
    if title and text.rstrip().endswith(":") and message + 1 < block.end and lines.texts[message + 1].strip():
        message += 1  # "panicked at src/lib.rs:2:5:" only announces the message
        text = lines.texts[message]
    first, last = lines.numbers[block.head], lines.numbers[block.end - 1]
    file, where = place.group(1, 0) if place else ("", "")
    compared, values = _compared(range(message + 1, block.end), lines) if title else ((), "")
    words = without_incidentals(text)
    return Finding(*block[:-1], message, origin, first, last, title, words, file, where, compared, values)


def _compared(positions: range, lines: MarkedLines) -> tuple[tuple[int, ...], str]:
    """Returns the first lines that give what was expected and what came, and what they say."""
    compared = tuple(islice((at for at in positions if is_comparison(lines.texts[at])), tuning.ROUTINE_LINES))
    return compared, " ".join(without_incidentals(lines.texts[at]) for at in compared)


def _message(block: Block, lines: MarkedLines) -> int:
    """A failed test's title and a traceback's first line say nothing of the cause; a line under them does."""
    first = block.message
    if TRACEBACK in lines.texts[first]:
        return block.end - 1
    if not block.is_titled or starts_with_place(lines.texts[first]):
        return first
    body = [at for at in range(first + 1, block.end) if lines.actions[at] in (ERROR, HINT)]
    errors = (at for at in body if lines.actions[at] == ERROR and TRACEBACK not in lines.texts[at])
    remarks = (at for at in body if (place := place_in(lines.texts[at])) and " " in lines.texts[at][place.end() :])
    is_set_off = first + 2 < block.end and not lines.texts[first + 1].strip() and lines.texts[first + 2].strip()
    return next(chain(errors, remarks), first + 2 if is_set_off and lines.rules[first].until else first)


def _cut_off(findings: Sequence[Finding]) -> dict[int, int]:
    """A message that breaks off, and that another finding has in full, is no cause of its own."""
    broken = [each for each in findings if each.words.endswith("...")]
    if not broken:
        return {}
    whole = "\n".join(sorted({each.words for each in findings if not each.words.endswith("...")})[:MAX_COMPARED])
    is_told = cache(lambda opening: bool(opening) and opening in whole)
    return {each.head: each.head for each in broken if is_told(each.words[:-3].partition(" - ")[2])}


def _mentions(findings: Sequence[Finding], lines: MarkedLines) -> dict[int, int]:
    """Test runners name a failed test in their progress and their summary too, often with its message cut off."""
    reports = [each for each in findings if each.is_titled and each.end - each.head > 1]
    if not reports:
        return {}
    by_name = {
        max(names, key=len): each.head for each in reversed(reports) if (names := names_in(lines.texts[each.head]))
    }
    mentions = {}
    for each in findings:
        if each.severity == ERROR and each.end - each.head == 1 and not starts_with_place(lines.texts[each.head]):
            report = next((by_name[name] for name in names_in(lines.texts[each.head]) if name in by_name), None)
            if report is not None or lines.rules[each.head].id == FAILED_TEST:
                mentions[each.head] = each.head if report is None else report
    return mentions
