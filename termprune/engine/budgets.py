"""How many tokens a log may keep, and how much a line must matter to be among them."""

from typing import NamedTuple

from termprune.engine.result import Request
from termprune.errors import TermpruneError

FAMILY_BUDGETS = {
    "install": 1200,
    "test": 2000,
    "build": 2000,
    "vcs": 1200,
    "read": 3000,
    "search": 3000,
    "logs": 3000,
    "unknown": 3000,
}
STRENGTH = 30  # the least score that is shown
# While little is shown, weaker lines get in too: a short answer that misses the cause is no gain.
SPARE_STRENGTH = 15
FAILURE_SPARE_TOKENS = 250
SUCCESS_SPARE_TOKENS = 60
# Where we do not know the tool, we trust our ranking less.
UNKNOWN_SPARE_STRENGTH = 9
UNKNOWN_SPARE_TOKENS = 2000
UNKNOWN_SUCCESS_SPARE_TOKENS = 300
UNKNOWN_SPARE_SHARE = 0.3
TASKS = {
    "debug": dict.fromkeys(FAMILY_BUDGETS, 3.0),
    "build": {"build": 2.0, "install": 1.5, "test": 0.5},
    "test": {"test": 2.0, "install": 0.5, "build": 0.75},
    "deploy": {"logs": 2.0, "unknown": 2.0, "test": 0.5},
}


class Allowance(NamedTuple):
    tokens: int
    strength: float
    spare_tokens: int
    spare_strength: float


def allowance(family: str, failed: bool, tokens_raw: int, request: Request) -> Allowance:
    check_options(request.task, request.budget)
    scale = TASKS[request.task].get(family, 1.0) if request.task else 1.0
    usual = max(request.budgets.get(family, FAMILY_BUDGETS[family]), 1)
    tokens = request.budget or int(usual * scale)
    spare, spare_strength = FAILURE_SPARE_TOKENS if failed else SUCCESS_SPARE_TOKENS, SPARE_STRENGTH
    if not failed and family in ("unknown", "logs"):
        spare = UNKNOWN_SUCCESS_SPARE_TOKENS
    elif family in ("unknown", "logs"):
        spare = max(spare, min(UNKNOWN_SPARE_TOKENS, int(tokens_raw * UNKNOWN_SPARE_SHARE)))
        spare_strength = UNKNOWN_SPARE_STRENGTH
    # To ask for more than usual is to ask for more detail, so weaker lines get in.
    eagerness = max(tokens / usual, 1.0) ** 2
    return Allowance(tokens, STRENGTH / eagerness, spare, spare_strength / eagerness)


def check_options(task: str | None, budget: int | None) -> None:
    if task and task not in TASKS:
        raise TermpruneError(f"unknown task {task!r}; the tasks are {', '.join(TASKS)}")
    if budget is not None and budget < 1:
        raise TermpruneError(f"the budget must be 1 token or more, not {budget}")
