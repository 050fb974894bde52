"""Turns the JSON that tools print into readable rows, as the packs' `formats` declare."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from termprune.engine.result import Row
from termprune.engine.terminal import plain

if TYPE_CHECKING:
    from termprune.engine.rulebook import Pack

FIELD = r"\{(\*|[\w.-]+)\}"
TROUBLE = frozenset({"error", "errors", "warning", "warnings", "diagnostics", "messages", "problems"})
MAX_DEPTH = 40  # a document nested deeper stays as the tool printed it
_as_json = json.JSONEncoder(ensure_ascii=False).encode

Format = Mapping[str, Any]
Address = tuple[str | int, ...]  # the keys and indexes that lead to a value
Scopes = list[tuple[Address, dict[str, Any]]]  # an object and those around it, nearest first


class Passage(NamedTuple):
    text: str
    sources: list[Address]


def unfold(lines: Sequence[str], packs: Iterable[Pack]) -> list[Row] | None:
    """Returns rows for the ranker, or None if no declared format parses. Other lines stay as they are."""
    formats = [declared for pack in packs for declared in pack.formats]
    text = "\n".join(["", *lines, ""])
    if not any(f"\n{opening}" in text for opening in ("{", "[{", "[\n")):
        return None
    rows: list[Row] = []
    parsed = False
    first = 0
    while first < len(lines):
        end = _document_end(lines, first)
        readable = _read(lines[first:end], first + 1, formats)
        parsed |= readable is not None
        rows += [Row(at + 1, lines[at]) for at in range(first, end)] if readable is None else readable
        first = end
    return rows if parsed else None


def _document_end(lines: Sequence[str], first: int) -> int:
    """Returns the index after an indented document's closing bracket; any other line stands alone."""
    if lines[first] not in ("{", "["):
        return first + 1
    end = first + 1
    while end < len(lines) and lines[end].startswith((" ", "\t")):
        end += 1
    return end + 1 if end < len(lines) and lines[end] in ("}", "]") else end


def _read(lines: Sequence[str], number: int, formats: list[Format]) -> list[Row] | None:
    if not lines[0].startswith(("{", "[{")) and lines[0] != "[":
        return None
    if len(lines) == 1 and "\\n" not in lines[0] and all(map(_is_whole_record, formats)):
        return None  # spares a long log the parsing of records that stay as they are
    try:
        document = json.loads("\n".join(lines))
        declared = next((declared for declared in formats if _fits(document, declared)), None)
        if declared is None:
            return None
        passages = list(_passages(document, (), [], declared, set()))
        if len(lines) > 1:
            return _source_lines(document, passages, lines, number)
    except (ValueError, RecursionError):
        return None
    # JSON can spell half a surrogate pair, which no output stream would take.
    text = "\n".join(passage.text for passage in passages).encode("utf-8", "replace")
    rows = plain(text).splitlines()
    if len(rows) == 1 and _is_whole_record(declared):
        rows = [lines[0]]  # to respell a whole record saves little, and an agent searches for the tool's own spelling
    return [Row(number, line) for line in rows]


def _is_whole_record(declared: Format) -> bool:
    return [row["text"] for row in declared["rows"]] == ["{*}"]


def _fits(document: object, declared: Format) -> bool:
    records = document if isinstance(document, list) else [document]
    return bool(records) and all(
        isinstance(record, dict) and all(any(name in record for name in key.split("|")) for key in declared["keys"])
        for record in records
    )


def _passages(value: Any, address: Address, outer: Scopes, declared: Format, used: set[Address]) -> Iterator[Passage]:
    """Yields what the templates say of a value, and every field of trouble that they leave out."""
    if len(address) > MAX_DEPTH:
        raise ValueError("nested too deeply")
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _passages(item, (*address, index), outer, declared, used)
    if not isinstance(value, dict):
        return
    scopes = [(address, value), *outer]
    template = next((row["text"] for row in declared["rows"] if _applies(row, scopes)), "")
    for line in template.splitlines():
        passage = _fill(line, scopes, declared)
        if passage.sources:
            used.update(passage.sources)
            yield passage
    for key, item in value.items():
        inner = (*address, key)
        if not item or inner in used or (key.lower() not in TROUBLE and not isinstance(item, dict | list)):
            continue
        if _is_skipped(inner, declared):
            continue
        if key.lower() in TROUBLE and not any(_is_at(inner, row.get("at", "")) for row in declared["rows"]):
            reports = item if isinstance(item, list) else [item]
            yield from (Passage(f"{_label(key)} {_text(report)}", [inner]) for report in reports)
        else:
            yield from _passages(item, inner, scopes, declared, used)


def _label(key: str) -> str:
    """Words a field of trouble as tools do in text, which is what the ranker knows."""
    singular = key.removesuffix("s")
    return f"{singular}:" if singular.lower() in ("error", "warning") else f"warning: {key}:"


def _applies(row: Format, scopes: Scopes) -> bool:
    return _is_at(scopes[0][0], row.get("at", "")) and all(
        _look_up(field, scopes)[1] in values for field, values in row.get("when", {}).items()
    )


def _is_at(address: Address, path: str) -> bool:
    """Paths name keys only: a list stands for each of its items."""
    if address and isinstance(address[-1], str) and not path.endswith((address[-1], "*")):
        return False  # most fields of a long log end here
    keys = [key for key in address if isinstance(key, str)]
    wanted = path.split(".") if path else []
    return len(keys) == len(wanted) and all(name in ("*", key) for name, key in zip(wanted, keys, strict=True))


def _is_skipped(address: Address, declared: Format) -> bool:
    return any(_is_at(address, path) for path in declared.get("skip", ()))


def _look_up(field: str, scopes: Scopes) -> tuple[Address, Any]:
    keys = field.split(".")
    for address, record in scopes:
        if keys[0] in record:
            value: Any = record
            for key in keys:
                value = value.get(key) if isinstance(value, dict) else None
            return (*address, *keys), value
    return (), None


def _fill(template: str, scopes: Scopes, declared: Format) -> Passage:
    sources: list[Address] = []

    def field_text(match: re.Match[str]) -> str:
        if match[1] == "*":
            address, record = scopes[0]
            fields = {k: v for k, v in record.items() if _has_value(v) and not _is_skipped((*address, k), declared)}
            sources.extend((*address, key) for key in fields)
            return _text(fields)
        address, value = _look_up(match[1], scopes)
        if not _has_value(value):
            return ""
        sources.append(address)
        return "\n".join(map(_text, value)) if isinstance(value, list) else _text(value)

    return Passage(re.sub(FIELD, field_text, template).removesuffix("\n"), sources)


def _has_value(value: object) -> bool:
    return value not in (None, "", [], {})


def _text(value: object) -> str:
    if isinstance(value, dict):
        # A stack goes last, so that it does not split the record's other fields from its first line.
        return " ".join(sorted(_pairs(value), key=lambda pair: "\n" in pair))
    return value if isinstance(value, str) else _as_json(value)


def _pairs(record: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _pairs(value, f"{prefix}{key}.")
        elif _has_value(value):
            yield f"{prefix}{key}={_text(value)}"


def _source_lines(document: object, passages: list[Passage], lines: Sequence[str], number: int) -> list[Row]:
    """An indented document keeps its own lines, since a row made of several would have no true number."""
    spans: dict[Address, range] = {}
    if _measure(document, (), 0, spans) != len(lines):
        raise ValueError("not one value a line")
    shown: set[int] = set()
    for source in (source for passage in passages for source in passage.sources):
        shown.update(spans[source])
        shown.update(spans[source[:depth]].start for depth in range(len(source)))
    return [Row(number + at, lines[at]) for at in sorted(shown)]


def _measure(value: object, address: Address, start: int, spans: dict[Address, range]) -> int:
    """Notes the lines that each value takes when printed one a line, and returns the line after the last."""
    end = start + 1
    if isinstance(value, dict | list) and value:
        members: Iterable[tuple[str | int, object]] = value.items() if isinstance(value, dict) else enumerate(value)
        for key, item in members:
            end = _measure(item, (*address, key), end, spans)
        end += 1
    spans[address] = range(start, end)
    return end
