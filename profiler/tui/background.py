"""Runs everything that touches the disk on other threads or in other processes, so that keys are always answered."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from profiler.worker_process import Answer, Work, Worker
from termprune.log.database import connect

JOB_THREAD = "profiler job"


class Cancelled(BaseException):
    """Unwinds a job that nobody waits for any more. Not an Exception, so that no handler on the way takes it."""


@dataclass(eq=False)
class Job:
    label: str  # for the top bar, which does not show a job that has none
    done: int = 0
    total: int = 0
    cancelled: bool = False

    def report(self, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.done, self.total = done, total


class Background:
    def __init__(self) -> None:
        self.jobs: list[Job] = []
        self._queries = ThreadPoolExecutor(1)
        self._answers: dict[Hashable, Future[Any]] = {}
        self._db: sqlite3.Connection | None = None

    async def ask(self, query: Callable[..., Answer], *args: object) -> Answer:
        """Runs a quick query. These take turns on one connection."""
        return await asyncio.wrap_future(self._queries.submit(lambda: query(self._connection(), *args)))

    def prepare(self, query: Callable[..., Answer], *args: Hashable) -> Future[Answer]:
        """Starts a query whose answer is kept until `forget`."""
        if (query, args) not in self._answers:
            self._answers[query, args] = self._queries.submit(lambda: query(self._connection(), *args))
        return self._answers[query, args]

    async def recall(self, query: Callable[..., Answer], *args: Hashable) -> Answer:
        """Like `ask`, but keeps the answer: sums over the whole log are too slow to work out on every visit."""
        return await asyncio.shield(asyncio.wrap_future(self.prepare(query, *args)))

    def forget(self) -> None:
        self._answers.clear()

    async def run(self, label: str, work: Work[Answer]) -> Answer:
        """Runs long work on its own thread and connection. Once cancelled, it stops at its next progress report."""
        job = Job(label)
        answer: Future[Answer] = Future()

        def perform() -> None:
            if not answer.set_running_or_notify_cancel():
                return
            try:
                with closing(connect()) as db:
                    answer.set_result(work(db, job.report))
            except BaseException as error:
                answer.set_exception(error)

        self.jobs.append(job)
        # A daemon, so that quitting never waits for it.
        threading.Thread(target=perform, name=JOB_THREAD, daemon=True).start()
        try:
            return await asyncio.wrap_future(answer)
        finally:
            job.cancelled = True
            self.jobs.remove(job)

    async def run_in_process(self, label: str, work: Work[Answer]) -> Answer:
        """Like `run`, in another process, which cancelling kills. The work and its answer must pickle."""
        with Worker(label) as worker:
            return await self.run(label, lambda _, progress: worker.run(work, progress))

    async def compute(self, label: str, query: Callable[..., Answer], *args: object) -> Answer:
        """Runs a slow query that reports no progress in another process."""
        return await self.run_in_process(label, partial(_without_progress, query, args))

    def close(self) -> None:
        self._queries.shutdown(cancel_futures=True)
        if self._db:
            self._db.close()

    def _connection(self) -> sqlite3.Connection:
        if self._db is None:
            self._db = connect()
        return self._db


def _without_progress(query: Callable[..., Answer], args: tuple[object, ...], db: object, progress: object) -> Answer:
    return query(db, *args)


def wait_for_jobs() -> None:
    """A cancelled job runs on until its next progress report. Call this before moving it to another home."""
    for thread in threading.enumerate():
        if thread.name == JOB_THREAD:
            thread.join()
