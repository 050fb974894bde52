"""Writes histories' events to the log. The slow work happens between transactions, so live agents do not wait."""

import sqlite3
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass, field

from profiler.history.events import BadCount, Compaction, Event, Load, Said, SharedCall, ToolCall, Unknown
from profiler.history.matching import logged_row, was_forgotten
from profiler.history.measuring import WORKERS, Measurer
from profiler.history.next_step import next_words
from profiler.history.summary import ImportSummary
from termprune.log.bills import write_loaded
from termprune.log.calls import Call
from termprune.log.database import transaction
from termprune.log.fetches import record_fetch
from termprune.log.forgotten import has_forgotten, is_forgotten, is_random
from termprune.log.imports import ReadHistory, add_compaction, complete_call, mark_read
from termprune.log.outputs import read_output
from termprune.log.sharing import SHARED_SOURCE
from termprune.log.turns import Turn, write_turn
from termprune.pipeline.replay import Measured, store

BATCH_CALLS, BATCH_ROWS = 200, 1000  # the rows are those that need no measuring
BATCH_CHARACTERS = 2**20


@dataclass
class _Batch:
    """What is written in one transaction."""

    calls: list[ToolCall] = field(default_factory=list)
    turns: dict[tuple[str, str], Turn] = field(default_factory=dict)
    shared_calls: list[SharedCall] = field(default_factory=list)
    loads: list[Load] = field(default_factory=list)
    histories: list[ReadHistory] = field(default_factory=list)  # those that it completes
    characters: int = 0

    def is_full(self) -> bool:
        rows = len(self.turns) + len(self.shared_calls)
        return len(self.calls) >= BATCH_CALLS or rows >= BATCH_ROWS or self.characters >= BATCH_CHARACTERS


class Writer(ExitStack):
    """What is not yet flushed when an import is interrupted is read again by the next."""

    def __init__(self, db: sqlite3.Connection, with_forgotten: bool = False) -> None:
        super().__init__()
        self._db, self._measurer, self.summary = db, self.enter_context(Measurer()), ImportSummary()
        self._batch = _Batch()
        self._waiting: deque[tuple[_Batch, Future[list[Measured]]]] = deque()
        self._unstored: set[str] = set()  # host ids
        self._skips_forgotten = not with_forgotten and has_forgotten(db)

    def write(self, events: Iterable[Event], modified: float = 0) -> None:
        """Takes one history. Events without a time get the file's, `modified`."""
        seen: set[tuple[str, str]] = set()
        for order, event in enumerate(events):
            if isinstance(event, Said):
                continue
            time = getattr(event, "time", 0) or modified + order / 10_000  # without times, the order remains
            if isinstance(event, Unknown):
                self.summary.unknown[event.kind or "without a type"] += 1
            elif isinstance(event, BadCount):
                self.summary.bad_counts.add(event.field)
            elif isinstance(event, ToolCall):
                if (event.place.session, event.host_id) not in seen:
                    seen.add((event.place.session, event.host_id))
                    event.time, event.started = time, event.started or time
                    self._add_call(event)
            elif not (self._skips_forgotten and self._is_forgotten(event, time)):
                self._add(event, time)
            if self._batch.is_full():
                self.flush(leave=WORKERS + 1 if self._batch.characters < 4 * BATCH_CHARACTERS else 0)

    def mark_read(self, history: ReadHistory) -> None:
        self._batch.histories.append(history)

    def flush(self, leave: int = 0) -> None:
        """Stores all but the last `leave` batches, which keep the workers busy meanwhile."""
        self._waiting.append((self._batch, self._measurer.submit(self._batch.calls)))
        self._batch = _Batch()
        while self._waiting and (len(self._waiting) > leave or self._waiting[0][1].done()):
            batch, measured = self._waiting.popleft()
            self._store(batch, measured.result())

    def _is_forgotten(self, event: Turn | Compaction | Load | SharedCall, time: float) -> bool:
        return is_forgotten(self._db, event.place.session, getattr(event, "host_id", ""), time, time)

    def _add(self, event: Turn | Compaction | Load | SharedCall, time: float) -> None:
        if isinstance(event, Compaction):
            self.summary.compactions += add_compaction(self._db, *event.place[:3], time)
        elif isinstance(event, Load):
            self._batch.loads.append(event)
        elif isinstance(event, SharedCall):
            self._batch.shared_calls.append(event)
        elif any(event.usage):  # else a placeholder, or a message that the host made up
            turns, name = self._batch.turns, (event.place.session, event.host_id)
            turns[name] = event._replace(time=turns[name].time if name in turns else time)

    def _add_call(self, call: ToolCall) -> None:
        if call.host_id in self._unstored and is_random(call.host_id):
            self.flush()  # a fork of a session that was read a moment ago
        if row := logged_row(self._db, call):
            self.summary.known += 1
            self._complete(row, call)
        elif not (self._skips_forgotten and was_forgotten(self._db, call)):
            self._batch.calls.append(call)
            self._batch.characters += len(call.output)
            self._unstored.add(call.host_id)

    def _complete(self, row: sqlite3.Row, call: ToolCall) -> None:
        """Adds what a hook could not know, or what had not been written at the last import."""
        words = row["next_words"]
        if call.terminal and call.next_names and not words:
            words = next_words(call.next_names, read_output(self._db, row["id"]) or "")
        # OpenCode's hook cannot tell that a session is a sub-agent's.
        is_subagents = call.place.subagent == row["session"] != row["subagent"]
        if not row["host_id"] or words != row["next_words"] or is_subagents:
            complete_call(self._db, row["id"], call.as_logged(words))

    def _store(self, batch: _Batch, calls: list[Measured]) -> None:
        with transaction(self._db):
            self.summary.calls += sum(store(self._db, measured) is not None for measured in calls)
            for turn in batch.turns.values():
                self.summary.turns += write_turn(self._db, turn, in_any_session=is_random(turn.host_id))
            for shared in batch.shared_calls:
                self._store_shared(shared)
            for load in batch.loads:
                write_loaded(self._db, load.place.session, load.loaded)
            mark_read(self._db, batch.histories)
        self._unstored.difference_update(call.host_id for call in batch.calls)

    def _store_shared(self, shared: SharedCall) -> None:
        call = Call(SHARED_SOURCE, *shared.place)._replace(time=shared.time, host_id=shared.host_id)
        call_id = store(self._db, Measured(call, shared.figures, [], ""))
        if call_id and shared.tokens_fetched:
            record_fetch(self._db, call_id, None, None, "", shared.tokens_fetched, shared.time)
        self.summary.calls += call_id is not None
        self.summary.known += call_id is None
