"""Shortens content: without losing information up to a size, and by its structure beyond."""

from termprune.engine.commands import Command
from termprune.engine.content.cut import cut
from termprune.engine.content.tidy import tidy
from termprune.engine.kinds import is_large
from termprune.engine.result import Draft, Omission
from termprune.engine.rulebook import Rulebook
from termprune.engine.tokens import estimate


def compact(draft: Draft, command: Command, rulebook: Rulebook, budget: int | None) -> Draft:
    """`budget` is one that the user set; it overrides our own sizes, and a count that the command asked for."""
    tidied = tidy(draft, command)
    tokens = estimate("\n".join(row.above + row.text for row in tidied.rows))
    if not (is_large(tokens) if budget is None else tokens > budget):
        return tidied
    shorter = cut(draft.rows, command, rulebook, tokens, budget)
    omitted: list[Omission] = []
    for gap in sorted(draft.omitted + shorter.omitted):
        if not omitted or gap.first > omitted[-1].last:  # else it lies inside a cut
            omitted.append(gap)
    return tidy(draft._replace(rows=shorter.rows, omitted=omitted), command)
