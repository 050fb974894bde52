"""The engine's front door: plain text and a request in, a result out."""

from typing import TYPE_CHECKING

from termprune.engine.result import Request, Result
from termprune.engine.rulebook import Rulebook
from termprune.engine.terminal import written_lines
from termprune.engine.tokens import estimate

if TYPE_CHECKING:
    from termprune.engine.ranking.causes import Cause

SMALL_CHARS = 320  # no footer can be paid for below this


def prune_text(text: str, request: Request, rulebook: Rulebook, call_id: str = "", decoration: int = 0) -> Result:
    """`text` is plain; `decoration` is the number of bytes of colours and the like that were taken out of it."""
    if (len(text) + decoration < SMALL_CHARS and request.budget is None) or not rulebook.prunes:
        tokens = estimate(text)
        return Result(call_id, text, None, tokens, tokens, {}, rulebook.classify(request.command).family)
    if request.tool != "shell":
        from termprune.engine.tool_results import prune_tool_result

        return prune_tool_result(text, request, rulebook, call_id)
    from termprune.engine.stages import Pruning  # a small output's hook has no time to import it

    return Pruning(text, request, rulebook, call_id, decoration, None).result()


def causes_of(text: str, request: Request, rulebook: Rulebook) -> "list[Cause]":
    """Returns the causes of an output's errors, in order."""
    from termprune.engine.stages import Pruning

    return Pruning(text, request, rulebook, "", 0, None).causes


def lines_like(number: int, text: str, request: Request, rulebook: Rulebook) -> set[int]:
    """Returns the numbers of the lines that have the same cause as this one, or are routine lines like it."""
    from termprune.engine.stages import Pruning

    return Pruning(text, request, rulebook, "", 0, None).ranking.lines_like(number)


def explain(text: str, request: Request, rulebook: Rulebook) -> dict[int, str]:
    """Returns, by number, why each line was kept or omitted."""
    from termprune.engine.stages import Pruning

    pruning = Pruning(text, request, rulebook, "", 0, None)
    result = prune_text(text, request, rulebook)
    numbers = range(1, len(written_lines(text)) + 1)
    if result.draft is None:
        return dict.fromkeys(numbers, "Kept: the output passes through whole.")
    reasons = pruning.explain_lines() if request.tool == "shell" else {}
    why = {number: f"Kept. {reasons.get(number, 'No rule takes it.')}" for number in numbers}
    for gap in result.draft.omitted:
        for number in range(gap.first, gap.last + 1):
            decided_here = gap.rule not in ("content", "repeats") and number in reasons
            why[number] = f"Omitted. {reasons[number] if decided_here else f'{gap.rule}: {gap.reason}'}"
    return why
