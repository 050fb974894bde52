"""The rules in force, with what each has saved."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, replace

from termprune.engine.rulebook import BUILTIN, CORE, SECRETS, Rulebook
from termprune.log.savings import rule_savings
from termprune.rulefiles.ids import FEATURES, QUIET_FLAGS
from termprune.rulefiles.load import load_rulebook

OMITTING = ("drop", "fold", "library", "feature")


@dataclass(frozen=True)
class RuleInForce:
    id: str
    action: str  # a rule's own, or else `feature` or `quiet`
    match: str
    reason: str
    origin: str
    path: str
    calls: int = 0
    saved_tokens: int = 0
    saved_usd: float | None = None

    @property
    def never_fired(self) -> bool:
        """Only a rule that omits lines is counted in the log."""
        return self.action in OMITTING and self.id != "recap" and not self.calls


def rules_in_force(db: sqlite3.Connection, project: str = "") -> list[RuleInForce]:
    """Lists those that saved most first, then a person's own. It leaves out the built-in masks and error signals."""
    rulebook, savings = load_rulebook(project), rule_savings(db)
    rules = {rule.id: rule for rule in _every_rule(rulebook) if rulebook.is_on(rule.id)}
    for name in rules.keys() & savings.keys():
        calls, tokens, dollars = savings[name]
        rules[name] = replace(rules[name], calls=calls, saved_tokens=tokens, saved_usd=dollars)
    return sorted(rules.values(), key=lambda rule: (-rule.saved_tokens, rule.origin == BUILTIN, rule.id))


def _every_rule(rulebook: Rulebook) -> Iterator[RuleInForce]:
    for name, (_, reason) in FEATURES.items():
        yield RuleInForce(name, "feature", "", reason, BUILTIN, "")
    for pack in (file.pack for file in rulebook.files if file.pack):
        for rule in pack.rules if pack.origin != BUILTIN or pack.name not in (CORE, SECRETS) else ():
            yield RuleInForce(rule.id, rule.action, rule.match, rule.reason, pack.origin, pack.path)
        if flags := "; ".join(" ".join([entry["command"], *entry["flags"]]) for entry in pack.quiet):
            yield RuleInForce(f"quiet/{pack.name}", "quiet", flags, QUIET_FLAGS, pack.origin, pack.path)
