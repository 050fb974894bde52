"""Proposes rules from the call log, with evidence, and carries out a person's decisions on them."""

from profiler.suggestions.in_force import RuleInForce, rules_in_force
from profiler.suggestions.listing import find, suggest
from profiler.suggestions.model import LearnedRule, Suggestion
from profiler.suggestions.review import approve, edit, from_line_type, preview, reject, with_rules

__all__ = [
    "LearnedRule",
    "RuleInForce",
    "Suggestion",
    "approve",
    "edit",
    "find",
    "from_line_type",
    "preview",
    "reject",
    "rules_in_force",
    "suggest",
    "with_rules",
]
