"""Gives every line of a log the strongest reason that applies to it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import islice

from termprune.engine.ranking import tuning
from termprune.engine.ranking.blocks import indent
from termprune.engine.ranking.causes import Cause, Finding, find_causes, innermost_frame, place_in
from termprune.engine.ranking.lines import PASSED, MarkedLines
from termprune.engine.ranking.reasons import PHRASES, Reason
from termprune.engine.ranking.routine import find_routine
from termprune.engine.ranking.shapes import shape_of
from termprune.engine.signals import DROP, ERROR, EXIT, FOLD, HEADING, HINT, KEEP, LIBRARY, SUMMARY, WARNING
from termprune.engine.tokens import estimate

MAX_HEADING_DISTANCE = 300
_BY_ACTION = dict.fromkeys((DROP, FOLD, HEADING, PASSED), Reason.RULE) | {LIBRARY: Reason.LIBRARY}
_COMPARISON = r"[\s\d]*│ [-+] |\s*(?:[-+>] |[-+]{1,3}\S|E |(?i:expected|actual|received|got|want|left|right)\b)"


class Ranking:
    """Lists and keys are by position. `known` are the numbers of errors that the agent was told of before."""

    def __init__(self, lines: MarkedLines, failed: bool, known: Collection[int] = ()) -> None:
        self.lines, self.failed, self.known = lines, failed, known
        self.reasons = [Reason.OTHER_STEP] * len(lines.texts)
        self.turns: dict[int, int] = {}  # among lines with one reason, the lowest turn goes first
        self.about: dict[int, int] = {}  # the line that a reason refers to
        self.groups: dict[int, list[int]] = {}  # for a routine line, all those like it
        self.steps = [range(*step) for step in lines.failed_steps if failed] or [range(len(lines.texts))]
        for step in self.steps:
            texts, actions = lines.texts[step.start : step.stop], lines.actions[step.start : step.stop]
            self.reasons[step.start : step.stop] = [
                _BY_ACTION.get(action, Reason.UNEXPLAINED) if text.strip() else Reason.BLANK
                for text, action in zip(texts, actions, strict=True)
            ]
        self.blocks = [block for block in lines.blocks if self.reasons[block.head] != Reason.OTHER_STEP]
        self.causes, self.mentions = find_causes(lines, self.blocks)
        # Linters point at places without saying "error".
        has_places = any(cause.severity == ERROR and cause.files for cause in self.causes)
        severities = (ERROR,) if has_places or not failed else (ERROR, HINT)
        self.failures = [cause for cause in self.causes if cause.severity in severities]
        self.variants = [_variants(cause, lines) for cause in self.failures]

        candidates = [at for at, reason in enumerate(self.reasons) if reason == Reason.UNEXPLAINED]
        self.is_short = estimate("\n".join(map(lines.texts.__getitem__, candidates))) <= tuning.SHORT_OUTPUT_TOKENS
        self.odd: dict[int, str] = {}
        self.counted_groups: list[list[int]] = []  # routine lines whose number is worth telling
        if not self.is_short:
            self._count_alike_findings()
            self._find_routine(candidates)
            self._find_repeats()
            self._find_similar()
        self._rank_findings()
        self._rank_other_steps()
        self._rank_marked_lines()
        self._rank_endings()
        self._order_the_rest()
        self._rank_openings()

    def explain(self, at: int) -> str:
        line = self.lines.numbers[self.about.get(at, at)]
        return PHRASES[self.reasons[at]].format(line=line, alike=len(self.groups.get(at, [at])), odd=self.odd.get(at))

    def _raise(self, at: int, reason: Reason, turn: int = 0, about: int | None = None) -> None:
        current = self.reasons[at]
        if current != Reason.BLANK and (reason, turn) < (current, self.turns.get(at, 0)):
            self.reasons[at], self.turns[at], self.about[at] = reason, turn, at if about is None else about

    def _lower(self, positions: Iterable[int], reason: Reason, about: int) -> None:
        for at in positions:
            if self.reasons[at] < reason:
                self.reasons[at], self.about[at] = reason, about

    def _count_alike_findings(self) -> None:
        for cause in self.causes:
            for finding in cause.findings[1:]:
                self._lower(range(*finding.block[:2]), Reason.COUNTED, cause.findings[0].block.head)
        for mention, report in self.mentions.items():
            self._lower([mention], Reason.COUNTED, report)

    def _find_routine(self, candidates: list[int]) -> None:
        heads = {block.head for block in self.blocks}
        left = [at for at in candidates if self.reasons[at] == Reason.UNEXPLAINED and at not in heads]
        groups, odd, statuses = find_routine(self.lines.texts, left)
        for group in groups:
            self.groups.update(dict.fromkeys(group, group))
            for at in group:
                self.reasons[at] = Reason.ROUTINE
        for at in [*(group[0] for group in groups), *statuses]:
            self._raise(at, Reason.TROUBLE if self.lines.actions[at] == HINT else Reason.EXAMPLE)
        for word, group in odd:
            self.groups.update(dict.fromkeys(group, group))
            for turn, at in enumerate(group[: tuning.FEW_ALIKE]):
                self.odd[at] = word
                self._raise(at, Reason.ODD, turn)
        self.counted_groups = [group for _, group in odd] + sorted(groups, key=len)[-1:]

    def _find_repeats(self) -> None:
        first: dict[str, int] = {}
        for at in [at for at, reason in enumerate(self.reasons) if reason == Reason.UNEXPLAINED]:
            if (earlier := first.setdefault(self.lines.texts[at].strip(), at)) != at:
                self._lower([at], Reason.REPEAT, earlier)

    def _find_similar(self) -> None:
        by_opening: defaultdict[bytes, list[int]] = defaultdict(list)
        for at in [at for at, reason in enumerate(self.reasons) if reason == Reason.UNEXPLAINED]:
            text = self.lines.texts[at][:80]
            by_opening[b"binary" if "\ufffd" in text else shape_of(text)[: tuning.OPENING_CHARS]].append(at)
        for group in by_opening.values():
            if len(group) >= tuning.ROUTINE_LINES:
                self._lower(group, Reason.SIMILAR, group[0])

    def _rank_findings(self) -> None:
        """Every cause has its turn before any gets more detail. The first causes and the last are likeliest."""
        are_few = sum(map(len, self.variants)) <= tuning.FEW_ERRORS
        for index, (cause, (example, *others)) in enumerate(zip(self.failures, self.variants, strict=True)):
            turn = min(index, len(self.failures) - 1 - index)
            self._rank_error(example, Reason.CAUSE, Reason.DETAIL, turn)
            self._rank_surroundings(example, turn)
            for turn, other in enumerate(others if are_few or example.block.is_titled else ()):
                if turn < tuning.FEW_ALIKE:
                    self._rank_error(other, Reason.SAME_CAUSE, Reason.SAME_CAUSE_DETAIL, turn)
                for at in (other.block.head, other.message, other.origin) if are_few else ():
                    self._raise(at, Reason.SAME_CAUSE, turn, example.block.head)
            for other in cause.findings if are_few and example.title and cause.count < tuning.ROUTINE_LINES else ():
                self._raise(other.block.head, Reason.SAME_CAUSE, 0, example.block.head)
        for report, mention in {report: mention for mention, report in self.mentions.items()}.items():
            if self.reasons[report] <= Reason.SAME_CAUSE:  # it may hold the test's full name
                self._raise(mention, Reason.SAME_CAUSE_DETAIL, 0, report)
        warnings = [cause for cause in self.causes if cause.severity != ERROR]
        for index, cause in enumerate(reversed(warnings)):
            self._rank_warning(cause, Reason.WARNING if index < tuning.FEW_ALIKE else Reason.OTHER_WARNING)

    def _rank_other_steps(self) -> None:
        errors = [
            block
            for block in self.lines.blocks
            if block.kind == ERROR and self.reasons[block.head] == Reason.OTHER_STEP
        ]
        for turn, cause in enumerate(reversed(find_causes(self.lines, errors)[0])):
            block = cause.findings[0].block
            for at in range(block.head, block.end):
                self._raise(at, Reason.OTHER_ERROR, turn + at - block.head, block.head)

    def _rank_error(self, finding: Finding, headline: Reason, detail: Reason, turn: int) -> None:
        """Lines rank by their nearness to what went wrong and where, so that what is shown reads as a piece."""
        lines, block = self.lines, finding.block
        anchors = {block.head, finding.message, finding.origin}
        for at in anchors:
            self._raise(at, headline, turn, block.head)
        if block.end - block.head == 1:
            return
        self._raise(innermost_frame(block, lines), detail, 0, block.head)
        for heading in self._heading_above(block.head):
            self._raise(heading, detail, 0, block.head)
        body = [at for at in range(block.head, block.end) if self.reasons[at] != Reason.BLANK]
        for at in body:
            # A CI job fails on a machine that the agent cannot look at, often inside a library.
            if lines.failed_steps or lines.actions[at] not in _BY_ACTION:
                self._raise(at, Reason.FAR_DETAIL, abs(at - finding.message), block.head)
        body = [at for at in body if lines.actions[at] not in _BY_ACTION]
        is_comparison = re.compile(_COMPARISON).match
        seen = set()
        marks = []
        for index, at in enumerate(body):
            text = lines.texts[at]
            if at in anchors or (lines.actions[at] == ERROR and self.groups.get(at, [at])[0] == at):
                marks.append(index)
            elif text not in seen and (lines.actions[at] in (WARNING, HINT) or is_comparison(text) or place_in(text)):
                seen.add(text)
                self._raise(at, detail, len(seen) // tuning.FEW_ALIKE, block.head)
        for mark in marks:
            for index in range(max(mark - tuning.DETAIL_LINES, 0), min(mark + tuning.DETAIL_LINES + 1, len(body))):
                self._raise(body[index], detail, abs(index - mark), block.head)

    def _rank_surroundings(self, finding: Finding, turn: int) -> None:
        block = finding.block
        for heading in self._heading_above(block.head):
            self._raise(heading, Reason.HEADING, turn, block.head)
        if self.lines.rules[block.head].until:
            return
        for positions in (range(block.head - 1, -1, -1), range(block.end, len(self.reasons))):
            for distance, at in enumerate(islice(self._varied(positions), tuning.CONTEXT_LINES)):
                if positions.step < 0 or at not in self.groups:
                    self._raise(at, Reason.CONTEXT, distance, block.head)

    def _varied(self, positions: range) -> Iterable[int]:
        """Yields the lines that no rule names, but of each routine kind only the nearest, such as a loop's label."""
        met = set()
        for at in positions[:MAX_HEADING_DISTANCE]:
            if self.reasons[at] == Reason.OTHER_STEP:
                return
            kind = self.groups.get(at, [at])[0]
            if self.reasons[at] not in (Reason.COUNTED, Reason.LIBRARY, Reason.RULE, Reason.BLANK) and kind not in met:
                met.add(kind)
                yield at

    def _heading_above(self, head: int) -> list[int]:
        """Returns the nearest line above that is less indented, and the nearest that a rule calls a heading."""
        lines = self.lines
        above = range(head - 1, max(head - MAX_HEADING_DISTANCE, 0) - 1, -1)
        depth = indent(lines.texts[head])
        outer = (at for at in above if depth and lines.texts[at].strip() and indent(lines.texts[at]) < depth)
        found = [at for at in islice(outer, 1) if lines.actions[at] in ("", HINT)]
        nearest = bisect_left(lines.headings, head)
        return found + lines.headings[max(nearest - 1, 0) : nearest]

    def _rank_warning(self, cause: Cause, reason: Reason) -> None:
        """Beside a failure, one of each kind is enough."""
        few = 1 if self.failed or cause.count > tuning.FEW_ALIKE else cause.count
        for finding in cause.findings[:few]:
            block = finding.block
            body = [at for at in range(block.head, block.end) if self.lines.actions[at] not in _BY_ACTION]
            for turn, at in enumerate([*self._heading_above(block.head), *body][: tuning.DETAIL_LINES]):
                self._raise(at, reason, turn, block.head)

    def _rank_marked_lines(self) -> None:
        lines = self.lines
        folds: defaultdict[str, list[int]] = defaultdict(list)
        last_counts: dict[str, int] = {}
        for at in [at for at, action in enumerate(lines.actions) if action and action != DROP]:
            action, reason = lines.actions[at], self.reasons[at]
            if action == KEEP:
                self._raise(at, Reason.KEPT, at)
            elif reason == Reason.OTHER_STEP:
                continue
            elif action == EXIT:
                self._raise(at, Reason.STATUS)
            elif action == SUMMARY:
                last_counts[re.sub(r"[\W\d]+", " ", lines.texts[at][:80]).strip().partition(" ")[0]] = at
            elif action == FOLD:
                folds[lines.rules[at].id].append(at)
            elif action == HINT and reason in (Reason.UNEXPLAINED, Reason.SIMILAR):
                for each in (*self._heading_above(at), at):
                    self._raise(each, Reason.TROUBLE, -at)
        for turn, at in enumerate(sorted(last_counts.values(), reverse=True)):
            self._raise(at, Reason.STATUS if turn < tuning.FEW_ALIKE else Reason.ENDING, turn)
        for group in folds.values():
            self.groups.update(dict.fromkeys(group, group))
            self._raise(group[0], Reason.EXAMPLE)

    def _rank_endings(self) -> None:
        for step in self.steps:
            ending = islice(self._varied(step[::-1]), tuning.ENDING_LINES if self.failed else 1)
            for turn, at in enumerate(ending):
                if turn < tuning.FEW_ALIKE or self.reasons[at] < Reason.REPEAT:
                    self._raise(at, Reason.ENDING, turn)
            for at in step[-tuning.BLIND_ENDING_LINES :] if self.failed and not self.failures else ():
                if self.reasons[at] != Reason.RULE:
                    self._raise(at, Reason.LAST_RESORT, -at)

    def _rank_openings(self) -> None:
        """An unusual line in a routine paragraph needs the paragraph's first line, which says what it is about."""
        reasons = self.reasons
        for at in [at for at, reason in enumerate(reasons) if Reason.ODD <= reason <= Reason.UNEXPLAINED]:
            if at - 1 in self.groups:
                above = range(at - 1, max(at - tuning.CONTEXT_LINES, 0), -1)
                for first in islice((each for each in above if reasons[each - 1] == Reason.BLANK), 1):
                    self._raise(first, Reason.HEADING if reasons[at] == Reason.ODD else Reason.CONTEXT, 0, at)

    def _order_the_rest(self) -> None:
        """Of the lines that nothing explains, those nearest to an error or to the end go first."""
        rest = [
            at
            for at, reason in enumerate(self.reasons)
            if reason in (Reason.UNEXPLAINED, Reason.EXAMPLE, Reason.SIMILAR)
        ]
        places = [cause.findings[0].message for cause in self.failures] + [step.stop for step in self.steps]
        stops = sorted(bisect_left(rest, at) for at in places)
        for index, at in enumerate(rest):
            after = bisect_left(stops, index)
            self.turns[at] = min(abs(stop - index) for stop in stops[max(after - 1, 0) : after + 1])


def _variants(cause: Cause, lines: MarkedLines) -> list[Finding]:
    """Returns the first finding with each message and place. Where there is no place, numbers tell nothing apart."""
    variants: dict[object, Finding] = {}
    for each in cause.findings:
        variants.setdefault((each.words, lines.texts[each.origin]) if each.file else shape_of(each.words), each)
    return list(variants.values())
