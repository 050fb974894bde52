"""How many tokens a log may keep."""

from typing import NamedTuple

from termprune.engine.ranking import tuning
from termprune.engine.result import Request
from termprune.errors import TermpruneError

FAMILY_BUDGETS = {
    "install": 600,
    "test": 1000,
    "build": 1000,
    "vcs": 600,
    "read": 1200,
    "search": 1200,
    "logs": 1200,
    "unknown": 1200,
}
TASKS = {
    "debug": dict.fromkeys(FAMILY_BUDGETS, 3.0),
    "build": {"build": 2.0, "install": 1.5, "test": 0.5},
    "test": {"test": 2.0, "install": 0.5, "build": 0.75},
    "deploy": {"logs": 2.0, "unknown": 2.0, "test": 0.5},
}


class Budget(NamedTuple):
    tokens: int
    ceiling: int  # evidence may go over a default budget, but never over one that the person chose
    is_generous: bool  # to ask for more than usual is to ask for more detail


def budget_for(family: str, failed: bool, request: Request) -> Budget:
    check_options(request.task, request.budget)
    scale = TASKS[request.task].get(family, 1.0) if request.task else 1.0
    usual = max(request.budgets.get(family, FAMILY_BUDGETS[family]), 1)
    tokens = request.budget or int(usual * scale)
    is_chosen = request.budget or family in request.budgets
    if is_chosen:
        return Budget(tokens, tokens, tokens > usual * tuning.ERROR_OVERRUN)
    if not failed and family in ("test", "build"):
        tokens = int(tuning.SUCCESS_TOKENS * scale)
    return Budget(tokens, int(tokens * tuning.ERROR_OVERRUN), scale > 1)


def check_options(task: str | None, budget: int | None) -> None:
    if task and task not in TASKS:
        raise TermpruneError(f"unknown task {task!r}; the tasks are {', '.join(TASKS)}")
    if budget is not None and budget < 1:
        raise TermpruneError(f"the budget must be 1 token or more, not {budget}")
