"""Stored output, and the pruned views of it that agents were given."""

import json
import sqlite3
import sys
import time
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from termprune.engine.render import lay_out, shown_lines
from termprune.engine.result import Draft, Omission, Result, Row
from termprune.engine.rulebook import Rulebook
from termprune.engine.secrets import MASK, mask
from termprune.engine.terminal import displayed, to_text
from termprune.log.compression import pack, unpack

CHUNK_BYTES = 1 << 20


def cut_point(data: bytes, start: int = 0) -> int:
    """Where the chunk that begins at `start` ends: after a line, and outside a private key, which is masked whole."""
    end = start + CHUNK_BYTES
    if end >= len(data):
        return len(data)
    key = data.find(b"-----BEGIN ", end - 16_000, end)
    return data.rfind(b"\n", start, key if key > 0 else end) + 1 or data.rfind(b" ", start, end) + 1 or end


def packed_chunks(masked: bytes, first_line: int = 1) -> list[tuple[int, bytes]]:
    """The text as it is stored: each chunk's first line, and its compressed bytes."""
    chunks: list[tuple[int, bytes]] = []
    start = 0
    while start < len(masked) or not chunks:
        end = cut_point(masked, start)
        chunks.append((first_line, pack(masked[start:end])))
        first_line += masked.count(b"\n", start, end) if end < len(masked) else 0
        start = end
    return chunks


def write_chunks(db: sqlite3.Connection, call_id: str, chunks: list[tuple[int, bytes]]) -> list[int]:
    """Returns the rows that hold them."""
    statement = "INSERT INTO outputs (call_id, first_line, stored, data) VALUES (?, ?, ?, ?)"
    return [db.execute(statement, (call_id, line, time.time(), data)).lastrowid or 0 for line, data in chunks]


def delete_chunks(db: sqlite3.Connection, call_id: str, rows: list[int]) -> None:
    db.executemany("DELETE FROM outputs WHERE rowid = ? AND call_id = ?", [(row, call_id) for row in rows])


def read_chunks(db: sqlite3.Connection, call_id: str, from_line: int = 1) -> Iterator[tuple[int, bytes]]:
    """Each chunk's first line and text, from the one in which `from_line` starts."""
    query = """SELECT first_line, data FROM outputs WHERE call_id = ?1 AND first_line >=
        (SELECT coalesce(max(first_line), 0) FROM outputs WHERE call_id = ?1 AND first_line < ?2)
        ORDER BY first_line, rowid"""
    for first_line, data in db.execute(query, (call_id, from_line)):
        yield first_line, unpack(data)


def read_output(db: sqlite3.Connection, call_id: str) -> str | None:
    """The whole masked output, or None if it is not stored."""
    chunks = [data for _, data in read_chunks(db, call_id)]
    return to_text(b"".join(chunks)) if chunks else None


def write_view(db: sqlite3.Connection, result: Result, rulebook: Rulebook, has_secrets: bool) -> None:
    """The output must be stored first."""
    assert result.draft is not None
    if has_secrets:
        result = _with_stored_lines(db, result, result.draft)
    stored = result._replace(text=mask(result.text, rulebook), rules=dict(result.rules))
    db.execute("INSERT OR REPLACE INTO views VALUES (?, ?)", (result.id, pack(json.dumps(stored._asdict()).encode())))


def _with_stored_lines(db: sqlite3.Connection, result: Result, draft: Draft) -> Result:
    """Takes masked lines from the stored output, since an excerpt may lack what marks a secret as one."""
    rows, starts = list(draft.rows), [row.number for row in draft.rows]
    # A rewritten row, such as a JSON record without its keys, may hold every line up to the next row.
    numbers = range(starts[0], sys.maxsize) if draft.rewritten and starts else starts
    for number, line in _stored_lines(db, result.id, numbers):
        if MASK.encode() in line:
            at = bisect_right(starts, number) - 1
            rows[at] = rows[at]._replace(text=displayed(to_text(line))[: len(draft.rows[at].text) + 80])
    draft = draft._replace(rows=rows)
    footer = [line for line in shown_lines(result) if line.kind == "footer"]
    return result._replace(text="".join(f"{line.text}\n" for line in [*lay_out(draft), *footer]), draft=draft)


def _stored_lines(db: sqlite3.Connection, call_id: str, numbers: Sequence[int]) -> Iterator[tuple[int, bytes]]:
    """Reads only the chunks that may hold these lines, given in order. A very long line comes in several parts."""
    query = """SELECT rowid, first_line, lead(first_line, 1, 1e18) OVER (ORDER BY first_line, rowid)
        FROM outputs WHERE call_id = ?"""
    for row, first, last in db.execute(query, (call_id,)).fetchall():
        if wanted := numbers[bisect_left(numbers, first) : bisect_right(numbers, last)]:
            data = unpack(db.execute("SELECT data FROM outputs WHERE rowid = ?", (row,)).fetchone()[0])
            lines = data.split(b"\n") if MASK.encode() in data else []
            held = wanted[: bisect_left(wanted, first + len(lines))]
            yield from ((number, lines[number - first]) for number in held)


def read_view(db: sqlite3.Connection, call_id: str) -> Result | None:
    row = db.execute("SELECT data FROM views WHERE call_id = ?", (call_id,)).fetchone()
    if row is None:
        return None
    fields = json.loads(unpack(row[0]))
    rows, omitted, *flags = fields.pop("draft")
    return Result(**fields, draft=Draft([Row(*row) for row in rows], [Omission(*gap) for gap in omitted], *flags))
