"""Tries each rule on its own samples."""

from collections.abc import Iterator

from termprune.engine.patterns import compiled
from termprune.engine.rulebook import CORE, Pack, Rule, Rulebook
from termprune.engine.signals import ERROR, Signals
from termprune.errors import RuleError

TAKES_LINES = ("drop", "fold", "library", "harmless", "mask")


def failing_samples(pack: Pack, rulebook: Rulebook) -> list[RuleError]:
    core = rulebook.packs[CORE].rules if CORE in rulebook.packs and pack.name != CORE else ()
    signals = Signals([*pack.rules, *core])
    return [
        RuleError(pack.path, rule.line, f"{rule.id}: {problem}")
        for rule in pack.rules
        for problem in _problems(rule, signals)
    ]


def _problems(rule: Rule, signals: Signals) -> Iterator[str]:
    matching, others = (rule.drop, rule.keep) if rule.action in TAKES_LINES else (rule.keep, rule.drop)
    pattern = compiled(rule.match)
    yields_to_errors = rule.action in ("drop", "fold")
    for sample in matching:
        if not pattern.search(sample):
            yield f"the pattern does not match the sample {sample!r}"
        elif yields_to_errors and signals.action_of(sample) == ERROR:
            yield f"the sample {sample!r} looks like an error, and errors outrank rules"
    for sample in others:
        if pattern.search(sample) and not (yields_to_errors and signals.action_of(sample) == ERROR):
            yield f"the pattern must not match the sample {sample!r}"
