"""Names that are safe to send to others. A script, a tool or a model can be named after a customer or a product."""

import re
from functools import cache
from itertools import chain

from termprune.engine.tools import tool_kind
from termprune.prices import PriceList
from termprune.rulefiles.load import builtin_rulebook
from termprune.settings import settings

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
    name = model.rpartition("/")[2]
    is_own = model.lower() in {str(own).lower() for own in settings()["prices"]}
    return name if re.fullmatch(r"[\w.-]+", name) and not is_own and PriceList().of(name) else OTHER


@cache
def _known_commands() -> frozenset[str]:
    rulebook = builtin_rulebook()
    return frozenset(chain(*rulebook.programs, *(pack.commands for pack in rulebook.packs.values())))
