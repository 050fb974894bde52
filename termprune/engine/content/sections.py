"""Shares a budget among the parts of an output, so that one large part cannot crowd out the rest."""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from termprune.engine.patterns import either
from termprune.engine.programs import Programs
from termprune.engine.result import Draft, Omission, Row
from termprune.engine.tokens import estimate_line

RULE = "content"
MARKER_TOKENS = 14


class Section(NamedTuple):
    rows: list[Row]
    fixed: int  # leading rows that are shown whatever the budget
    describe: Callable[[list[Row]], str]  # the marker for the rows left out
    minor: bool = False  # generated or third-party: nothing but its fixed rows is shown
    shared_prefix: int = 0  # characters of each row that will be written only once


def generated_end(path: str, known: Programs) -> int:
    """Returns the length of the part of a path that marks it as generated or third-party; 0 if none does."""
    found = either(known.generated).search(path)
    return found.end() if found else 0


def size(rows: list[Row]) -> int:
    return sum(estimate_line(row.text) for row in rows)


def omission(rows: list[Row], marker: str) -> Omission:
    return Omission(rows[0].number, rows[-1].number, "over the budget", RULE, marker)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def more_lines(rows: list[Row]) -> str:
    return counted(len(rows), "more line")


def fair_share(needs: list[int], budget: int) -> int:
    """Returns the largest cap such that the needs, each held to it, fit the budget."""
    for met, need in enumerate(sorted(needs)):
        if need * (len(needs) - met) > budget:
            return max(budget, 0) // (len(needs) - met)
        budget -= need
    return max(needs, default=0)


def least_size(sections: list[Section]) -> int:
    """Returns the tokens that the sections take when each is cut as far as it can be."""
    return sum(size(part.rows[: part.fixed]) + MARKER_TOKENS * (len(part.rows) > part.fixed) for part in sections)


def share(sections: list[Section], budget: int) -> Draft:
    """Keeps the start of each section, and marks its rest."""
    costs = [[estimate_line(row.text[part.shared_prefix :]) for row in part.rows[part.fixed :]] for part in sections]
    all_minor = all(part.minor for part in sections)  # then they are what was asked for
    needs = [0 if part.minor and not all_minor else sum(cost) for part, cost in zip(sections, costs, strict=True)]
    cap = fair_share(needs, budget - least_size(sections))
    draft = Draft([], [], False)
    for part, cost, need in zip(sections, costs, needs, strict=True):
        kept = part.fixed + fitting(cost, min(cap, need))
        if sum(cost[kept - part.fixed :]) <= MARKER_TOKENS:
            kept = len(part.rows)
        draft.rows.extend(part.rows[:kept])
        if rest := part.rows[kept:]:
            draft.omitted.append(omission(rest, part.describe(rest)))
    return draft


def fitting(costs: list[int], budget: int) -> int:
    """Returns how many of the first costs fit the budget."""
    return next((count for count, total in enumerate(accumulate(costs)) if total > budget), len(costs))
