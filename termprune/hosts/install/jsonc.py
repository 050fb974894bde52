"""Edits JSON with comments in place, so that all the text around an edit stays as its owner wrote it."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

Keys = tuple[str | int, ...]

BOM = "\ufeff"
MAX_DEPTH = 100
_BLANK = r"(?:[\s\ufeff]+|//[^\r\n]*|/\*.*?\*/)*+"
_SCALAR = r'"(?:[^"\\\n]|\\.)*+"|[-+.\w]+'
_CLOSERS = {"{": "}", "[": "]"}


@dataclass
class _Node:
    value: Any
    start: int  # of its key, if it has one
    opening: int
    end: int
    comma: int | None = None  # the one that follows it
    members: list[tuple[str | int, "_Node"]] = field(default_factory=list)


def load(text: str) -> Any:
    """Raises json.JSONDecodeError, which names the line."""
    return {} if _is_blank(text) else _parse(text).value


def insert(text: str, container: Keys, key: str | None, value: Any) -> str:
    """Adds a last member to an object, or with no key to a list."""
    text = "{}\n" if _is_blank(text) else text
    parent = _find(text, container)
    last = parent.members[-1][1] if parent.members else None
    label = "" if key is None else json.dumps(key) + ": "
    spot = len(text[: parent.end - 1].rstrip())
    if last and "\n" not in text[parent.opening : parent.end]:
        member = " " + label + json.dumps(value, ensure_ascii=False)
    else:
        outer = _indent_at(text, parent.opening)
        indent = _indent_at(text, last.start) if last else outer + _indent_unit(text)
        member = newline_of(text) + indent + label + _formatted(value, text, indent)
        if "\n" not in text[parent.opening : parent.end]:
            member += newline_of(text) + outer
    if last is None:
        return text[:spot] + member + text[spot:]
    if last.comma is not None:
        return text[:spot] + member + "," + text[spot:]
    return text[: last.end] + "," + text[last.end : spot] + member + text[spot:]


def replace(text: str, keys: Keys, value: Any) -> str:
    node = _find(text, keys)
    return text[: node.opening] + _formatted(value, text, _indent_at(text, node.start)) + text[node.end :]


def remove(text: str, keys: Keys) -> str:
    """Undoes `insert`."""
    parent = _find(text, keys[:-1])
    node = dict(parent.members)[keys[-1]]
    before, after = text[: node.start], text[node.end :]
    if node.comma is not None:
        after = text[node.end : node.comma] + text[node.comma + 1 :]
    elif len(parent.members) > 1 and (comma := parent.members[-2][1].comma):
        before = text[:comma] + text[comma + 1 : node.start]
    if len(before.rstrip()) == parent.opening + 1 and after.lstrip().startswith(("}", "]")):
        return before.rstrip() + after.lstrip()
    # The line break before a member may be what ends a comment, so it goes only if another one follows.
    ends_its_line = after.lstrip(" \t").startswith(("\r", "\n"))
    return (before.rstrip() if ends_its_line else before.rstrip(" \t")) + after


def newline_of(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _is_blank(text: str) -> bool:
    return not text.removeprefix(BOM).strip()


def _formatted(value: Any, text: str, indent: str) -> str:
    return json.dumps(value, indent=_indent_unit(text), ensure_ascii=False).replace("\n", newline_of(text) + indent)


def _indent_unit(text: str) -> str:
    first = re.search(r'\n([ \t]+)"', text)
    return first[1] if first else "  "


def _indent_at(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _find(text: str, keys: Keys) -> _Node:
    node = _parse(text)
    for key in keys:
        node = dict(node.members)[key]
    return node


def _parse(text: str) -> _Node:
    root = _value(text, _skip(text, 0), 0)
    if (rest := _skip(text, root.end)) < len(text):
        raise json.JSONDecodeError("Expected the end of the file", text, rest)
    return root


def _skip(text: str, position: int) -> int:
    blank = re.compile(_BLANK, re.DOTALL).match(text, position)
    return blank.end() if blank else position


def _value(text: str, start: int, depth: int) -> _Node:
    if depth > MAX_DEPTH:
        raise json.JSONDecodeError(f"Nested more than {MAX_DEPTH} deep", text, start)
    if text[start : start + 1] in _CLOSERS:
        return _container(text, start, depth)
    scalar = re.compile(_SCALAR).match(text, start)
    try:
        value = json.loads(scalar[0] if scalar else "")
    except ValueError:
        raise json.JSONDecodeError("Expected a value", text, start) from None
    return _Node(value, start, start, start + len(scalar[0] if scalar else ""))


def _container(text: str, start: int, depth: int) -> _Node:
    closer = _CLOSERS[text[start]]
    members: list[tuple[str | int, _Node]] = []
    position = _skip(text, start + 1)
    while not text.startswith(closer, position):
        if members and members[-1][1].comma is None:
            raise json.JSONDecodeError(f"Expected ',' or '{closer}'", text, position)
        node = _value(text, position, depth + 1)
        key: str | int = len(members)
        if closer == "}":
            key, colon = node.value, _skip(text, node.end)
            if not isinstance(key, str) or not text.startswith(":", colon):
                raise json.JSONDecodeError("Expected a quoted name and ':'", text, position)
            node = _value(text, _skip(text, colon + 1), depth + 1)
            node.start = position
        members.append((key, node))
        position = _skip(text, node.end)
        if text.startswith(",", position):
            node.comma = position
            position = _skip(text, position + 1)
    value = {key: node.value for key, node in members} if closer == "}" else [node.value for _, node in members]
    return _Node(value, start, start, position + 1, members=members)
