"""Accounts for the lines that are not shown: why, and what the agent must be told of them."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, groupby, pairwise
from operator import attrgetter

from termprune.engine.ranking import tuning
from termprune.engine.ranking.causes import Cause, Finding
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.ranking.rank import Ranking
from termprune.engine.ranking.reasons import Reason
from termprune.engine.result import Omission
from termprune.engine.signals import DROP, ERROR, FOLD, HEADING, HINT, WARNING

_TAKING = frozenset((DROP, FOLD, HEADING))
_NOUNS = {ERROR: "error", WARNING: "warning", HINT: "finding"}


class Gaps:
    """A cause is counted once, under its example. Whatever else could matter gets a marker where it was."""

    def __init__(self, ranking: Ranking, shown: Collection[int]) -> None:
        self.ranking, self.lines, self.shown = ranking, ranking.lines, shown
        self.remarks: dict[int, str] = {}  # by the position of the line above
        self._remarked: dict[int, Iterable[int]] = {}  # for each remark, the lines that it stands for
        self._at_least = "+" * self.lines.sifted
        self._uncounted: list[Finding] = []  # of causes that have no example in the view
        self._in_errors = set(ranking.mentions)  # and the lines of each cause's example
        self._folded: set[Cause] = set()  # those with more than a few findings omitted
        for cause in (*ranking.causes, *ranking.other_causes):
            self._count_cause(cause)
        for group in ranking.counted_groups:
            if group[0] in shown and group[0] not in self.remarks and (omitted := set(group).difference(shown)):
                odd = ranking.reasons.odd_words.get(group[0])
                self._remark(group[0], omitted, len(group), group[0], f", with {odd}" if odd else "")
        self._uncounted.sort()

    @property
    def totals(self) -> str:
        """Where tests failed, only their reports count, since the other errors tell of the same failures."""
        errors = [cause for cause in self.ranking.failures if cause.severity == ERROR]
        if any(cause.findings[0].title for cause in errors):
            errors = [cause for cause in errors if self.lines.rules[cause.findings[0].head].until] or errors
        if self._folded.isdisjoint(errors):
            return ""
        return f"{sum(cause.count for cause in errors)}{self._at_least} errors of {_counted(len(errors), 'cause')}"

    def markers(self) -> Iterator[tuple[Iterable[int], str]]:
        """Yields each marker and remark, with the positions that it stands for."""
        for at, remark in self.remarks.items():
            yield self._remarked[at], remark
        for positions, first, last in _gaps(self.lines, self.shown):
            if len(positions) > last - first and (marker := self._marker(positions, first, last)):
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
        shown: list[Finding] = []
        omitted: list[Finding] = []
        for each in cause.findings:
            (shown if each.message in self.shown else omitted).append(each)
        reasons = self.ranking.reasons.of
        if len(omitted) > tuning.FEW_ALIKE:
            self._folded.add(cause)
        if not shown:
            self._uncounted += [each for each in omitted if each.head not in self.shown]
            return
        is_new = reasons[shown[0].message] != Reason.UNCHANGED
        if is_new and cause.severity == ERROR:
            self._in_errors.update(shown[0].span)
        if omitted:
            example = [at for at in shown[0].span if at in self.shown]
            files = _top_files(cause.files) if is_new and cause.severity != WARNING else ""
            self._remark(
                example[-1], chain.from_iterable(each.span for each in omitted), cause.count, example[0], files
            )

    def _remark(self, below: int, omitted: Iterable[int], count: int, example: int, more: str) -> None:
        self._remarked[below] = omitted
        self.remarks[below] = f"[{count}{self._at_least} like line {self.lines.numbers[example]}{more}]"

    def _marker(self, positions: range, first: int, last: int) -> str:
        at_least = self._at_least * (len(positions) <= last - first)
        start, stop = (
            bisect_left(self._uncounted, at, key=attrgetter("head")) for at in (positions.start, positions.stop)
        )
        if findings := self._uncounted[start:stop]:
            kinds = Counter(each.severity for each in findings)
            counts = [_counted(kinds[kind], noun, at_least) for kind, noun in _NOUNS.items() if kinds[kind]]
            files = Counter(each.file for each in findings if each.file and each.severity != WARNING)
            return ", ".join(counts) + _top_files(files)
        reasons, size = self.ranking.reasons.of, _counted(last - first + 1, "line")
        if at_least or min(reasons[positions.start : positions.stop], default=Reason.BLANK) <= Reason.SIMILAR:
            return size
        cut = {reasons[at] for at in self._in_errors.intersection(positions)} - {Reason.BLANK}
        return f"{size} of libraries" if cut == {Reason.LIBRARY} else size if cut else ""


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
    has_rules = not _TAKING.isdisjoint(lines.actions[positions.start : positions.stop])
    written = [
        at for at in (positions if has_rules else ()) if lines.texts[at].strip() and first <= lines.numbers[at] <= last
    ]
    takers = groupby(written, lambda at: lines.rules[at] if lines.actions[at] in _TAKING else None)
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
