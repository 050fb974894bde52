"""How many tokens a log may keep."""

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
TASKS = {
    "debug": dict.fromkeys(FAMILY_BUDGETS, 3.0),
    "build": {"build": 2.0, "install": 1.5, "test": 0.5},
    "test": {"test": 2.0, "install": 0.5, "build": 0.75},
    "deploy": {"logs": 2.0, "unknown": 2.0, "test": 0.5},
}


class Budget(NamedTuple):
    tokens: int
    is_generous: bool  # to ask for more than usual is to ask for more detail


def budget_for(family: str, request: Request) -> Budget:
    check_options(request.task, request.budget)
    scale = TASKS[request.task].get(family, 1.0) if request.task else 1.0
    usual = max(request.budgets.get(family, FAMILY_BUDGETS[family]), 1)
    tokens = request.budget or int(usual * scale)
    return Budget(tokens, tokens > usual)


def check_options(task: str | None, budget: int | None) -> None:
    if task and task not in TASKS:
        raise TermpruneError(f"unknown task {task!r}; the tasks are {', '.join(TASKS)}")
    if budget is not None and budget < 1:
        raise TermpruneError(f"the budget must be 1 token or more, not {budget}")
