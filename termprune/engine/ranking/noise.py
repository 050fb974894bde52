"""Finds the lines that are known to be noise: counted with their cause, routine, or repeated."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from termprune.engine.ranking import tuning
from termprune.engine.ranking.causes import Cause
from termprune.engine.ranking.reasons import Reason, Reasons
from termprune.engine.ranking.routine import find_routine
from termprune.engine.ranking.shapes import shape_of
from termprune.engine.signals import ERROR, HINT, KEEP, SUMMARY


def demote_counted(reasons: Reasons, causes: list[Cause], mentions: Mapping[int, int]) -> None:
    """Every finding but the first of its cause is counted. An error inside one may still be news."""
    actions = reasons.lines.actions
    for cause in causes:
        counted = [
            at
            for each in cause.findings[1:]
            for at in each.span
            if at in (each.head, each.message) or actions[at] not in (ERROR, SUMMARY)
        ]
        reasons.demote(counted, Reason.COUNTED, cause.findings[0].head)
    for mention, report in mentions.items():
        reasons.demote([mention], Reason.COUNTED, report)


def demote_routine(reasons: Reasons, heads: Collection[int]) -> list[list[int]]:
    """Keeps an example of each status and the odd ones out. Returns the groups whose size is worth telling."""
    lines = reasons.lines
    candidates = [at for at in reasons.where(Reason.UNEXPLAINED) if at not in heads and lines.actions[at] != KEEP]
    groups, odd, statuses = find_routine(lines.texts, candidates)
    for group in groups:
        reasons.groups.update(dict.fromkeys(group, group))
        reasons.demote(group, Reason.ROUTINE, group[0])
    for at in [*(group[0] for group in groups), *statuses]:
        reasons.promote(at, Reason.TROUBLE if lines.actions[at] == HINT else Reason.EXAMPLE)
    for word, group in odd:
        reasons.groups.update(dict.fromkeys(group, group))
        for turn, at in enumerate(group[: tuning.FEW_ALIKE]):
            reasons.odd_words[at] = word
            reasons.promote(at, Reason.ODD, turn)
    return [group for _, group in odd] + [group for group in groups if len(group) > len(lines.texts) / 2]


def demote_repeats(reasons: Reasons) -> None:
    first: dict[str, int] = {}
    for at in reasons.where(Reason.UNEXPLAINED):
        if (earlier := first.setdefault(reasons.lines.texts[at].strip(), at)) != at:
            reasons.demote([at], Reason.REPEAT, earlier)


def demote_similar(reasons: Reasons) -> None:
    """Lines that only start alike, or that are not text at all, are less surely noise than routine ones."""
    by_opening: defaultdict[bytes, list[int]] = defaultdict(list)
    for at in reasons.where(Reason.UNEXPLAINED):
        text = reasons.lines.texts[at][: tuning.LINE_CHARS]
        by_opening[b"binary" if "\ufffd" in text else shape_of(text)[: tuning.OPENING_CHARS]].append(at)
    for group in by_opening.values():
        if len(group) >= tuning.ROUTINE_LINES:
            reasons.demote(group, Reason.SIMILAR, group[0])
