"""Fetches original lines back, a page at a time."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, NamedTuple

from termprune.engine.patterns import compiled
from termprune.engine.programs import NOISY
from termprune.engine.prune import lines_like
from termprune.engine.result import Request
from termprune.engine.secrets import MASK, mask
from termprune.engine.terminal import displayed, to_bytes, to_text, without_progress
from termprune.engine.tokens import estimate
from termprune.errors import TermpruneError
from termprune.log.database import connect, connect_readonly, log_path
from termprune.log.fetches import record_fetch
from termprune.log.outputs import read_chunks
from termprune.log.spool import spool_path
from termprune.rulefiles.load import builtin_rulebook, load_rulebook

PAGE_CHARS = 7800  # under the smallest limit of any host, which is the 8 KiB of VS Code chat
MATCH_CONTEXT_CHARS = 300
MAX_LIKE_MEGABYTES = 16
REDRAWING = b"\r\x1b\x08"  # a line that holds one reads differently from its bytes


class Page(NamedTuple):
    id: str
    text: str
    lines: list[dict[str, Any]]
    total: int
    next: int | None  # the first line of the next page

    def to_json(self) -> dict[str, Any]:
        return self._asdict()


class _Wanted(NamedTuple):
    """Which lines of a call are asked for."""

    first: int
    last: int | None
    column: int
    grep: str | None
    like: int | None

    @property
    def option(self) -> str:
        return f"--like {self.like}" if self.like else "--grep" if self.grep else ""


def show(
    call_id: str,
    first: int | None = None,
    last: int | None = None,
    grep: str | None = None,
    *,
    like: int | None = None,
    column: int = 1,
    record: bool = True,
) -> Page:
    """`like` picks the lines with the same cause as that one. `column` is where to start in a very long first line."""
    call_id = call_id.strip().lower()
    if (first is not None and first < 1) or (last is not None and last < (first or 1)):
        raise TermpruneError(f"{first or 1}-{last or ''} is no range: lines count from 1, and FROM comes before TO")
    if like is not None and like < 1:
        raise TermpruneError(f"{like} is no line number: lines count from 1")
    wanted = _Wanted(first or 1, last, column, grep, like)
    for path in filter(os.path.exists, (log_path(), spool_path())):
        try:
            with closing(connect_readonly(path)) as db:
                call = db.execute("SELECT * FROM calls WHERE id = ?", (call_id,)).fetchone()
                page = _page(db, call, wanted) if call else None
        except sqlite3.Error as error:
            raise TermpruneError(f"{path} cannot be read: {error}") from None
        if page:
            with suppress(sqlite3.Error, OSError):  # a sandbox may not write; the hook then counts this fetch
                if record:
                    with closing(connect(path)) as db:
                        pattern = mask(grep, builtin_rulebook()) if grep else wanted.option
                        end = page.next - 1 if page.next and not pattern else last
                        record_fetch(db, call_id, first, end, pattern, estimate(page.text), time.time())
            return page
    raise TermpruneError(f"no call has the id {call_id!r}")


def _page(db: sqlite3.Connection, call: sqlite3.Row, wanted: _Wanted) -> Page:
    call_id, total, first, grep = call["id"], call["line_count"], wanted.first, wanted.grep
    if not db.execute("SELECT 1 FROM outputs WHERE call_id = ?", (call_id,)).fetchone():
        raise TermpruneError(f"the output of {call_id} is not stored: it has expired, or only its size was logged")
    if (asked := max(first, wanted.like or 0)) > max(total, 1):
        raise TermpruneError(f"line {asked} is past the end: {call_id} has {total} lines")
    last = min(wanted.last or total, total)
    alike = _lines_like(db, call, wanted.like) if wanted.like else None
    lines: list[dict[str, Any]] = []
    remarks, room, following = [], PAGE_CHARS, None
    for number, text in _lines(db, call, first, last, grep):
        if alike is not None and number not in alike:
            continue
        start = wanted.column - 1 if number == first else 0
        text = _around_match(text, grep) if grep else "…" * bool(start) + text[start:]
        if len(text) > room and lines:
            following = number
            break
        if len(text) > room:
            text = text[:room] + "…"
            remarks.append(
                f"line {number} goes on: termprune show {call_id} {number} --column {start + room + 1 - bool(start)}"
            )
        lines.append({"number": number, "text": text, "masked": MASK in text})
        room -= len(text) + len(str(number)) + 3
    if not wanted.option and total and len(lines) < (following or last + 1) - first:
        remarks.append("some of these lines were not stored: the output was over the size limit")
    if masked := [str(line["number"]) for line in lines if line["masked"]]:
        remarks.append(f"{MASK} stands for a secret, in line {', '.join(masked[:10])}{'…' * (len(masked) > 10)}")
    if following:
        options = f" --like {wanted.like}" * bool(wanted.like) + " with the same --grep" * bool(grep)
        remarks.append(f"more: termprune show {call_id} {following}-{last}{options}")
    if not lines and not remarks:
        remarks.append(f"no line of {first}-{last} matches" if wanted.option and total else "the output was empty")
    text = "".join(f"{line['number']}| {line['text']}\n" for line in lines) + "".join(f"[{each}]\n" for each in remarks)
    return Page(call_id, text, lines, total, following)


def _lines_like(db: sqlite3.Connection, call: sqlite3.Row, number: int) -> set[int]:
    data = bytearray()
    for _, chunk in read_chunks(db, call["id"]):
        data += chunk
        if len(data) > MAX_LIKE_MEGABYTES << 20:
            raise TermpruneError(f"--like reads outputs of up to {MAX_LIKE_MEGABYTES} MB; use --grep on {call['id']}")
    request, rulebook = Request(call["command"], call["exit_code"]), load_rulebook(call["project"], explicit=True)
    if alike := lines_like(number, to_text(bytes(data)), request, rulebook):
        return alike
    raise TermpruneError(f"line {number} of {call['id']} is not an error, a warning or one of many routine lines")


def _lines(
    db: sqlite3.Connection, call: sqlite3.Row, first: int, last: int, grep: str | None
) -> Iterator[tuple[int, str]]:
    search = compiled(to_bytes(f"(?m){grep}")).search if grep else None
    is_file = call["family"] == "read" or not call["terminal"]
    readable = str if is_file else displayed if call["family"] in NOISY else without_progress
    for start, data in _whole_lines(read_chunks(db, call["id"], first)):
        if start > last:
            return
        if search and not any(control in data for control in REDRAWING) and not search(data):
            continue
        lines = data.removesuffix(b"\n").split(b"\n")
        for number in range(max(start, first), min(start + len(lines), last + 1)):
            text = readable(to_text(lines[number - start]))
            if not search or search(to_bytes(text.removesuffix("\r"))):
                yield number, text


def _whole_lines(chunks: Iterator[tuple[int, bytes]]) -> Iterator[tuple[int, bytes]]:
    """Joins the chunks that one long line runs through."""
    held: list[bytes] = []
    start = 0
    for first_line, data in chunks:
        start = start if held else first_line
        held.append(data)
        if data.endswith(b"\n"):
            yield start, b"".join(held)
            held = []
    if any(held):
        yield start, b"".join(held)


def _around_match(text: str, grep: str) -> str:
    found = compiled(grep).search(text) if len(text) > 3 * MATCH_CONTEXT_CHARS else None
    if not found:
        return text
    at: int = found.start()
    start, end = max(at - MATCH_CONTEXT_CHARS, 0), at + 2 * MATCH_CONTEXT_CHARS
    return "…" * bool(start) + text[start:end] + "…" * (end < len(text))
