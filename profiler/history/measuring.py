"""Masks, prunes and compresses imported calls. This is most of the work, so a large import uses several processes."""

import os
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

from profiler.history.events import ToolCall
from profiler.history.next_step import next_words
from profiler.worker_process import Worker
from termprune.engine.tools import LEFT_ALONE, ON_FILES, tool_kind
from termprune.pipeline.replay import Measured, Replay, measure
from termprune.pipeline.service import MAX_TOOL_CHARS
from termprune.rulefiles.load import load_rulebook

WORKERS = min(os.cpu_count() or 1, 3)  # one process reads and writes for them, and cannot feed more
WORKERS_AFTER = 2**21  # characters of output; less is done before they have started


class Measurer(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._characters = 0
        self._own = threading.local()  # each thread waits for one worker
        self._workers = self.enter_context(ExitStack())
        self._threads = self.enter_context(ThreadPoolExecutor(WORKERS))

    def submit(self, calls: list[ToolCall]) -> Future[list[Measured]]:
        self._characters += sum(len(call.output) for call in calls)
        return self._threads.submit(self._in_worker if self._characters > WORKERS_AFTER else _measure_all, calls)

    def _in_worker(self, calls: list[ToolCall]) -> list[Measured]:
        worker: Worker = getattr(self._own, "worker", None) or self._workers.enter_context(Worker("The import"))
        self._own.worker = worker
        return worker.run(partial(_measure_all, calls))


def _measure_all(calls: list[ToolCall], *_: object) -> list[Measured]:
    rulebooks = {project: load_rulebook(project, explicit=True) for project in {call.place.project for call in calls}}
    results = []
    for call in calls:
        rulebook = rulebooks[call.place.project]
        measured = measure(call.as_logged(), call.output, rulebook, call.shown, call.terminal)
        # Reads and edits gain only from what the agent has seen, which `weigh` tells from their checksums.
        if not call.terminal and tool_kind(call.tool, rulebook.programs) not in (*LEFT_ALONE, *ON_FILES):
            pruned = Replay(measured.call, call.output[:MAX_TOOL_CHARS]).pruned(rulebook)
            measured.figures["tokens_pruned"] = min(pruned.tokens, measured.figures["tokens_host"])
        results.append(measured._replace(call=call.as_logged(next_words(call.next_names, measured.text)), text=""))
    return results
