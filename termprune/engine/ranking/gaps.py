"""Accounts for the lines that are not shown: why, and what the agent must be told of them."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise

from termprune.engine.ranking import tuning
from termprune.engine.ranking.causes import Cause
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.ranking.rank import Ranking
from termprune.engine.ranking.reasons import Reason
from termprune.engine.result import Omission
from termprune.engine.signals import DROP, ERROR, FOLD, HEADING, HINT, WARNING

_NOUNS = {ERROR: "error", WARNING: "warning", HINT: "finding"}


class Gaps:
    """A cause is counted once, under its example. Whatever else could matter gets a marker where it was."""

    def __init__(self, ranking: Ranking, shown: Collection[int]) -> None:
        self.ranking, self.lines, self.shown = ranking, ranking.lines, shown
        self.remarks: dict[int, str] = {}  # by the position of the line above
        self._counted: dict[int, list[int]] = {}  # for each remark, the lines that it stands for
        self._at_least = "+" * self.lines.sifted
        for cause in ranking.causes:
            self._count_cause(cause)
        for group in ranking.counted_groups:
            if group[0] in shown and (omitted := [at for at in group if at not in shown]):
                self._counted[group[0]] = omitted
                self.remarks[group[0]] = f"[{len(group)}{self._at_least} like line {self.lines.numbers[group[0]]}]"
        told = {at for positions in self._counted.values() for at in positions}
        mentions = ranking.mentions
        self._untold = [block for block in self.lines.blocks if block.head not in told and block.head not in mentions]
        self._untold = [block for block in self._untold if block.head not in shown]
        self._heads = [block.head for block in self._untold]
        self._told = told
        self._files = {each.block.head: each.file for cause in ranking.failures for each in cause.findings}
        self._in_errors = self.lines.in_error_blocks()

    @property
    def totals(self) -> str:
        errors = [cause for cause in self.ranking.failures if cause.severity == ERROR]
        count = sum(cause.count for cause in errors)
        if all(each.block.head in self.shown for cause in errors for each in cause.findings):
            return ""
        return f"{count}{self._at_least} errors of {_counted(len(errors), 'cause')}"

    def markers(self) -> Iterator[tuple[Sequence[int], str]]:
        """Yields each marker and remark, with the positions that it stands for."""
        for at, remark in self.remarks.items():
            yield self._counted[at], remark
        for positions, first, last in _gaps(self.lines, self.shown):
            if (marker := self._marker(positions, first, last)) and len(positions) > last - first:
                yield positions, f"[{first}-{last}: {marker}]"

    def omissions(self) -> list[Omission]:
        omitted = []
        for positions, first, last in _gaps(self.lines, self.shown):
            runs = list(_runs(self.lines, positions, first, last))
            if marker := self._marker(positions, first, last):
                rule = runs[0].rule if len(runs) == 1 else "ranker"
                omitted.append(Omission(first, last, marker, rule, marker))
            else:
                omitted += runs
        return omitted

    def _count_cause(self, cause: Cause) -> None:
        """The remark goes under the first finding that is shown, and stands for those that are not."""
        shown = [each for each in cause.findings if each.block.head in self.shown or each.message in self.shown]
        if not shown:
            return
        example = shown[0]
        omitted = [each for each in cause.findings if each.block.head not in self.shown]
        if omitted:
            last = max(at for at in range(example.block.head, example.block.end) if at in self.shown)
            number = example.number if example.block.head in self.shown else self.lines.numbers[last]
            is_old = self.ranking.reasons.of[last] == Reason.UNCHANGED
            files = "" if is_old or cause.severity == WARNING else _top_files(cause.files)
            self._counted[last] = [at for each in omitted for at in range(each.block.head, each.block.end)]
            self.remarks[last] = f"[{cause.count}{self._at_least} like line {number}{files}]"

    def _marker(self, positions: range, first: int, last: int) -> str:
        lines, reasons = self.lines, self.ranking.reasons.of
        blocks = self._untold[bisect_left(self._heads, positions.start) : bisect_left(self._heads, positions.stop)]
        at_least = self._at_least * (len(positions) <= last - first)
        kinds = Counter(block.kind for block in blocks)
        if kinds:
            counts = [_counted(kinds[kind], noun, at_least) for kind, noun in _NOUNS.items() if kinds[kind]]
            files = Counter(self._files[block.head] for block in blocks if self._files.get(block.head))
            return ", ".join(counts) + _top_files(files)
        size = _counted(last - first + 1, "line")
        if at_least or min(reasons[positions.start : positions.stop], default=Reason.BLANK) <= Reason.SIMILAR:
            return size
        cut = [at for at in self._in_errors.intersection(positions) - self._told if reasons[at] != Reason.BLANK]
        if cut:
            return size + " of libraries" * all(reasons[at] == Reason.LIBRARY for at in cut)
        if (
            FOLD in lines.actions[positions.start : positions.stop]
            and positions.start - 1 in self.ranking.reasons.groups
        ):
            return f"{size} like it"
        return ""


def omissions_by_rules(lines: MarkedLines, shown: Collection[int]) -> list[Omission]:
    """Without the ranker only rules omit lines, and only a fold needs a marker."""
    omitted = []
    for gap in _gaps(lines, shown):
        for run in _runs(lines, *gap):
            is_fold = lines.actions[bisect_left(lines.numbers, run.first)] == FOLD
            omitted.append(run._replace(marker=f"{_counted(run.last - run.first + 1, 'line')} like it" * is_fold))
    return omitted


def _gaps(lines: MarkedLines, shown: Collection[int]) -> Iterator[tuple[range, int, int]]:
    """Yields the positions between each two shown lines, and the first and last number of the lines there."""
    size = len(lines.numbers)
    for before, after in pairwise([-1, *sorted(shown), size]):
        first = lines.numbers[before] + 1 if before >= 0 else 1
        last = lines.numbers[after] - 1 if after < size else lines.total
        if first <= last:
            yield range(before + 1, after), first, last


def _runs(lines: MarkedLines, positions: range, first: int, last: int) -> Iterator[Omission]:
    """Yields one omission for each run of lines that the same rule took. Blank lines go with the run before them."""
    written = [at for at in positions if lines.texts[at].strip() and first <= lines.numbers[at] <= last]
    takers = groupby(written, lambda at: lines.rules[at] if lines.actions[at] in (DROP, FOLD, HEADING) else None)
    starts = {lines.numbers[next(run)]: rule for rule, run in takers} or {first: None}
    bounds = pairwise([first, *list(starts)[1:], last + 1])
    for (start, following), rule in zip(bounds, starts.values(), strict=True):
        reason, taker = (rule.reason or "Noise.", rule.id) if rule else ("Routine, repeated or counted.", "ranker")
        yield Omission(start, following - 1, reason, taker)


def _top_files(files: Counter[str]) -> str:
    if len(files) <= 1:
        return ""
    top = files.most_common(tuning.FILES_NAMED)
    names = [re.split(r"[/\\]", file)[-1] for file, _ in top]
    named = [
        f"{name if names.count(name) == 1 else file} {count}" for name, (file, count) in zip(names, top, strict=True)
    ]
    return f", in {len(files)} files: {', '.join(named)}{', ...' * (len(files) > len(named))}"


def _counted(count: int, noun: str, at_least: str = "") -> str:
    return f"{count}{at_least} {noun}{'s' * (count != 1)}"
