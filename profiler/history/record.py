"""Typed access to JSON that another program wrote. A missing or odd field reads as empty; only a bad date raises."""

import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from termprune.errors import TermpruneError

_LARGEST = 10**13  # above any count, and any time in milliseconds; well within SQLite's integers
_LAST_SECOND = 2**33  # in the year 2242; a larger time is in milliseconds
_DAY_OR_MONTH_FIRST = re.compile(r"\d{1,2}[/.-]\d{1,2}[/.-]\d")
_NUMERAL = re.compile(r"-?[0-9]{1,13}(?:\.[0-9]+)?")


class Record:
    __slots__ = ("bad_counts", "fields")

    def __init__(self, value: object, bad_counts: set[str] | None = None) -> None:
        """The names of unreadable counts, here or in a nested record, are added to `bad_counts`."""
        self.fields: dict[str, Any] = value if isinstance(value, dict) else {}
        self.bad_counts = bad_counts

    @classmethod
    def parse(cls, text: str) -> "Record":
        return cls(_parsed(text))

    @classmethod
    def parse_all(cls, text: str) -> list["Record"]:
        """The items of a list, or else the one record."""
        value = _parsed(text)
        return list(map(cls, value if isinstance(value, list) else [value]))

    def __bool__(self) -> bool:
        return bool(self.fields)

    def __contains__(self, key: str) -> bool:
        return key in self.fields

    def __getitem__(self, key: str) -> "Record":
        return Record(self.fields.get(key), self.bad_counts)

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        return well_formed(value) if isinstance(value, str) else ""

    def flag(self, key: str) -> bool:
        return self.fields.get(key) is True

    def number(self, key: str) -> int | None:
        value = self._numeric(key)
        return None if value is None else int(value)

    def _numeric(self, key: str) -> float | None:
        """Shell scripts write their numbers as text."""
        value: Any = self.fields.get(key)
        if isinstance(value, str) and _NUMERAL.fullmatch(value):
            value = float(value)
        return value if type(value) in (int, float) and abs(value) < _LARGEST else None

    def count(self, key: str) -> int:
        value = self.fields.get(key)
        number = value if type(value) is int and value < _LARGEST else self.number(key)
        if number is not None and number >= 0:
            return number
        if value is not None and self.bad_counts is not None:
            self.bad_counts.add(key)
        return 0

    def sequence(self, key: str) -> list[Any]:
        value = self.fields.get(key)
        return value if isinstance(value, list) else []

    def texts(self, key: str) -> list[str]:
        return [well_formed(item) for item in self.sequence(key) if isinstance(item, str)]

    def each(self, key: str) -> list["Record"]:
        return [Record(item, self.bad_counts) for item in self.sequence(key) if isinstance(item, dict)]

    def content(self, key: str) -> str:
        """A string, or the text of a list of parts."""
        return self.text(key) or "\n".join(part.text("text") for part in self.each(key) if "text" in part)

    def strings(self) -> str:
        """The text fields, one a line."""
        return "\n".join(value for value in self.fields.values() if isinstance(value, str))

    def as_json(self) -> str:
        with suppress(RecursionError):
            return well_formed(json.dumps(self.fields, ensure_ascii=False))
        return ""

    def time(self, key: str) -> float:
        """Returns seconds since 1970 from ISO 8601 (UTC unless it says otherwise), seconds or milliseconds; else 0."""
        if (seconds := self._numeric(key)) is not None:
            seconds /= 1000 if seconds > _LAST_SECOND else 1
        elif (text := self.text(key).strip()) and re.search(r"\d", text):
            try:
                moment = datetime.fromisoformat(text.upper().replace("/", "-").replace(" UTC", "Z"))
            except ValueError:
                cause = "could be read in more than one way" if _DAY_OR_MONTH_FIRST.match(text) else "is not ISO 8601"
                raise TermpruneError(f"the {key} {text[:40]!r} {cause}; write it as 2026-01-31T14:30:00Z") from None
            seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        return seconds if seconds and 0 < seconds <= _LAST_SECOND else 0.0


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def well_formed(text: str) -> str:
    """Hosts written in JavaScript cut text between the halves of an emoji, which UTF-8 cannot hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()
