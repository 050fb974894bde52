"""Accounts for the lines that are not shown: why, and whether the agent must be told."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection
from itertools import groupby

from termprune.engine.ranking.blocks import LOCATION
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.ranking.scores import Scores
from termprune.engine.result import Omission
from termprune.engine.signals import DROP, ERROR, FOLD, KEEP, LIBRARY, WARNING

MAX_FILES_NAMED = 8


def omissions(lines: MarkedLines, shown: Collection[int], wanted: Collection[int], scores: Scores) -> list[Omission]:
    """`wanted` are the positions that only the budget left out."""
    marker = _Markers(lines, shown, wanted, scores)
    omitted: list[Omission] = []
    previous, previous_number = -1, 0
    for at in [*sorted(shown), len(lines.numbers)]:
        number = lines.numbers[at] if at < len(lines.numbers) else lines.total + 1
        first, last = previous_number + 1, number - 1
        if first <= last:
            positions = range(previous + 1, at)
            if text := marker.of(positions, last - first + 1):
                omitted.append(Omission(first, last, text, marker.rule(positions), text))
            else:
                omitted += _noise(lines, positions, first, last)
        previous, previous_number = at, number
    return omitted


class _Markers:
    def __init__(self, lines: MarkedLines, shown: Collection[int], wanted: Collection[int], scores: Scores) -> None:
        self.lines, self.shown, self.wanted, self.scores = lines, shown, wanted, scores
        self.heads = [block.head for block in lines.blocks]
        self.in_errors = lines.in_error_blocks()
        self.named = {cause.file for cause in scores.causes.values() if cause.origin in shown}
        self.files_left = MAX_FILES_NAMED

    def of(self, positions: range, line_count: int) -> str:
        lines = self.lines
        blocks = lines.blocks[bisect_left(self.heads, positions.start) : bisect_left(self.heads, positions.stop)]
        at_least = "+" if line_count > len(positions) and lines.sifted else ""
        counted = [
            self._count([block.head for block in blocks if block.kind == kind], kind, at_least)
            for kind in (ERROR, WARNING)
        ]
        if any(counted):
            return ", ".join(filter(None, counted))
        written = [at for at in positions if lines.texts[at].strip()]
        cuts_block = line_count > len(positions) and positions.start - 1 in self.in_errors  # it may go on unranked
        if at_least or cuts_block or any(map(self._matters, written)):
            actions = {lines.actions[at] for at in written}
            kind = " of libraries" if actions == {LIBRARY} else " like it" if actions == {FOLD} else ""
            return f"{line_count} line{'s' * (line_count > 1)}{kind}"
        return ""

    def _matters(self, at: int) -> bool:
        rule = self.lines.rules[at]
        return at in self.in_errors or at in self.wanted or rule.action in (FOLD, KEEP) or rule.id == LOCATION

    def _count(self, heads: list[int], kind: str, at_least: str) -> str:
        if not heads:
            return ""
        noun = f"{kind}{'s' * (len(heads) > 1)}"
        examples = {self.scores.like.get(head, head) for head in heads}
        if len(examples) == 1 and (example := examples.pop()) in self.shown:
            return (
                f"{len(heads)}{at_least} more {noun} like line {self.lines.numbers[example]}{self._files(heads, kind)}"
            )
        return f"{len(heads)}{at_least} {noun}{self._files(heads, kind)}"

    def _files(self, heads: list[int], kind: str) -> str:
        """Groups errors by file, naming each file once."""
        causes = self.scores.causes
        files = Counter(causes[head].file for head in heads if head in causes and kind == ERROR)
        unnamed = [file for file, _ in files.most_common() if file and file not in self.named][: self.files_left]
        self.named.update(unnamed)
        self.files_left -= len(unnamed)
        return f" ({', '.join(f'{files[file]} in {file}' for file in unnamed)})" if unnamed else ""

    def rule(self, positions: range) -> str:
        takers = {_taker(self.lines, at) for at in positions if self.lines.texts[at].strip()}
        return takers.pop() if len(takers) == 1 else "ranker"


def _taker(lines: MarkedLines, at: int) -> str:
    return lines.rules[at].id if lines.actions[at] in (DROP, FOLD) else "ranker"


def _noise(lines: MarkedLines, positions: range, first: int, last: int) -> list[Omission]:
    """One omission for each run of lines that the same rule took. Blank lines go with the run before them."""
    written = [at for at in positions if first <= lines.numbers[at] <= last and lines.texts[at].strip()]
    starts = {lines.numbers[at]: at for at in (next(run) for _, run in groupby(written, lambda at: _taker(lines, at)))}
    if not starts:
        return [Omission(first, last, "Nothing to read.", "ranker")]
    firsts = [first, *list(starts)[1:]]
    return [
        Omission(start, following - 1, _reason(lines, at), _taker(lines, at))
        for start, following, at in zip(firsts, [*firsts[1:], last + 1], starts.values(), strict=True)
    ]


def _reason(lines: MarkedLines, at: int) -> str:
    return (lines.rules[at].reason or "Noise.") if lines.actions[at] in (DROP, FOLD) else "Ranked too low to show."
