"""Finds the steps of a CI job that failed."""

from collections.abc import Sequence

from termprune.engine.rulebook import Rule
from termprune.engine.signals import EXIT, STEP

MARKED_STEP, ECHOED_COMMAND = "core/step", "core/echoed-command"
QUOTED_COMMAND_LINES = 30


def failed_steps(texts: Sequence[str], rules: Sequence[Rule]) -> list[tuple[int, int]]:
    """Returns spans of positions, from a step's first line to just after its last line of failure."""
    bounds = [at for at, rule in enumerate(rules) if rule.action in (STEP, EXIT)]
    if any(rules[at].id == MARKED_STEP for at in bounds):
        bounds = [at for at in bounds if rules[at].id != ECHOED_COMMAND]
    spans: list[tuple[int, int]] = []
    starts = [0]
    for at in bounds:
        if rules[at].action == STEP:
            starts.append(at)
            continue
        # A step may echo commands of its own, so a failure that quotes a command goes back to that one.
        ending = "\n".join(texts[max(at - QUOTED_COMMAND_LINES, starts[-1]) : at + 1])
        echoed = [each for each in starts[-QUOTED_COMMAND_LINES:] if rules[each].id == ECHOED_COMMAND]
        start = max((each for each in echoed if f'"{texts[each].split(maxsplit=1)[-1]}' in ending), default=starts[-1])
        if spans and start < spans[-1][1]:
            start = spans.pop()[0]
        spans.append((start, at + 1))
    return spans
