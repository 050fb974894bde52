"""Names that are safe to send to others. A script, a tool or a model can be named after a customer or a product."""

from functools import cache
from itertools import chain

from termprune.engine.tools import tool_kind
from termprune.rulefiles.load import builtin_rulebook

OTHER = "other"


def public_command(program: str) -> str:
    """Returns as much of the start of the name as the built-in rules know: `npm run` of `npm run deploy-acme`."""
    words = program.split()
    if words and words[0] in builtin_rulebook().programs.vcs and words[-1].isalpha():
        return program  # its subcommands are the program's own, and no project's
    starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    return next((start for start in starts if start in _known_commands()), OTHER)


def public_tool(tool: str) -> str:
    """Returns the kind of the tool, such as "read"."""
    kind = tool_kind(tool, builtin_rulebook().programs)
    return OTHER if kind == "data" else kind


def public_model(model: str) -> str:
    """Returns the price list's own name for the model."""
    import genai_prices  # takes 0.2 s, which no other format of the report needs

    try:
        return genai_prices.calc_price(genai_prices.Usage(), model.rpartition("/")[2]).model.id
    except LookupError:
        return OTHER


@cache
def _known_commands() -> frozenset[str]:
    rulebook = builtin_rulebook()
    return frozenset(chain(*rulebook.programs, *(pack.commands for pack in rulebook.packs.values())))
