"""Scores each line from 0 to 100: errors and their blocks, then the status, then warnings, then what stands out."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from termprune.engine.ranking.block_scores import headings, shares
from termprune.engine.ranking.blocks import Block
from termprune.engine.ranking.causes import Cause, cause_of, kind_of
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.ranking.shapes import EDGE_BYTES
from termprune.engine.signals import DROP, ERROR, EXIT, FOLD, HARMLESS, HINT, KEEP, LIBRARY, STEP, SUMMARY, WARNING

# What a line is worth by its kind. budgets.py says how much is enough to be shown.
ERROR_SCORE = 100
SUMMARY_SCORE = 90
END_SCORE = 70
WARNING_SCORE = 60
HINT_SCORE = 55
KEEP_SCORE = 50
FOLD_SCORE = 35
FAILED_WARNING_SCORE = 32
ISLAND_SCORE = 28
NEGLIGIBLE = 3
TIE_BREAK = 0.01

# Shares of that, by where the line stands.
OTHER_STEP = 0.25  # in a step that did not fail
FAR_FROM_END_WEIGHT = 0.55  # far from the failing end; half of the rest comes back at NEAR_LINES unusual lines from it
NEAR_LINES = 60
CONTEXT = 0.7  # next to an error
IN_BLOCK = 0.5
ROUTINE_END = 0.7
END_DECAY, SUCCESS_END_DECAY, CONTEXT_DECAY = 0.95, 0.6, 0.8  # for each line further away

# Shares of that, by how much like it came before.
SAME_CAUSE = 0.6
SEEN_TEXT = 0.3
KINDS_BEFORE_HALVING = 10  # kinds of error, at which a block's detail counts half
WARNINGS_BEFORE_HALVING = 4  # kinds of warning beside a failure, at which one counts half
KIND_DECAY, SUMMARY_DECAY, MANY_DECAY = 0.5, 0.7, 1.5  # powers of the count
FEW_OF_A_KIND = 8  # of one kind
MANY_ERRORS = 40  # errors; past this, even a few of one kind fold

LAST_LINES = 20  # kept of a failure in which nothing is recognised
CONTEXT_LINES = 12
ISLAND_LINES = 12
_NOISE = (DROP, FOLD, HARMLESS, LIBRARY)


class Scores(NamedTuple):
    values: list[float]
    like: dict[int, int]  # the head of a block -> the head of the first block of its kind
    causes: dict[int, Cause]  # by head


def score(lines: MarkedLines, failed: bool) -> Scores:
    return _Scorer(lines, failed).scores()


class _Scorer:
    def __init__(self, lines: MarkedLines, failed: bool) -> None:
        self.lines, self.failed = lines, failed
        self.shapes, self.routine = lines.shapes, lines.routine
        self.size = len(self.shapes)
        self.values = [0.0] * self.size
        self.ends = lines.failed_steps or [(0, self.size)]
        self.focus = self._focus()
        self.causes = {block.head: cause_of(block, lines) for block in lines.blocks}
        self.leads: list[int] = []  # findings outside any block
        self.in_blocks = {at for block in lines.blocks for at in range(block.head, block.end)}

    def scores(self) -> Scores:
        like = self._score_blocks()
        self._score_signals()
        self._score_islands()
        self._score_endings()
        self._discount_copies()
        self._lift_heads()
        if self.failed and ERROR not in self.lines.actions:
            last = self.ends[-1][1]
            for at in range(max(last - LAST_LINES, 0), last):
                self.values[at] = max(self.values[at], SUMMARY_SCORE) if self.lines.texts[at].strip() else 0
        return Scores(self.values, like, self.causes)

    def _raise(self, at: int, value: float) -> None:
        if value > self.values[at] and self.lines.texts[at].strip():
            self.values[at] = value

    def _nudge(self, at: int, value: float) -> None:
        """For a line's surroundings. A block's own score says more, so its lines gain less."""
        self._raise(at, value * IN_BLOCK if at in self.in_blocks else value)

    def _focus(self) -> list[float]:
        """How much each position counts: most just before a failing end."""
        if not self.failed:
            return [1.0] * self.size
        focus = [OTHER_STEP] * self.size
        for start, end in self.ends:
            distance = 0
            for at in range(end - 1, start - 1, -1):
                focus[at] = FAR_FROM_END_WEIGHT + (1 - FAR_FROM_END_WEIGHT) * NEAR_LINES / (NEAR_LINES + distance)
                distance += not self.routine[at]
        return focus

    def _score_blocks(self) -> dict[int, int]:
        """The first of each kind scores in full, so every distinct cause has its turn before any is repeated."""
        lines = self.lines
        kinds: dict[str, list[Block]] = {}
        for block in sorted(lines.blocks, key=lambda block: self.focus[block.head] == OTHER_STEP):
            kinds.setdefault(self.causes[block.head].kind, []).append(block)
        ranked = sorted(kinds.values(), key=lambda blocks: -self._weight(blocks[0]))
        errors = sum(block.kind == ERROR and self.focus[block.head] != OTHER_STEP for block in lines.blocks)
        warnings = 0
        for rank, blocks in enumerate(ranked):
            exact: set[tuple[str, str]] = set()
            share = self._crowded(warnings) if blocks[0].kind == WARNING else 1
            are_few = len(blocks) <= FEW_OF_A_KIND and errors <= MANY_ERRORS
            warnings += blocks[0].kind == WARNING
            for count, block in enumerate(blocks):
                value = share * self._weight(block) / (1 + count) ** (KIND_DECAY if are_few else MANY_DECAY)
                if self.causes[block.head].exact in exact:
                    self._raise(block.head, value * SAME_CAUSE)
                elif value >= NEGLIGIBLE:
                    self._score_block(block, value, KINDS_BEFORE_HALVING / (KINDS_BEFORE_HALVING + rank))
                exact.add(self.causes[block.head].exact)
        return {block.head: blocks[0].head for blocks in ranked for block in blocks}

    def _crowded(self, earlier: int) -> float:
        """Beside a failure, what is merely worth knowing counts for less the more of it there is."""
        return WARNINGS_BEFORE_HALVING / (WARNINGS_BEFORE_HALVING + earlier) if self.failed else 1

    def _weight(self, block: Block) -> float:
        warning = FAILED_WARNING_SCORE if self.failed else WARNING_SCORE
        return (ERROR_SCORE if block.kind == ERROR else warning) * self.focus[block.end - 1]

    def _score_block(self, block: Block, value: float, detail: float) -> None:
        cause = self.causes[block.head]
        for at, share in shares(block, cause, self.lines).items():
            self._raise(at, value * detail * share)
        for at in (block.head, cause.message, cause.origin):
            self._raise(at, value)
        if block.kind == ERROR and not self.lines.rules[block.head].until:
            self._score_context(block.head, block.end, value * detail)

    def _score_context(self, start: int, end: int, value: float) -> None:
        """The lines on both sides, as far as the next noise."""
        for positions in (range(start - 1, -1, -1), range(end, self.size)):
            near = value * CONTEXT
            for at in positions[:CONTEXT_LINES]:
                is_far = abs(self.lines.numbers[at] - self.lines.numbers[at - positions.step]) > 1  # in a sample
                if is_far or self.lines.actions[at] in (DROP, FOLD, HARMLESS, EXIT, STEP):
                    break
                if self.shapes[at] and self.lines.actions[at] != LIBRARY:
                    near *= ROUTINE_END if self.routine[at] else 1
                    self._nudge(at, near)
                    near *= CONTEXT_DECAY

    def _score_signals(self) -> None:
        lines = self.lines
        met: Counter[object] = Counter()
        marked = [at for at, action in enumerate(lines.actions) if action and action != DROP]
        for at in sorted(marked, key=lambda at: self.focus[at] == OTHER_STEP):
            rule, focus = lines.rules[at], self.focus[at]
            if rule.action == KEEP:
                self._raise(at, KEEP_SCORE * focus * self._crowded(met[rule.id]))
            elif rule.action == EXIT:
                self._raise(at, ERROR_SCORE)
            elif rule.action == FOLD and not met[rule.id]:
                self._raise(at, FOLD_SCORE * focus)
            elif rule.action == HINT and at not in self.in_blocks and met[self.shapes[at]] < 3 * FEW_OF_A_KIND:
                kind = kind_of(lines.texts[at])
                value = HINT_SCORE * focus / (1 + met[kind]) ** KIND_DECAY
                self._raise(at, value)
                self.leads.append(at)
                if not met[kind]:
                    self._score_context(at, at + 1, value)
                met.update((kind, self.shapes[at]))
            met[rule.id] += 1
        for at in reversed(marked):  # of many like it, the last count is the one that holds
            if lines.actions[at] == SUMMARY:
                opening = (SUMMARY, self.shapes[at][:10])
                self._raise(at, SUMMARY_SCORE * self.focus[at] / (1 + met[opening]) ** SUMMARY_DECAY)
                met[opening] += 1

    def _score_islands(self) -> None:
        """A few unusual lines amid routine ones: how a failure shows in a language whose words we do not know."""
        actions = self.lines.actions
        written = [at for at, shape in enumerate(self.shapes) if shape]
        runs = [
            (usual, list(run)) for usual, run in groupby(written, lambda at: self.routine[at] or actions[at] in _NOISE)
        ]
        for index, (usual, run) in enumerate(runs):
            if not usual and len(run) <= ISLAND_LINES:
                around = sum(len(other) for _, other in runs[max(index - 1, 0) : index + 2]) - len(run)
                for at in run:
                    self._nudge(at, ISLAND_SCORE * self.focus[at] ** 2 * around / (around + 2 * len(run) + 4))

    def _score_endings(self) -> None:
        actions = self.lines.actions
        last = next((at for at in range(self.size - 1, -1, -1) if self.lines.texts[at].strip()[1:]), None)
        if last is not None and not self.failed and self.lines.rules[last].id not in self.lines.signals.own:
            self._raise(last, END_SCORE)  # even a progress line says how far a success got
        for start, end in self.ends:
            value = float(END_SCORE)
            seen: Counter[bytes] = Counter()
            for at in range(end - 1, max(start - 1, end - 400), -1):
                if self.lines.texts[at].strip() and actions[at] not in _NOISE:
                    alike = self.shapes[at][:EDGE_BYTES] if self.routine[at] else self.shapes[at]
                    seen[alike] += 1
                    self._nudge(at, value * (ROUTINE_END if self.routine[at] else 1) / seen[alike] ** KIND_DECAY)
                    value *= END_DECAY if self.failed else SUCCESS_END_DECAY

    def _lift_heads(self) -> None:
        """No line is shown without its block's head, and no finding without its headings."""
        values = self.values
        for block in self.lines.blocks:
            values[block.head] = max(values[block.head : block.end]) + TIE_BREAK
        for at in [*(block.head for block in self.lines.blocks if not block.is_titled), *self.leads]:
            for heading in headings(at, self.lines) if values[at] > NEGLIGIBLE else ():
                self._raise(heading, values[at])

    def _discount_copies(self) -> None:
        """A line is worth little once the same words are shown elsewhere."""
        seen = set()
        values = self.values
        for at in sorted((at for at, value in enumerate(values) if value), key=lambda at: -values[at]):
            text = self.lines.texts[at].strip()
            if text in seen:
                values[at] *= SEEN_TEXT
            seen.add(text)
