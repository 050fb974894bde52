"""Suggestions to turn off a rule whose lines the agent keeps fetching back."""

from dataclasses import replace

from profiler.clustering.sampling import load
from profiler.health.retirement import Retirement, rules_to_retire
from profiler.suggestions.model import Suggestion
from profiler.suggestions.replay import Scorer
from termprune.rulefiles.decisions import switch_text


def retiring(retirement: Retirement) -> Suggestion:
    rule_text = switch_text(
        "disable", retirement.rule, f"Retired {retirement.rule}: its lines kept being fetched back."
    )
    return Suggestion(f"retire/{retirement.rule}", "retire", f"Retire {retirement.rule}", retirement.message, rule_text)


def retirements(scorer: Scorer) -> list[Suggestion]:
    """The saving is what was fetched back less what the rule saved, so it may well be below zero."""
    found = []
    for retirement in rules_to_retire(scorer.db):
        calls = [load(scorer.db, call_id) for call_id in retirement.call_ids]
        found.append(
            replace(
                scorer.scored(retiring(retirement), calls),
                saved_tokens=retirement.fetched - retirement.saved,
                saved_usd=None,  # the replay prices what was omitted, and not what was fetched back
                calls=retirement.calls,
                risk="low",
                risk_reason="The agent sees more than before, and loses a turn less often.",
            )
        )
    return found
