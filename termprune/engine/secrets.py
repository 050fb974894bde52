"""Masks credentials. Line breaks survive, so line numbers do."""

from functools import partial
from typing import Any

from termprune.engine.patterns import any_of, compiled, is_worth_compiling
from termprune.engine.rulebook import Rule, Rulebook
from termprune.engine.terminal import to_bytes, to_text

MASK = "[masked]"
_NOT_ALPHANUMERIC = bytes(byte for byte in range(128) if not chr(byte).isalnum())


def mask(text: str, rulebook: Rulebook) -> str:
    return to_text(mask_bytes(to_bytes(text), rulebook))


def mask_bytes(data: bytes, rulebook: Rulebook) -> bytes:
    for rule in _likely_rules(data, rulebook.masks):
        data = apply_mask(data, rule)
    return data


def apply_mask(data: bytes, rule: Rule) -> bytes:
    masked: bytes = compiled(f"(?m){rule.match}".encode()).sub(partial(_masked, unless=rule.unless), data)
    return masked


def _likely_rules(data: bytes, rules: list[Rule]) -> list[Rule]:
    if rules and is_worth_compiling("masks", len(data)):
        found = any_of(tuple(f"(?m){rule.match}" for rule in rules))(data)
        return [rules[index] for index in sorted(found or ())]
    lowered = data.lower().decode("latin-1")
    return [rule for rule in rules if not rule.needs or any(map(lowered.__contains__, rule.needs))]


def _masked(match: Any, unless: str) -> bytes:
    """Replaces the first group that took part, or else the whole match."""
    group = next((index for index, value in enumerate(match.groups(), 1) if value is not None), 0)
    whole: bytes = match.group()
    start, end = match.start(group) - match.start(), match.end(group) - match.start()
    if unless and (compiled(unless.encode()).fullmatch(whole[start:end]) or _spells_its_name(match, group)):
        return whole
    hidden = b"\n".join(MASK.encode() if line.strip() else line for line in whole[start:end].split(b"\n"))
    return whole[:start] + hidden + whole[end:]


def _spells_its_name(match: Any, group: int) -> bool:
    """Says whether the value only repeats the name before it, as in INVALID_SECRET = "invalidSecret"."""
    start, value = match.start(group), match.group(group)
    before = match.string[max(start - 2 * len(value) - 8, 0) : start]
    name, letters = (text.lower().translate(None, _NOT_ALPHANUMERIC) for text in (before, value))
    return len(letters) >= len("secret") and bool(name.endswith(letters))
