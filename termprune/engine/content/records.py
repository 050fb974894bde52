"""Rewrites JSON without its indentation, and a list of objects with its keys written once. No value changes."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from termprune.engine.content.sections import RULE
from termprune.engine.result import Draft, Omission, Row

MIN_CHARS = 600  # a shorter document is read more easily as it is
MAX_CHARS = 400_000  # a longer one is cut whatever its form
MIN_RECORDS = 3
MAX_COLUMNS = 12  # with more, a reader loses track of which value is which
MIN_SAVED_SHARE = 0.15
_CLOSING = {"{": "}", "[": "]"}


class _Number(str):
    """Keeps a number's spelling, which a float would lose."""


def compact_json(draft: Draft) -> Draft:
    """Rewrites each document that stands on a line of its own, or that is indented from the left margin."""
    rows: list[Row] = []
    joined: list[Omission] = []
    done = 0
    for start, end in _documents(draft.rows):
        if shorter := _rewritten(draft.rows[start:end]):
            rows += draft.rows[done:start] + shorter
            numbers = [*(row.number for row in shorter), draft.rows[end - 1].number + 1]
            reason = "joined to the line above"
            joined += [Omission(at + 1, after - 1, reason, RULE) for at, after in pairwise(numbers) if after > at + 1]
            done = end
    if not done:
        return draft
    return draft._replace(
        rows=rows + draft.rows[done:], omitted=sorted(draft.omitted + joined), rewritten="JSON compacted"
    )


def _documents(rows: list[Row]) -> Iterator[tuple[int, int]]:
    start = None
    for at, row in enumerate(rows):
        if row.text in _CLOSING:
            start = at
        elif start is not None and row.text == _CLOSING[rows[start].text]:
            yield start, at + 1
            start = None
        elif len(row.text) >= MIN_CHARS and row.text[0] in _CLOSING:
            yield at, at + 1
            start = None


def _rewritten(rows: list[Row]) -> list[Row] | None:
    size = sum(len(row.text) + 1 for row in rows)
    if not MIN_CHARS <= size <= MAX_CHARS or rows[-1].number - rows[0].number >= len(rows):
        return None
    try:
        text = "".join(row.text for row in rows)
        value = json.loads(text, object_pairs_hook=_object, parse_int=_Number, parse_float=_Number)
        if len(rows) == 1:
            shorter = [Row(rows[0].number, _Writer(":").inline(value))]
        elif _height(value) == len(rows):  # else we cannot tell which line a value was on
            shorter = list(_Writer(": ").rows(value, rows[0].number, "", ""))
        else:
            return None
        size_after = sum(len(row.text.encode()) + 1 for row in shorter)
    except (ValueError, RecursionError):  # half a surrogate pair cannot be encoded, and is a ValueError too
        return None
    return shorter if size_after <= size * (1 - MIN_SAVED_SHARE) else None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(merged := dict(pairs)) < len(pairs):
        raise ValueError("a key is there twice")
    return merged


def _children(value: object) -> list[Any]:
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []


def _height(value: object) -> int:
    """Returns the number of lines that the value takes when it is indented in the usual way."""
    children = _children(value)
    return 2 + sum(map(_height, children)) if children else 1


def _has_records(value: object) -> bool:
    return _is_records(value) or any(map(_has_records, _children(value)))


def _is_records(value: object) -> bool:
    return isinstance(value, list) and len(value) >= MIN_RECORDS and all(isinstance(item, dict) for item in value)


class _Writer:
    def __init__(self, colon: str) -> None:
        self._colon = colon

    def rows(self, value: Any, number: int, before: str, after: str) -> Iterator[Row]:
        """Yields one row for each record, and for each of the other members of whatever holds records."""
        if not _has_records(value) and (before or after or not isinstance(value, dict)):
            yield Row(number, before + self.inline(value) + after)
            return
        is_object, children = isinstance(value, dict), _children(value)
        heading, records = self._table(value) if _is_records(value) else ("", [])
        labels = [self.inline(key) + self._colon for key in value] if is_object else [""] * len(children)
        yield Row(number, before + ("{" if is_object else "[") + heading)
        number += 1
        for at, child in enumerate(children):
            comma = "," * (at < len(children) - 1)
            yield from [Row(number, records[at] + comma)] if heading else self.rows(child, number, labels[at], comma)
            number += _height(child)
        yield Row(number, ("}" if is_object else "]") + after)

    def inline(self, value: Any) -> str:
        if isinstance(value, dict):
            return (
                "{" + ",".join(self.inline(key) + self._colon + self.inline(each) for key, each in value.items()) + "}"
            )
        if isinstance(value, list):
            heading, records = self._table(value) if _is_records(value) else ("", [])
            return "[" + heading + ",".join(records or map(self.inline, value)) + "]"
        return value if isinstance(value, _Number) else json.dumps(value, ensure_ascii=False)

    def _table(self, records: list[dict[str, Any]]) -> tuple[str, list[str]]:
        """Returns a comment that says what the records share, and each one's own part; or nothing, if none pays."""
        if any(_has_records(each) for record in records for each in record.values()):
            return "", []
        cells = [{self.inline(key): self.inline(each) for key, each in record.items()} for record in records]
        common = [key for key in cells[0] if all(key in record for record in cells)]
        shared = {key: cells[0][key] for key in common if all(record[key] == cells[0][key] for record in cells)}
        columns = [key for key in common if key not in shared][:MAX_COLUMNS]
        remarks = [f"each object is given as its values for {','.join(columns)}"] if columns else []
        remarks += [f"each object also has {self._members(shared)}"] if shared else []
        if not remarks:
            return "", []
        parts = []
        for record in cells:
            values = [record.pop(key) for key in columns]
            others = self._members({key: cell for key, cell in record.items() if key not in shared})
            parts.append("{" + ",".join([*values, others] if others else values) + "}")
        return f"/* {'; '.join(remarks)} */", parts

    def _members(self, cells: dict[str, str]) -> str:
        return ",".join(key + self._colon + cell for key, cell in cells.items())
