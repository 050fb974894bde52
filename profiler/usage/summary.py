"""The answer to "where does my money go, and what should I change?", for the first screen and the report."""

import shlex
import sqlite3
import time
from typing import NamedTuple

from profiler.bill.levers import levers
from profiler.suggestions import Suggestion
from termprune.engine.rulebook import AGEING, BUILTIN, TOOLS
from termprune.errors import TermpruneError
from termprune.hosts.routes import connected_agents
from termprune.log.bills import Bill, whole_bill
from termprune.log.listings import has_explicit_calls
from termprune.log.scope import Scope
from termprune.log.totals import Group, count_sessions, totals
from termprune.rulefiles.load import load_rulebook

IN_USE_SECONDS = 7 * 86400
PRUNING_ASSUMES = "The agent needs none of the omitted lines. Only calls that termprune can reach are counted."


class Advice(NamedTuple):
    """One thing to change. Each is replayed alone, so their savings do not add up."""

    title: str
    saved_usd: float | None
    how: str
    assumes: str
    saved_tokens: int | None = None
    suggestion_id: str = ""  # if it is decided in the profiler


class Summary(NamedTuple):
    sessions: int
    unbilled_sessions: int  # those with no usage reported
    totals: Group
    bill: Bill
    advice: list[Advice]  # best first


def summarise(db: sqlite3.Connection, scope: Scope, project: str) -> Summary:
    sums = totals(db, scope)
    others = [Advice(each.title, each.saved_usd, each.how, each.assumes) for each in levers(db, scope)]
    advice = [*_pruning(db, sums, project), *others]
    return Summary(*count_sessions(db, scope), sums, whole_bill(db, scope), _best_first(advice))


def with_suggestions(advice: list[Advice], suggestions: list[Suggestion]) -> list[Advice]:
    """Adds the suggestions that approving the built-in rules does not cover."""
    beyond = [
        each for each in suggestions if each.kind == "learned" or (each.id in (AGEING, TOOLS) and each.saved_tokens)
    ]
    return _best_first(advice + list(map(_approving, beyond)))


def _approving(idea: Suggestion) -> Advice:
    command = f"termprune approve {shlex.quote(idea.id)}"
    return Advice(idea.title, idea.saved_usd, command, idea.risk_reason, idea.saved_tokens, idea.id)


def _best_first(advice: list[Advice]) -> list[Advice]:
    return sorted(advice, key=lambda each: (-(each.saved_usd or 0), -(each.saved_tokens or 0)))


def is_connected(db: sqlite3.Connection) -> bool:
    """Returns whether approved rules would reach any agent."""
    return has_explicit_calls(db, time.time() - IN_USE_SECONDS) or bool(connected_agents())


def _pruning(db: sqlite3.Connection, sums: Group, project: str) -> list[Advice]:
    """Names the steps that are still needed for the built-in rules to prune."""
    if not sums.prunable:
        return []
    try:
        is_approved = BUILTIN in load_rulebook(project).enabled
    except TermpruneError:  # no approval would take effect, and `doctor` names the file
        return []
    steps = [] if is_connected(db) else ["termprune init"]
    steps += [] if is_approved else ["termprune approve --builtin"]
    title = "Connect your agents, to prune" if is_approved else "Prune with the built-in rules"
    advice = Advice(title, sums.prunable_usd, " && ".join(steps), PRUNING_ASSUMES, sums.prunable, BUILTIN)
    return [advice] if steps else []
