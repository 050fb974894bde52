"""One output on its way into the log."""

import sqlite3
from typing import TYPE_CHECKING

from termprune.engine.prune import prune_text
from termprune.engine.result import Request, Result
from termprune.engine.rulebook import Rulebook
from termprune.engine.secrets import mask_continued
from termprune.engine.terminal import plain_bytes, to_text
from termprune.log.calls import Call
from termprune.log.database import transaction
from termprune.log.outputs import CHUNK_BYTES, cut_point, delete_chunks, packed_chunks, write_chunks
from termprune.pipeline.figures import Size
from termprune.pipeline.stored_form import stored_form

if TYPE_CHECKING:
    from termprune.engine.sieve import Sieve

WHOLE_BYTES = 4 << 20  # a larger output is stored as it comes, and only a sample of its lines is ranked
MAX_STORED_BYTES = 250_000_000  # compressed; past this the middle of an endless output is given up
HEAD_CHUNKS = 10
CONTEXT_BYTES = 8000  # of what was stored last; it is enough for the whole of a private key


class Original:
    """Holds an output whole while it is small. After that it holds only the part that is not yet stored."""

    def __init__(self, call_id: str, call: Call, rulebook: Rulebook) -> None:
        self._id, self._call, self._rulebook = call_id, call, rulebook
        self._held: list[bytes] = []
        self._held_bytes = 0
        self._size = Size()  # of what is no longer held
        self._stored: list[tuple[int, int]] = []  # row and bytes of each finished chunk
        self._provisional: list[int] = []  # rows of the held part, which the next write replaces
        self._sieve: Sieve | None = None
        self._last_lines = b""  # of what is no longer held
        self._plain: bytes | None = None
        self._masked: bytes | None = None
        self._text: str | None = None
        self.has_secrets = False

    @property
    def is_whole(self) -> bool:
        return self._sieve is None

    @property
    def is_overflowing(self) -> bool:
        return self._held_bytes > (WHOLE_BYTES if self.is_whole else CHUNK_BYTES)

    def add(self, data: bytes) -> None:
        self._held.append(data)
        self._held_bytes += len(data)
        self._plain = self._masked = self._text = None

    def held(self) -> bytes:
        self._held = [b"".join(self._held)]
        return self._held[0]

    def plain(self) -> bytes:
        if self._plain is None:
            data = self.held()
            self._plain = stored_form(data, self._call, self._rulebook) if self.is_whole else plain_bytes(data)
        return self._plain

    def size(self) -> Size:
        return self._size.plus(self.plain(), self._masked_held())

    def spill(self, db: sqlite3.Connection, every_line: bool = False) -> None:
        """Stores and sifts the whole chunks that are held, or every finished line."""
        from concurrent.futures import ThreadPoolExecutor  # a hook on an ordinary output is spared both imports

        from termprune.engine.sieve import Sieve

        self._sieve = self._sieve or Sieve(self._call.command, self._rulebook)
        data, start = self.held(), 0
        finished = data.rfind(b"\n") + 1 if every_line else 0
        try:
            with ThreadPoolExecutor(1) as beside:  # masking, compressing and writing leave the interpreter free
                while start < finished or len(data) - start > CHUNK_BYTES:
                    end = cut_point(data, start) if len(data) - start > CHUNK_BYTES else finished
                    piece = plain_bytes(data[start:end])
                    storing = beside.submit(self._store, db, piece)
                    self._sieve.add(piece)
                    storing.result()
                    start = end
        finally:
            self._held, self._held_bytes = [], 0
            self.add(data[start:])

    def _store(self, db: sqlite3.Connection, piece: bytes) -> None:
        masked = self._mask(piece)
        chunks = packed_chunks(masked, self._size.newlines + 1)
        with transaction(db):
            delete_chunks(db, self._id, self._provisional + self._over_limit())
            rows = write_chunks(db, self._id, chunks)
        self._stored += zip(rows, (len(packed) for _, packed in chunks), strict=True)
        self._provisional = []
        self._size = self._size.plus(piece, masked)
        recent = self._last_lines + piece[-CONTEXT_BYTES:]
        self._last_lines = recent[-CONTEXT_BYTES:] if piece.endswith(b"\n") else b""

    def _over_limit(self) -> list[int]:
        rows = []
        while len(self._stored) > HEAD_CHUNKS + 1 and sum(size for _, size in self._stored) > MAX_STORED_BYTES:
            rows.append(self._stored.pop(HEAD_CHUNKS)[0])
        return rows

    def _mask(self, piece: bytes) -> bytes:
        masked = mask_continued(self._last_lines, piece, self._rulebook)
        self.has_secrets |= masked != piece
        return masked

    def _masked_held(self) -> bytes:
        if self._masked is None:
            self._masked = self._mask(self.plain())
        return self._masked

    def held_chunks(self) -> list[tuple[int, bytes]]:
        return packed_chunks(self._masked_held(), self._size.newlines + 1)

    def write_held(self, db: sqlite3.Connection, chunks: list[tuple[int, bytes]]) -> None:
        delete_chunks(db, self._id, self._provisional)
        self._provisional = write_chunks(db, self._id, chunks)

    def text(self) -> str:
        if self._text is None:
            self._text = to_text(self.plain())
        return self._text

    def pruned(self, request: Request, rulebook: Rulebook) -> Result:
        if self._sieve:
            return self._sieve.prune(request, rulebook, self._id, self.plain())
        decoration = self._held_bytes - len(self.plain())
        return prune_text(self.text(), request, rulebook, self._id, decoration)
