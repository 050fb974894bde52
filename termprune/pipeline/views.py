"""Makes the view of a live call that is to be delivered, which takes more than the engine's first answer."""

from termprune.engine.result import Request, Result, Row
from termprune.engine.rulebook import Rulebook
from termprune.engine.secrets import mask
from termprune.engine.terminal import split_lines
from termprune.pipeline.figures import host_tokens
from termprune.pipeline.options import Options
from termprune.pipeline.original import Original
from termprune.settings import settings

SHRINK_ATTEMPTS = 3


def view_of(original: Original, request: Request, rulebook: Rulebook, options: Options) -> tuple[Result, int]:
    """Returns the view, and the tokens that a summariser spent on it."""
    result, spent = original.pruned(request, rulebook), 0
    if request.exit_code and result.overflowed and original.is_whole and settings()["summariser"]["url"]:
        picked, spent = _picked_lines(original.text(), request, rulebook)
        request = request._replace(pinned=picked)
        result = original.pruned(request, rulebook) if picked else result
    allowed = max(host_tokens(result, original.size(), options), 1)
    for _ in range(SHRINK_ATTEMPTS):  # a view can be denser in tokens than the host's cut of the same length
        if result.changed and result.tokens > allowed:
            limit = max(int(0.9 * len(result.text) * allowed / result.tokens), 1)
            result = original.pruned(request._replace(limit=limit), rulebook)
    return result, spent


def _picked_lines(text: str, request: Request, rulebook: Rulebook) -> tuple[set[int], int]:
    from termprune.pipeline.summariser import pick_lines  # it loads urllib, which would slow every hook

    rows = [Row(number, line) for number, line in enumerate(split_lines(mask(text, rulebook)), 1)]
    return pick_lines(rows, request._replace(command=mask(request.command, rulebook)), settings()["summariser"])
