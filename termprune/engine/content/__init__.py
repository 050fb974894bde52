"""Shortens content: without losing information up to a size, and by its structure beyond."""

from termprune.engine.commands import Command
from termprune.engine.content.cut import cut
from termprune.engine.content.records import compact_json
from termprune.engine.content.tidy import prints_data, tidy
from termprune.engine.kinds import WHOLE, is_large
from termprune.engine.result import Draft, Omission
from termprune.engine.rulebook import Rulebook
from termprune.engine.tokens import estimate

MOST_TIDIED = 10  # tidying never makes content so many times shorter


def compact(draft: Draft, command: Command, rulebook: Rulebook, budget: int | None, is_data: bool = False) -> Draft:
    """`budget` is one that the user set; it overrides our own sizes, and a count that the command asked for.

    `is_data` is true of a tool's result that no command line explains, and that is no file.
    """
    if is_data or prints_data(command):
        draft = compact_json(draft)
    tokens = estimate("\n".join(row.text for row in draft.rows))
    if tokens <= (budget or WHOLE) * MOST_TIDIED:
        tidied = tidy(draft, command, is_data)
        tokens = estimate("\n".join(row.above + row.text for row in tidied.rows))
        if not (is_large(tokens) if budget is None else tokens > budget):
            return tidied
    shorter = cut(draft.rows, command, rulebook, tokens, budget)
    omitted: list[Omission] = []
    for gap in sorted(draft.omitted + shorter.omitted):
        if not omitted or gap.first > omitted[-1].last + (not gap.marker):
            omitted.append(gap)
        elif gap.last > omitted[-1].last:  # the rest of a row that was cut
            omitted[-1] = omitted[-1]._replace(last=gap.last)
    return tidy(draft._replace(rows=shorter.rows, omitted=omitted), command, is_data)
