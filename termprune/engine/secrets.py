"""Masks credentials. Line breaks survive, so line numbers do."""

from typing import Any

from termprune.engine.patterns import any_of, compiled, is_worth_compiling
from termprune.engine.rulebook import Rule, Rulebook
from termprune.engine.terminal import to_bytes, to_text

MASK = "[masked]"


def mask(text: str, rulebook: Rulebook) -> str:
    return to_text(mask_bytes(to_bytes(text), rulebook))


def mask_bytes(data: bytes, rulebook: Rulebook) -> bytes:
    for rule in _likely_rules(data, rulebook.masks):
        data = compiled(f"(?m){rule.match}".encode()).sub(_masked, data)
    return data


def _likely_rules(data: bytes, rules: list[Rule]) -> list[Rule]:
    if rules and is_worth_compiling("masks", len(data)):
        found = any_of(tuple(f"(?m){rule.match}" for rule in rules))(data)
        return [rules[index] for index in sorted(found or ())]
    lowered = data.lower().decode("latin-1")
    return [rule for rule in rules if not rule.needs or any(map(lowered.__contains__, rule.needs))]


def _masked(match: Any) -> bytes:
    """Replaces the first group that took part, or else the whole match."""
    group = next((index for index, value in enumerate(match.groups(), 1) if value is not None), 0)
    whole: bytes = match.group()
    start, end = match.start(group) - match.start(), match.end(group) - match.start()
    hidden = b"\n".join(MASK.encode() if line.strip() else line for line in whole[start:end].split(b"\n"))
    return whole[:start] + hidden + whole[end:]
