"""Finds the lines that are known to be noise: counted with their cause, routine, or repeated."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import chain, count
from string import punctuation

from termprune.engine.ranking import tuning
from termprune.engine.ranking.causes import Cause
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.ranking.reasons import Reason, Reasons
from termprune.engine.ranking.routine import find_routine, shape_of
from termprune.engine.signals import ERROR, HINT, KEEP, SUMMARY

_BINARY = re.compile(r"[\x00-\x08].*\ufffd")
_ONLY_WORDS = bytes.maketrans(punctuation.encode(), b" " * len(punctuation))


def demote_counted(reasons: Reasons, causes: list[Cause], mentions: Mapping[int, int]) -> None:
    """Every finding but the first of its cause is counted, except for the lines in it that may be news."""
    for cause in causes:
        news = _news_in(cause, reasons.lines)
        counted = [at for each in cause.findings[1:] for at in each.span if at not in news]
        reasons.demote(counted, Reason.COUNTED, cause.findings[0].head)
    for mention, report in mentions.items():
        reasons.demote([mention], Reason.COUNTED, report)


def _news_in(cause: Cause, lines: MarkedLines) -> set[int]:
    """Returns the further errors inside a cause's findings, and the few lines that no other of many findings has."""
    inner = [at for each in cause.findings for at in each.span[1:] if at not in (each.message, each.origin)]
    shapes = [shape_of(lines.texts[at]) for at in inner]
    counts = Counter(shapes)
    unique = [at for at, shape in zip(inner, shapes, strict=True) if counts[shape] == 1]
    errors = {at for at in inner if lines.actions[at] in (ERROR, SUMMARY)}
    return errors.union(unique) if len(unique) <= tuning.FEW_ALIKE < cause.count else errors


def demote_warnings(reasons: Reasons, causes: list[Cause]) -> None:
    """A warning is explained, so it has less claim than a line that is not, and its later lines least."""
    for example in (cause.findings[0] for cause in causes):
        reasons.demote(example.span, Reason.OTHER_WARNING, example.head)
        reasons.turns.update(zip(example.span, count()))


def demote_routine(reasons: Reasons, heads: Collection[int]) -> list[list[int]]:
    """Keeps an example of each status and the odd ones out. Returns the groups whose size is worth telling."""
    lines = reasons.lines
    candidates = [at for at in reasons.where(Reason.UNEXPLAINED) if at not in heads and lines.actions[at] != KEEP]
    groups, odd, statuses = find_routine(lines.texts, candidates)
    odd_lines = {at for _, group in odd for at in group}
    groups = [usual for group in groups if (usual := [at for at in group if at not in odd_lines])]
    for group in (*groups, *(group for _, group in odd)):
        reasons.groups.update(dict.fromkeys(group, group))
        reasons.demote(group, Reason.ROUTINE)
    for at in [*(group[0] for group in groups), *statuses]:
        reasons.promote(at, Reason.TROUBLE if lines.actions[at] == HINT else Reason.EXAMPLE)
    seldom = min(tuning.SELDOM_LINES, len(lines.texts) * tuning.RARE_SHARE)
    for at in chain.from_iterable(group for group in groups if len(group) <= seldom):
        reasons.promote(at, Reason.SIMILAR)
    for word, group in odd:
        for turn, at in enumerate(group[: tuning.FEW_ALIKE]):
            reasons.odd_words[at] = word
            reasons.promote(at, Reason.ODD, turn)
    # One count says what most of a log is, unless it would hide that the lines have different statuses.
    plain = [group for group in groups if len(group) > len(lines.texts) / 2 and set(statuses).isdisjoint(group)]
    return [group for _, group in odd] + plain


def demote_repeats(reasons: Reasons) -> None:
    first: dict[str, int] = {}
    for at in reasons.where(Reason.UNEXPLAINED):
        if (earlier := first.setdefault(reasons.lines.texts[at].strip(), at)) != at:
            reasons.demote([at], Reason.REPEAT, earlier)


def demote_similar(reasons: Reasons) -> None:
    """Lines that start or end alike and share most of their words are probably routine. So is what is not text."""
    texts = {at: reasons.lines.texts[at][: tuning.LINE_CHARS] for at in reasons.where(Reason.UNEXPLAINED)}
    reasons.demote([at for at, text in texts.items() if _BINARY.search(text)], Reason.SIMILAR)
    shapes = {at: shape_of(text) for at, text in texts.items()}
    for edge in (slice(tuning.EDGE_CHARS), slice(-tuning.EDGE_CHARS, None)):
        by_edge: defaultdict[bytes, list[int]] = defaultdict(list)
        for at in reasons.where(Reason.UNEXPLAINED):
            by_edge[shapes[at][edge]].append(at)
        for group in by_edge.values():
            if len(group) >= tuning.ROUTINE_LINES:
                words = {at: set(shapes[at].translate(_ONLY_WORDS).split()) for at in group}
                counts = Counter(chain.from_iterable(words.values()))
                usual = {word for word, times in counts.items() if times >= tuning.FEW_ALIKE}
                reasons.demote([at for at in group if len(words[at] & usual) * 2 >= len(words[at])], Reason.SIMILAR)
