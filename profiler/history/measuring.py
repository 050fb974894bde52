"""Masks, prunes and compresses imported calls: most of an import's work, which a large one spreads over processes.

These are plain subprocesses. `multiprocessing` would import the caller's main module again, and cannot start while
Textual holds standard error.
"""

import os
import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from queue import SimpleQueue

from profiler.history.events import ToolCall
from profiler.history.next_step import next_words
from termprune.engine.rulebook import Rulebook
from termprune.errors import TermpruneError
from termprune.log.calls import Call
from termprune.pipeline.replay import Measured, measure

MAX_WORKERS = 3  # one process reads and writes for them, and cannot feed more
WORKERS_AFTER = 2**21  # characters of output; less is done before they have started


class Measurer(ExitStack):
    def __init__(self, rulebook: Rulebook) -> None:
        super().__init__()
        self.rulebook = rulebook
        self.workers = min(os.cpu_count() or 1, MAX_WORKERS)
        self._characters = 0
        self._threads: ThreadPoolExecutor | None = None
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()

    def submit(self, calls: list[ToolCall]) -> Future[list[Measured]]:
        self._characters += sum(len(call.output) for call in calls)
        if self.workers > 1 and self._characters > WORKERS_AFTER:
            self._threads = self._threads or self._start()
            return self._threads.submit(self._in_worker, calls)
        done: Future[list[Measured]] = Future()
        done.set_result([_measured(call, self.rulebook) for call in calls])
        return done

    def _start(self) -> ThreadPoolExecutor:
        command = [sys.executable, "-P", "-c", f"import {__name__}; {__name__}.serve()"]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}  # without a project's own `profiler/`
        for _ in range(self.workers):
            # In a session of its own, a worker is spared the Ctrl-C, and ends when its input does.
            worker = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, start_new_session=True
            )
            self._idle.put(self.enter_context(worker))
            assert worker.stdin
            pickle.dump(self.rulebook, worker.stdin)
        return self.enter_context(ThreadPoolExecutor(self.workers))

    def _in_worker(self, calls: list[ToolCall]) -> list[Measured]:
        worker = self._idle.get()
        assert worker.stdin and worker.stdout
        try:
            worker.stdin.write(pickle.dumps(calls))
            worker.stdin.flush()
            measured: list[Measured] = pickle.load(worker.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise TermpruneError("a process of the import ended early; run it again to go on") from error
        finally:
            self._idle.put(worker)
        return measured


def serve() -> None:
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # the import is over, or was killed
        rulebook = pickle.load(sys.stdin.buffer)
        while True:
            pickle.dump([_measured(call, rulebook) for call in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)
            sys.stdout.flush()


def _measured(call: ToolCall, rulebook: Rulebook) -> Measured:
    logged = Call("import", *call.place, call.tool, call.command, call.exit_code, _duration(call), call.time)
    measured = measure(logged, call.output, rulebook, call.shown, call.terminal)
    words = next_words(call.next_names, measured.text)
    return measured._replace(call=logged._replace(host_id=call.host_id, next_words=words), text="")


def _duration(call: ToolCall) -> int | None:
    """Where the host keeps none, the time from request to result, which includes any wait for approval."""
    if call.duration_ms is None and call.time > call.started:
        return round((call.time - call.started) * 1000)
    return call.duration_ms
