"""Completion and hover in rule files. Both go by indentation, since a file being typed is seldom valid YAML."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lsprotocol import types

from lsp_bridge.base import Bridge
from lsp_bridge.markdown import escaped, hover_of
from lsp_bridge.rule_files import OpenRuleFile, open_rule_file
from termprune.engine.programs import FAMILIES
from termprune.engine.rulebook import BUILTIN
from termprune.rulefiles.ids import EVERY_BUILTIN, known_ids
from termprune.rulefiles.parse import ACTIONS, FILE_KEYS, RULE_KEYS, SAMPLE_KEYS

KEYS_UNDER = {"": FILE_KEYS, "rules": RULE_KEYS, "samples": SAMPLE_KEYS}
_LINE = re.compile(r"(?P<lead>\s*(?:- +)?)(?:(?P<key>\w+):(?:\s|$))?")
_WORD = re.compile(r"[\w./+-]+")


class _Word(NamedTuple):
    """The word under the cursor, and the words that could stand in its place, each with its meaning."""

    text: str
    range: types.Range
    choices: Mapping[str, str]
    needs_colon: bool


def completion(server: Bridge, params: types.CompletionParams) -> list[types.CompletionItem] | None:
    word = _word_at(server, params.text_document.uri, params.position)
    return word and [
        types.CompletionItem(
            choice,
            kind=types.CompletionItemKind.Property if word.needs_colon else types.CompletionItemKind.Value,
            documentation=types.MarkupContent(types.MarkupKind.Markdown, meaning),
            text_edit=types.TextEdit(word.range, choice + ": " * word.needs_colon),
        )
        for choice, meaning in word.choices.items()
    ]


def hover(server: Bridge, params: types.HoverParams) -> types.Hover | None:
    word = _word_at(server, params.text_document.uri, params.position)
    return hover_of(f"`{word.text}`: {word.choices[word.text]}") if word and word.choices.get(word.text) else None


def _word_at(server: Bridge, uri: str, position: types.Position) -> _Word | None:
    file = open_rule_file(server, uri)
    if file is None or position.line >= len(file.lines):
        return None
    line = file.lines[position.line]
    column = server.column(line, position)
    words = (word.span() for word in _WORD.finditer(line) if word.start() <= column <= word.end())
    start, end = next(words, (column, column))
    choices, are_keys = _words_for(server, file, position.line, start)
    needs_colon = are_keys and not line[end:].startswith(":")
    return _Word(line[start:end].lower(), server.span(position.line, line, start, end), choices, needs_colon)


def _words_for(server: Bridge, file: OpenRuleFile, index: int, start: int) -> tuple[Mapping[str, str], bool]:
    """Returns the words that may begin at this place with their meanings, and whether they are keys."""
    before = file.lines[index][:start]
    lead, key = _lead_and_key(before)
    parent = _parent_key(file.lines[:index], len(lead))
    if "#" in before:
        return {}, False
    if (key or parent) in ("enable", "disable"):
        ids = {BUILTIN: EVERY_BUILTIN} | known_ids(server.rules())
        return {name: escaped(meaning) for name, meaning in ids.items()}, False
    if before == lead:
        return KEYS_UNDER.get(parent, {}), True
    if key == "action":
        return {name: text for name, text in ACTIONS.items() if name != "harmless" or file.origin == BUILTIN}, False
    if key == "family":
        return dict.fromkeys(FAMILIES, FILE_KEYS["family"]), False
    return {}, False


def _lead_and_key(line: str) -> tuple[str, str]:
    parts = _LINE.match(line)
    assert parts
    return parts["lead"], (parts["key"] or "").lower()


def _parent_key(lines_above: list[str], indent: int) -> str:
    for lead, key in map(_lead_and_key, reversed(lines_above)):
        if key and len(lead) < indent:
            return key
    return ""
