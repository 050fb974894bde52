"""Masks, prunes and compresses imported calls. This is most of the work, so a large import uses several processes."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property, partial
from queue import SimpleQueue

from profiler.history.events import ToolCall
from profiler.history.next_step import next_words
from profiler.worker_process import Worker
from termprune.pipeline.replay import Measured, measure
from termprune.rulefiles.load import load_rulebook

MAX_WORKERS = 3  # one process reads and writes for them, and cannot feed more
WORKERS_AFTER = 2**21  # characters of output; less is done before they have started


class Measurer(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self.workers = min(os.cpu_count() or 1, MAX_WORKERS)
        self._characters = 0
        self._idle: SimpleQueue[Worker] = SimpleQueue()

    def submit(self, calls: list[ToolCall]) -> Future[list[Measured]]:
        self._characters += sum(len(call.output) for call in calls)
        if self.workers > 1 and self._characters > WORKERS_AFTER:
            return self._threads.submit(self._in_worker, calls)
        done: Future[list[Measured]] = Future()
        done.set_result(_measure_all(calls))
        return done

    @cached_property
    def _threads(self) -> ThreadPoolExecutor:
        for _ in range(self.workers):
            self._idle.put(self.enter_context(Worker("The import")))
        return self.enter_context(ThreadPoolExecutor(self.workers))

    def _in_worker(self, calls: list[ToolCall]) -> list[Measured]:
        worker = self._idle.get()
        try:
            return worker.run(partial(_measure_all, calls))
        finally:
            self._idle.put(worker)


def _measure_all(calls: list[ToolCall], *_: object) -> list[Measured]:
    rulebooks = {project: load_rulebook(project, explicit=True) for project in {call.place.project for call in calls}}
    results = []
    for call in calls:
        measured = measure(call.as_logged(), call.output, rulebooks[call.place.project], call.shown, call.terminal)
        results.append(measured._replace(call=call.as_logged(next_words(call.next_names, measured.text)), text=""))
    return results
