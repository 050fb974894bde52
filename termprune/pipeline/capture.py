"""A live call: stores its output, prunes what may be pruned, and logs the figures."""

import codecs
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from termprune import faults
from termprune.engine.prune import SMALL_CHARS, prune_text
from termprune.engine.result import Result
from termprune.engine.rulebook import Rulebook
from termprune.engine.secret_sources import prints_secret
from termprune.engine.terminal import plain, to_bytes, to_text
from termprune.errors import RuleError
from termprune.log.calls import LONG_ID, SHORT_ID, Call, logged_id, new_id, set_line_count, set_tokens_shown, write_call
from termprune.log.context import write_seen
from termprune.log.database import borrowed, transaction
from termprune.log.fetches import note_logged_fetch
from termprune.log.outputs import write_view
from termprune.log.retention import expire, is_due
from termprune.pipeline.backlog import Backlog
from termprune.pipeline.figures import figures_of, host_tokens, request_for
from termprune.pipeline.memory import context_of, seen_by
from termprune.pipeline.options import Options
from termprune.pipeline.original import Original
from termprune.pipeline.replay import measure, store
from termprune.pipeline.switches import may_prune
from termprune.pipeline.views import view_of
from termprune.rulefiles.load import load_rulebook, masking_rulebook
from termprune.settings import is_paused


class Capture:
    """No method raises. After a fault `prunes` is false, and results hold the raw output."""

    def __init__(self, call: Call, options: Options) -> None:
        self.call, self.options = call._replace(time=call.time or time.time()), options
        self.id = ""
        self.prunes = False
        self.backlog = Backlog()
        self._is_logging = True
        self._is_secret = False
        self._decoder: codecs.IncrementalDecoder | None = None
        self._has_output = False
        self._rulebook = Rulebook()
        self._potential = Rulebook()  # with the built-in rules approved, to log what they would have saved
        with self._log() as db:
            if db:
                self._start(db)
        self._original = Original(self.id, call, self._rulebook)

    def _start(self, db: sqlite3.Connection) -> None:
        call, options = self.call, self.options
        if known := logged_id(db, call):  # a second hook for the same call
            self.id, self._is_logging = known, False
            return
        # A spooled call moves to the main log later, so its id must be free there too.
        self.id = new_id(db, LONG_ID - 1 if options.database else SHORT_ID)
        try:
            self._rulebook = load_rulebook(call.project, options.explicit)
            self._potential = load_rulebook(call.project, explicit=True)
        except RuleError as error:
            faults.record("rules", error)
            self._rulebook = self._potential = masking_rulebook(call.project)
        if prints_secret(call.tool, call.command, self._rulebook):
            self._is_secret, self._is_logging = True, False
        else:
            self.prunes = self._rulebook.prunes and not options.log_only and may_prune(db, call, self._rulebook)

    @property
    def stored_id(self) -> str:
        """The id under which `show` finds the output, or "" if it is not being stored."""
        return self.id if self._is_logging else ""

    @contextmanager
    def _log(self) -> Iterator[sqlite3.Connection | None]:
        """Yields the log, or None once it has failed. Whatever goes wrong in the block is recorded, not raised."""
        entered = False
        try:
            if self._is_logging:
                with borrowed(self.options.database) as db:
                    entered = True
                    yield db
        except Exception as error:
            self.prunes = self._is_logging = False
            faults.record(self.call.source, error)
        if not entered:
            yield None

    def feed(self, data: bytes) -> None:
        if not self._has_output and data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            self._decoder = codecs.getincrementaldecoder("utf-16")("replace")  # PowerShell's `>` writes this
        self._has_output |= bool(data)
        data = to_bytes(self._decoder.decode(data)) if self._decoder else data
        self.backlog.add(data)
        if self._is_logging or (self._is_secret and not self._original.is_overflowing):
            self._original.add(data)
        if self._original.is_overflowing:
            with self._log() as db:
                if db:
                    self._original.spill(db)

    def update(self) -> Result:
        """Returns the output so far. It is stored, so `show` works while the command runs."""
        return self._settle(is_final=False)

    def update_end(self, end: bytes) -> Result:
        """Stores the output so far, after an earlier `update`, but prunes only its `end`, numbered from 1."""
        with self._log() as db:
            if db:
                if not self._original.is_whole:
                    self._original.spill(db, every_line=True)
                chunks, size = self._original.held_chunks(), self._original.size()
                with transaction(db):
                    self._original.write_held(db, chunks)
                    set_line_count(db, self.id, size.newlines + size.line_open)
                if self.prunes:
                    return prune_text(plain(end), request_for(self.call, self.options), self._rulebook, self.id)
        return Result(self.id, "")

    def finish(self, exit_code: int | None, duration_ms: int | None = None) -> Result:
        self.call = self.call._replace(exit_code=exit_code, duration_ms=duration_ms)
        if self._is_secret:
            return self._log_size()
        return self._settle(is_final=True)

    def delivered(self, tokens: int) -> None:
        """Corrects the tokens shown, when the agent was given updates as well as the result."""
        with self._log() as db:
            if db:
                set_tokens_shown(db, self.id, tokens)

    def _log_size(self) -> Result:
        result = Result("", to_text(self.backlog.peek("")))
        with faults.recorded(self.call.source), borrowed(self.options.database) as db:
            measured = measure(self.call, self._original.text(), self._rulebook, self.options.host_text)
            tokens = measured.figures["tokens_raw"]
            result = result._replace(id=store(db, measured) or "", tokens_raw=tokens, tokens=tokens)
        return result

    def _settle(self, is_final: bool) -> Result:
        result = Result(self.id, "")
        with self._log() as db:
            if db:
                self.prunes = self.prunes and not is_paused()  # perhaps since the command began
                result = self._prune_and_log(db, is_final)
        return result if result.changed else result._replace(text=to_text(self.backlog.peek(self.stored_id)))

    def _prune_and_log(self, db: sqlite3.Connection, is_final: bool) -> Result:
        original, call, options = self._original, self.call, self.options
        if not original.is_whole:
            original.spill(db, every_line=True)
        size = original.size()
        request = request_for(call, options)
        if is_final and options.repeats and original.is_whole and size.length >= SMALL_CHARS and call.session:
            request = request._replace(earlier=context_of(db, call, self.id, options, self._rulebook))
        if self.prunes:
            result, spent = view_of(original, request, self._rulebook, options)
        else:
            result, spent = original.pruned(request, self._potential), 0
        delivered = self.prunes and result.changed and result.tokens <= max(host_tokens(result, size, options), 1)
        if self.prunes and not result.changed and self._potential is not self._rulebook and is_final:
            result = original.pruned(request, self._potential)
        figures = figures_of(call, size, result, delivered, options, self._rulebook) | {"tokens_spent": spent}
        chunks, seen = original.held_chunks(), None
        if is_final and original.is_whole and (delivered or figures["tokens_host"] >= result.tokens_raw):
            view = result if delivered else result._replace(draft=None)
            seen = seen_by(call, original.text(), view, options, self._rulebook, original.has_secrets)
        with transaction(db):
            original.write_held(db, chunks)
            write_call(db, self.id, call, figures)
            if seen:
                write_seen(db, self.id, seen)
            if delivered:
                write_view(db, result._replace(run=()), self._rulebook, original.has_secrets)
            if is_final and call.tool == "shell":
                note_logged_fetch(db, call.command, result.tokens_raw, call.time)
        if is_final and (not original.is_whole or is_due(db)):
            expire(db, spare=self.id)
        return result if delivered else result._replace(draft=None, tokens=result.tokens_raw, rules={})
