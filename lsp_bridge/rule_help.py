"""Completion and hover in rule files. Both go by indentation, since a file being typed is seldom valid YAML."""

import re
from collections.abc import Mapping

from lsprotocol import types

from lsp_bridge.base import Bridge
from lsp_bridge.markdown import escaped, hover_of
from lsp_bridge.rule_files import OpenRuleFile, open_rule_file
from termprune.engine.rulebook import BUILTIN
from termprune.errors import RuleError
from termprune.rulefiles.load import builtin_rulebook, load_rulebook
from termprune.rulefiles.parse import ACTIONS, FAMILIES, FILE_KEYS, RULE_KEYS, SAMPLE_KEYS

KEYS_UNDER = {"": FILE_KEYS, "rules": RULE_KEYS, "samples": SAMPLE_KEYS}
FEATURES = {
    BUILTIN: "Every built-in pack, with `ranker`, `content` and `repeats`.",
    "ranker": "Fills a token budget with the lines most likely to matter.",
    "content": "Writes search hits, diffs and listings in fewer tokens.",
    "repeats": "Folds runs of lines that the agent was shown shortly before.",
    "recap": "Gives the agent a summary of its commands after a compaction.",
}
_LINE = re.compile(r"(?P<lead>\s*(?:- +)?)(?:(?P<key>\w+):(?:\s|$))?")
_WORD_START = re.compile(r"(?<![\w./+-])[\w./+-]*$")
_WORD_END = re.compile(r"[\w./+-]*")


def register(server: Bridge) -> None:
    server.on(types.TEXT_DOCUMENT_COMPLETION, completion, types.CompletionOptions(trigger_characters=["/"]))


def completion(server: Bridge, params: types.CompletionParams) -> list[types.CompletionItem] | None:
    file, index = open_rule_file(server, params.text_document.uri), params.position.line
    if file is None or index >= len(file.lines):
        return None
    line = file.lines[index]
    start, end = _word_at(line, server.column(line, params.position))
    words, are_keys = _words_for(server, file, index, start)
    colon = ": " if are_keys and not line[end:].startswith(":") else ""
    return [
        types.CompletionItem(
            word,
            kind=types.CompletionItemKind.Property if are_keys else types.CompletionItemKind.Value,
            documentation=types.MarkupContent(types.MarkupKind.Markdown, meaning),
            text_edit=types.TextEdit(server.span(index, line, start, end), word + colon),
        )
        for word, meaning in words.items()
    ]


def hover(server: Bridge, params: types.HoverParams) -> types.Hover | None:
    file, index = open_rule_file(server, params.text_document.uri), params.position.line
    if file is None or index >= len(file.lines):
        return None
    line = file.lines[index]
    start, end = _word_at(line, server.column(line, params.position))
    word = line[start:end].lower()
    meaning = _words_for(server, file, index, start)[0].get(word)
    return hover_of(f"`{word}`: {meaning}") if meaning else None


def _word_at(line: str, column: int) -> tuple[int, int]:
    before, after = _WORD_START.search(line, 0, column), _WORD_END.match(line, column)
    assert before and after  # both can match nothing
    return before.start(), after.end()


def _words_for(server: Bridge, file: OpenRuleFile, index: int, start: int) -> tuple[Mapping[str, str], bool]:
    """The words that may begin at this place, with their meanings; and whether they are keys."""
    before = file.lines[index][:start]
    lead, key = _lead_and_key(before)
    parent = _parent_key(file.lines[:index], len(lead))
    if "#" in before:
        return {}, False
    if (key or parent) in ("enable", "disable"):
        return _ids(server), False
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


def _ids(server: Bridge) -> dict[str, str]:
    try:
        rulebook = load_rulebook(server.project())
    except RuleError:  # perhaps the very file being mended
        rulebook = builtin_rulebook()
    ids = dict(FEATURES)
    for pack in rulebook.packs.values():
        ids[pack.name] = escaped(pack.reason)
        ids |= {rule.id: escaped(rule.reason) for rule in pack.rules}
        if pack.quiet:
            ids[f"quiet/{pack.name}"] = FILE_KEYS["quiet"]
    return ids
