"""Parses the text of a rule file into its pack, its switches and its lists of programs."""

import re
from typing import Any

import yaml

from termprune.engine.formats import FIELD
from termprune.engine.patterns import compiled
from termprune.engine.programs import FAMILIES, PATTERN_LISTS, Programs
from termprune.engine.rulebook import BUILTIN, FEATURES, Pack, Rule, RuleFile
from termprune.errors import TermpruneError
from termprune.rulefiles.document import Document

FILE_KEYS = {
    "pack": "The pack's name. A built-in pack's name adds to that pack.",
    "reason": "One line on what the pack prunes.",
    "family": "The kind of command, which sets the token budget.",
    "commands": "Programs that the pack applies to, such as `cargo test`. `*` is every command.",
    "detect": "Literal strings that turn the pack on when one is in the output.",
    "rules": "The pack's rules.",
    "formats": "Machine formats that the tool can print.",
    "quiet": "Flags that stop the tool from printing noise.",
    "programs": "Lists of programs by what they do, which add to those in the built-in programs.yaml.",
    "enable": "Ids of packs, rules or features to turn on.",
    "disable": "Ids of packs, rules or features to turn off. This beats `enable`.",
}
RULE_KEYS = {
    "id": "The rule's name within its pack. A built-in rule's id replaces that rule.",
    "action": "What happens to a line that matches.",
    "match": "An RE2 pattern, searched in one line without its colours. A list means any of its patterns.",
    "until": "For `error`: a pattern for the first line that is no longer in the block.",
    "unless": "For `mask`: patterns for values that are no secret. A value that one matches in full is left alone.",
    "needs": "For `mask`: strings, one of which is in every match. They only save time.",
    "reason": "Why this is right, for whoever reads the rule next.",
    "samples": "Lines that `termprune rules test` tries the rule on.",
}
SAMPLE_KEYS = {
    "drop": "Lines that the rule takes away, or that a rule which keeps lines must not claim.",
    "keep": "Lines that must survive the rule.",
}
ACTIONS = {
    "drop": "Noise: omitted without a marker. An error and its block are never dropped.",
    "fold": "The first such line is shown and the rest are counted.",
    "keep": "Always shown.",
    "error": "Starts an error. The lines that belong to it are its block.",
    "warning": "Ranked after errors and the summary, and counted when omitted.",
    "summary": "The final status or counts.",
    "library": "A library's stack frame, which folds.",
    "harmless": "Has an error word but is no error. For built-in rules only.",
    "hint": "May point to trouble: ranked above ordinary lines, below warnings.",
    "heading": "Names what the lines below are about. It is shown above an error, and is otherwise noise.",
    "label": "A label that starts every line of one long message. Later lines are judged without it.",
    "step": "Starts a step of a CI job, or ends one that went well.",
    "exit": "Ends a step that failed. What comes just before it ranks highest.",
    "mask": "A secret: the match, or its first group, is masked before the output is stored.",
}
RESERVED_NAMES = (BUILTIN, *FEATURES, "recap", "quiet")
NAME = re.compile(r"[\w][\w.+-]*")


def parse_rule_file(text: str, path: str, origin: str) -> RuleFile:
    return read_document(Document(text, path), origin)


def read_document(document: Document, origin: str) -> RuleFile:
    entries = document.mapping(document.root, FILE_KEYS)
    enable, disable = (
        tuple(name.lower() for name in document.texts(entries.pop(key, None), "an id")) for key in ("enable", "disable")
    )
    lists = document.mapping(entries.pop("programs", None), Programs._fields)
    programs = {
        key: tuple(_pattern(document, item) if key in PATTERN_LISTS else document.words(item) for item in items)
        for key, items in zip(lists, map(document.items, lists.values()), strict=True)
    }
    return RuleFile(_pack(document, entries, origin) if entries else None, enable, disable, programs)


def _pack(document: Document, entries: dict[str, yaml.Node], origin: str) -> Pack:
    if "pack" not in entries:
        raise document.error(document.root, "the key 'pack' is missing")
    name = _name(document, entries["pack"])
    if name in RESERVED_NAMES:
        raise document.error(entries["pack"], f"{name!r} names a feature; call the pack something else")
    family = document.text(entries.get("family"), "family").lower()
    if family and family not in FAMILIES:
        raise document.error(entries["family"], f"unknown family {family!r}; the families are {', '.join(FAMILIES)}")
    rules: dict[str, Rule] = {}
    for node in document.items(entries.get("rules")):
        rule = _rule(document, node, name, origin)
        if rules.setdefault(rule.id, rule) is not rule:
            raise document.error(node, f"the rule {rule.id!r} appears twice")
    return Pack(
        name=name,
        reason=document.text(entries.get("reason"), "reason"),
        family=family,
        commands=tuple(map(document.words, document.items(entries.get("commands")))),
        detect=tuple(filter(None, document.texts(entries.get("detect"), "a string to detect"))),
        rules=tuple(rules.values()),
        formats=tuple(_format(document, node) for node in document.items(entries.get("formats"))),
        quiet=tuple(_quiet(document, node) for node in document.items(entries.get("quiet"))),
        origin=origin,
        path=document.path,
    )


def _rule(document: Document, node: yaml.Node, pack: str, origin: str) -> Rule:
    entries = document.mapping(node, RULE_KEYS, required=3)
    action = document.text(entries["action"], "action").lower()
    if action not in ACTIONS:
        raise document.error(entries["action"], f"unknown action {action!r}; the actions are {', '.join(ACTIONS)}")
    if action == "harmless" and origin != BUILTIN:
        raise document.error(entries["action"], "'harmless' is for built-in rules only, since it could hide an error")
    if "until" in entries and action not in ("error", "harmless"):
        raise document.error(entries["until"], "'until' goes with the action 'error'")
    if "unless" in entries and action != "mask":
        raise document.error(entries["unless"], "'unless' goes with the action 'mask'")
    samples = document.mapping(entries.get("samples"), SAMPLE_KEYS)
    needs = tuple(need.lower() for need in document.texts(entries.get("needs"), "a needed string"))
    return Rule(
        id=f"{pack}/{_name(document, entries['id'])}",
        action=action,
        match=_any_pattern(document, entries["match"]),
        reason=document.text(entries.get("reason"), "reason").strip(),
        until=_pattern(document, entries["until"]) if "until" in entries else "",
        unless=_any_pattern(document, entries["unless"]) if "unless" in entries else "",
        drop=document.texts(samples.get("drop"), "a sample"),
        keep=document.texts(samples.get("keep"), "a sample"),
        line=node.start_mark.line + 1,
        needs=needs if all(map(str.isascii, needs)) else (),  # they are looked for in lower-cased bytes
    )


def _name(document: Document, node: yaml.Node) -> str:
    name = document.text(node, "a name").lower()
    if not NAME.fullmatch(name):
        raise document.error(node, f"{name!r} is no name: use letters, digits, '.', '-' and '_'")
    return name


def _any_pattern(document: Document, node: yaml.Node) -> str:
    """Takes one pattern, or a list with one on each line: YAML would also read an unquoted [0-9] as a list."""
    if isinstance(node, yaml.SequenceNode) and node.value and not node.flow_style:
        return "|".join(f"(?:{_pattern(document, item)})" for item in node.value)
    return _pattern(document, node)


def _pattern(document: Document, node: yaml.Node) -> str:
    pattern = document.text(node, "a pattern").rstrip("\n")  # a block scalar ends in a line break
    if not pattern:
        raise document.error(node, "the pattern is empty, so it would match every line")
    try:
        compiled(pattern)
    except TermpruneError as error:
        raise document.error(node, str(error)) from None
    return pattern


def _format(document: Document, node: yaml.Node) -> dict[str, Any]:
    entries = document.mapping(node, ("id", "reason", "keys", "rows", "skip"), required=4)
    rows = [_format_row(document, row) for row in document.items(entries.pop("rows"))]
    return {"rows": rows, **_texts(document, entries, lists=("keys", "skip"))}


def _format_row(document: Document, node: yaml.Node) -> dict[str, Any]:
    entries = document.mapping(node, ("text", "at", "when"), required=1)
    when = document.like({}, entries.pop("when"), "'when'") if "when" in entries else {}
    if not all(isinstance(field, str) and isinstance(values, list) for field, values in when.items()):
        raise document.error(node, "'when' must map fields to lists of values, as in {status: [failed]}")
    row = _texts(document, entries)
    for line in row["text"].splitlines():
        if not re.search(FIELD, line):
            raise document.error(node, f"{line!r} names no field: write one in braces, as in {{message}}")
    return {"when": when, **row}


def _quiet(document: Document, node: yaml.Node) -> dict[str, Any]:
    entries = document.mapping(node, ("command", "flags", "reason", "unless"), required=3)
    for flag in document.texts(entries["flags"], "a flag"):
        # Flags are added to a shell line, so they must hold nothing that a shell would act on.
        if not re.fullmatch(r"-[\w=:,./+-]+", flag, re.ASCII):
            raise document.error(node, f"{flag!r} is not a flag: write one word that starts with a dash")
    return _texts(document, entries, lists=("flags", "unless"))


def _texts(document: Document, entries: dict[str, yaml.Node], lists: tuple[str, ...] = ()) -> dict[str, Any]:
    return {key: (document.texts if key in lists else document.text)(node, repr(key)) for key, node in entries.items()}
