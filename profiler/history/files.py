"""Opens a history of any format, and streams its events. Nothing here writes."""

import codecs
import gzip
import io
import os
import re
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

from profiler.history.events import BadCount, Event, Unknown
from profiler.history.readers import READERS
from profiler.history.readers.base import HistoryReader
from profiler.history.readers.opencode import ALL_SESSIONS, OpenCode, Sessions, database_records
from profiler.history.record import Record
from termprune.errors import TermpruneError
from termprune.log.compression import ZSTANDARD_MAGIC, zstandard

MAX_RECORD = 64 * 2**20  # characters in one line, or in a history that is one JSON document
LINES_TO_RECOGNISE = 50
RECORDS_BETWEEN_REPORTS = 50
_DOCUMENT_START = re.compile(r"\s*(?:\{\s*\n|\[\s*\{)")  # an object indented over many lines, or a list of records

Advance = Callable[[float], None]  # told the share of the file that has been read


class NotAHistory(TermpruneError):
    pass


class UnreadableHistory(TermpruneError):
    pass


def read_events(
    path: Path, advance: Advance = lambda share: None, sessions: Sessions = ALL_SESSIONS
) -> Iterator[Event]:
    try:
        with path.open("rb") as file:
            start, size = file.read(16), max(os.fstat(file.fileno()).st_size, 1)
            file.seek(0)
            if start == b"SQLite format 3\0":
                reader: HistoryReader = OpenCode(path)
                records = database_records(path, sessions)
            else:
                text = _text(file, start)
                reader, records = _recognise(path, text)
            bad_counts: set[str] = set()
            for count, record in enumerate(records):
                record.bad_counts = bad_counts
                if count % RECORDS_BETWEEN_REPORTS == 0:
                    advance(min(file.tell() / size, 1))
                yield from reader.read(record) if record else [Unknown("unreadable line")]
            yield from reader.finish()
            yield from map(BadCount, sorted(bad_counts))
    except sqlite3.Error as error:
        raise NotAHistory(f"{path}: not a readable OpenCode database ({error})") from error
    except (NotAHistory, UnreadableHistory):
        raise
    except (OSError, EOFError, UnicodeError, zlib.error, zstandard().ZstdError, TermpruneError) as error:
        raise UnreadableHistory(f"{path}: {getattr(error, 'strerror', None) or error}") from error


def _text(file: IO[bytes], start: bytes) -> IO[str]:
    """PowerShell's `>` writes UTF-16 with a byte-order mark."""
    data: Any = file
    if start.startswith(b"\x1f\x8b"):
        data = gzip.GzipFile(fileobj=file)
    elif start.startswith(ZSTANDARD_MAGIC):
        data = zstandard().ZstdFile(file)
    is_utf16 = data.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return io.TextIOWrapper(data, encoding="utf-16" if is_utf16 else "utf-8-sig", errors="replace")


def _recognise(path: Path, text: IO[str]) -> tuple[HistoryReader, Iterator[Record]]:
    for record in islice(_lines(text), LINES_TO_RECOGNISE):
        if kind := _reader_of(record):
            return kind(path), _lines(text)
    text.seek(0)
    if _DOCUMENT_START.match(text.read(1000)):
        text.seek(0)
        records = Record.parse_all(text.read(MAX_RECORD))
        if text.read(1):
            raise UnreadableHistory(f"{path}: over the {MAX_RECORD >> 20} MB limit of a JSON document")
        if kind := next(filter(None, map(_reader_of, records[:LINES_TO_RECOGNISE])), None):
            return kind(path), iter(records)
    raise NotAHistory(f"{path}: not a history in any format that termprune knows")


def _lines(text: IO[str]) -> Iterator[Record]:
    """An empty record stands for a line that cannot be read. One that is still being written is left for next time."""
    text.seek(0)
    while line := text.readline(MAX_RECORD):
        if len(line) == MAX_RECORD:
            while line and not line.endswith("\n"):
                line = text.readline(2**20)
            yield Record(None)
        elif not line.isspace() and ((record := Record.parse(line)) or line.endswith("\n")):
            yield record


def _reader_of(record: Record) -> type[HistoryReader] | None:
    return next((kind for kind in READERS if kind.recognises(record)), None)
