"""Masks credentials. Line breaks survive, so line numbers do."""

import json
import re
from functools import partial
from typing import Any

from termprune.engine.patterns import any_of, compiled, is_worth_compiling
from termprune.engine.rulebook import Rule, Rulebook
from termprune.engine.terminal import plain, plain_bytes, to_bytes, to_text

MASK = "[masked]"
_ESCAPED_JSON_VALUE = rb'(": ?")([^"\\\n]*+(?:\\.[^"\\\n]*+)++)'
_ESCAPES = {rb"\n": b"\n", rb"\r": b"\r", rb"\t": b"\t", rb"\"": b'"', rb"\u001b": b"\x1b"}
_NOT_ALPHANUMERIC = bytes(byte for byte in range(128) if not chr(byte).isalnum())


def mask(text: str, rulebook: Rulebook) -> str:
    return to_text(mask_bytes(to_bytes(text), rulebook))


def mask_bytes(data: bytes, rulebook: Rulebook) -> bytes:
    if _has_escaped_secret(data, rulebook):
        data = re.sub(_ESCAPED_JSON_VALUE, lambda found: found[1] + _mask_escaped(found[2], rulebook), data)
    return _apply_masks(data, rulebook)


def mask_continued(before: bytes, data: bytes, rulebook: Rulebook) -> bytes:
    """Masks text that follows the whole lines `before`, which may hold a secret's name or a key's header."""
    return mask_bytes(before + data, rulebook).split(b"\n", before.count(b"\n"))[-1]


def apply_mask(data: bytes, rule: Rule) -> bytes:
    masked: bytes = compiled(f"(?m){rule.match}".encode()).sub(partial(_masked, unless=rule.unless), data)
    return masked


def _apply_masks(data: bytes, rulebook: Rulebook) -> bytes:
    for rule in _likely_rules(data, rulebook.masks):
        data = apply_mask(data, rule)
    return data


def _has_escaped_secret(data: bytes, rulebook: Rulebook) -> bool:
    """JSON often carries a whole file or log in one string, where escapes hide its quotes and line breaks."""
    if b"\\" not in data:
        return False
    values = b"\n".join(value for _, value in re.findall(_ESCAPED_JSON_VALUE, data))
    values = values.replace(rb"\\", b"\0")  # set aside, so that it starts no other escape
    for escape, character in _ESCAPES.items():
        values = values.replace(escape, character)
    values = plain_bytes(values.replace(b"\0", b"\\"))
    return bool(values) and (_apply_masks(values, rulebook) != values or _has_escaped_secret(values, rulebook))


def _mask_escaped(value: bytes, rulebook: Rulebook) -> bytes:
    try:
        text = plain(json.loads(f'"{to_text(value)}"', strict=False))
    except ValueError:  # it only looks like JSON
        return value
    masked = mask(text, rulebook)
    return value if masked == text else to_bytes(json.dumps(masked, ensure_ascii=False)[1:-1])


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
