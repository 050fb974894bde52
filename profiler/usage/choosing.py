"""Turns what a person types for a filter into a scope."""

import os
import re
import sqlite3
import time
from collections.abc import Mapping
from datetime import datetime, timedelta

from termprune.errors import TermpruneError
from termprune.log.scope import KEYS, Level, Scope, names_in

SECONDS = {"m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


def parse_time(text: str, option: str, is_end: bool = False) -> float:
    """Reads an age or a local date. A date that ends a period includes the whole of that day."""
    text = text.strip()
    if age := re.fullmatch(r"(\d{1,9}) ?([mhdw])", text.lower()):
        return time.time() - int(age[1]) * SECONDS[age[2]]
    try:
        has_no_time = len(text) <= len("2026-03-01")
        return (datetime.fromisoformat(text) + timedelta(days=is_end and has_no_time)).timestamp()
    except (ValueError, OverflowError):
        raise TermpruneError(
            f"{option} takes an age such as 12h or 7d, or a date such as 2026-03-01, not {text!r}"
        ) from None


def parse_period(since: str | None, until: str | None, options: tuple[str, str] = ("--since", "--until")) -> Scope:
    first = None if since is None else parse_time(since, options[0])
    last = None if until is None else parse_time(until, options[1], is_end=True)
    if first is not None and last is not None and last <= first:
        raise TermpruneError(f"the period ends ({until}) before it begins ({since})")
    return Scope(since=first, until=last)


def choose_scope(db: sqlite3.Connection, scope: Scope, typed: Mapping[str, str | None]) -> Scope:
    for level in KEYS:
        if (text := typed.get(level)) is not None:
            scope = scope.narrowed(level, _one_of(level, text, names_in(db, level)))
    return scope


def _one_of(level: Level, text: str, known: list[str]) -> str:
    if text in known:
        return text
    if level == "project" and os.path.abspath(text) in known:
        return os.path.abspath(text)
    fitting = [name for name in known if _stands_for(level, text.lower(), name.lower())]
    if len(fitting) == 1:
        return fitting[0]
    names = [repr(name) for name in fitting or known]
    listed = ", ".join(names[:5]) + (", …" if len(names) > 5 else "")
    if fitting:
        raise TermpruneError(f"more than one {level} fits {text!r}: {listed}")
    raise TermpruneError(f"no call in the log has the {level} {text!r}" + (f"; there are {listed}" if known else ""))


def _stands_for(level: Level, text: str, name: str) -> bool:
    """A project can go by its folder's name, and a session by its start or as the tables shorten it."""
    if level == "project":
        return name.replace("\\", "/").endswith("/" + text.rstrip("/"))
    if level == "session":
        start, _, end = text.partition("…")
        return name.startswith(start) and name.endswith(end)
    return name == text
