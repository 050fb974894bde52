"""Stands between a command's output and the agent: decides what goes out, and when. No fault of ours escapes it."""

import time

from termprune import faults
from termprune.engine.result import Draft, Result, Row
from termprune.engine.terminal import to_bytes
from termprune.engine.tokens import estimate
from termprune.log.calls import Call
from termprune.pipeline.backlog import Backlog
from termprune.pipeline.capture import Capture
from termprune.pipeline.options import Options
from termprune.runner.prompts import waiting_prompt
from termprune.runner.updates import Updates

UPDATE_AFTER = 3.5  # seconds from the first new byte; leaves room for the promised five on a busy machine
PROMPT_AFTER = 1.0  # seconds of silence
FULL_UPDATES = 2  # in a row, before output counts as steady
BATCH_BYTES = 1 << 20
PROMPT_BYTES = 8192
TAIL_BYTES = 256 << 10  # more new output than this pays for ranking all of it again
CONTEXT_BYTES = 16 << 10  # of earlier output, from which the ranker learns which new lines are routine


class Relay:
    """Call `feed` with each block; `poll` often or `update` at will; `finish` once. They return what to print."""

    def __init__(self, call: Call, options: Options, left_to_hook: int = 0) -> None:
        """Output of up to `left_to_hook` bytes that ends before any update is neither pruned nor logged."""
        self.result = Result("", "")  # the real one once finished
        self._capture: Capture | None = None
        self._updates: Updates | None = None
        self._backlog = Backlog()
        self._batch: list[bytes] = []
        self._batch_size = 0
        self._tail = bytearray()
        self._new_bytes = 0  # since the last update
        self._line_count = 0
        self._started = self._updated = self._heard = time.monotonic()
        self._due: float | None = None
        self._streak = 0
        self._may_be_prompt = False
        self._on_open_line = False
        self._tokens_sent = 0
        self._left_to_hook = left_to_hook
        try:
            self._capture = Capture(call, options)
        except Exception as error:
            self._give_up(error)

    @property
    def id(self) -> str:
        return self._capture.stored_id if self._capture else ""

    @property
    def prunes(self) -> bool:
        return self._capture is not None and self._capture.prunes

    def feed(self, block: bytes) -> None:
        if not block:
            return
        self._heard = time.monotonic()
        if self._due is None:
            self._due = self._heard + UPDATE_AFTER
            self._streak = self._streak if self._heard - self._updated < UPDATE_AFTER else 0
        self._may_be_prompt = True
        self._tail += block[-TAIL_BYTES:]
        del self._tail[:-TAIL_BYTES]
        self._new_bytes += len(block)
        self._line_count += block.count(b"\n")
        self._backlog.add(block)
        self._batch.append(block)
        self._batch_size += len(block)
        if self._batch_size >= BATCH_BYTES:
            self._store()

    def poll(self) -> bytes:
        """Returns whatever is due by now."""
        now = time.monotonic()
        if self._may_be_prompt and now - self._heard >= PROMPT_AFTER and self.prunes:
            self._may_be_prompt = False
            if remark := self.waiting_remark():
                self._streak = 0
                return self.update() + self.remark(remark)
        if self._due is not None and now >= self._due:
            return self.update()
        return b"" if self.prunes else self._raw()

    def update(self) -> bytes:
        """Returns what is new since the last update. Also stores the output so far, so that `show` finds it."""
        if self._due is None:
            return b""
        self._due, self._updated = None, time.monotonic()
        self._store()
        try:
            view = self._view(self._capture) if self._capture else None
            if view and self.prunes:
                return self._news(view)
        except Exception as error:
            self._give_up(error)
        return self._raw()

    def finish(self, exit_code: int | None) -> bytes:
        """Logs the call, and returns the rest of what the agent should read."""
        if self._left_to_hook and self._batch_size <= self._left_to_hook:
            return self._raw()
        self._store()
        try:
            if self._capture:
                self.result = self._capture.finish(exit_code, round((time.monotonic() - self._started) * 1000))
                if self.result.changed and not self._updates:
                    return self._own(self.result.text)
                if self._updates:
                    rest = self._own(self._updates.rest(self.result, exit_code)) if self.result.changed else self._raw()
                    self._capture.delivered(self._tokens_sent)
                    return rest
        except Exception as error:
            self._give_up(error)
        return self._raw()

    def waiting_remark(self) -> str:
        prompt = waiting_prompt(self._tail[-PROMPT_BYTES:].decode(errors="replace"))
        return f"[waiting for input: {prompt}]" if prompt else ""

    def remark(self, text: str) -> bytes:
        """Returns our own words on a line of their own, or nothing if `text` is empty."""
        return self._own(text and text + "\n")

    def _view(self, capture: Capture) -> Result:
        """Stores the output. Once lines are being omitted, only the end is ranked, which keeps updates cheap."""
        wanted, self._new_bytes = self._new_bytes + CONTEXT_BYTES, 0
        if wanted >= len(self._tail) or (self.prunes and not (self._updates and self._updates.has_omitted)):
            return capture.update()
        start = self._tail.find(b"\n", -wanted) + 1
        end = bytes(self._tail[start:])
        return _numbered_from(capture.update_end(end), self._line_count - end.count(b"\n"))

    def _news(self, view: Result) -> bytes:
        updates = self._updates = self._updates or Updates()
        if view.draft is None:
            updates.passed_through(self._line_count)
            return self._raw()
        if not view.draft.numbered and not view.draft.omitted:  # only tidied, so it goes out whole
            self._backlog.take(self.id)
            return self._own(updates.whole(view.draft, self._line_count))
        self._streak += 1
        return self._own(updates.next(view, bytes(self._tail), self._line_count, steady=self._streak > FULL_UPDATES))

    def _own(self, text: str) -> bytes:
        return self._sent(to_bytes("\n" * self._on_open_line + text)) if text else b""

    def _raw(self) -> bytes:
        return self._sent(self._backlog.take(self.id))

    def _sent(self, data: bytes) -> bytes:
        if data:
            self._on_open_line = not data.endswith(b"\n")
            if self._updates:
                self._tokens_sent += estimate(data)
        return data

    def _store(self) -> None:
        batch, self._batch, self._batch_size = self._batch, [], 0
        self._left_to_hook = 0
        try:
            if self._capture and batch:
                self._capture.feed(b"".join(batch))
        except Exception as error:
            self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        faults.record("run", error)
        self._capture = self._updates = None
        self.result = Result("", "")


def _numbered_from(view: Result, skipped: int) -> Result:
    """Returns the view of an output's end, with the numbers that its lines have in the whole."""
    rows = [Row(line["number"] + skipped, line["text"]) for line in view.lines]
    gaps = view.draft.omitted if view.draft else []
    omitted = [gap._replace(first=gap.first + skipped, last=gap.last + skipped) for gap in gaps]
    return view._replace(draft=Draft(rows, omitted, numbered=True))
