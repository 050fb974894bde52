"""Heavy jobs in a process of their own."""

import asyncio
import os
import time

import pytest
from textual.widget import Widget

from profiler.clustering import line_types
from profiler.health.checkup import check_up
from profiler.tui.background import Background
from profiler.tui.screens.base import Page, start
from profiler.tui.widgets.table import Table
from termprune.errors import TermpruneError
from termprune.log.scope import Scope
from tests.tui import odd_jobs
from tests.tui.driving import PATIENCE, driving


async def test_an_answer_comes_back_whole(fixed_log):
    kinds = await Background().compute("Clustering", line_types, Scope(command="sync.sh"))

    assert kinds[0].count == 240
    assert kinds[0].samples[0].text.startswith("copying assets/")


async def test_what_a_job_prints_does_not_spoil_its_answer():
    assert await Background().run_in_process("Chatting", odd_jobs.chatter) == "the answer"


@pytest.mark.parametrize(("job", "message"), [(odd_jobs.fail, "no such thing"), (odd_jobs.die, "Working stopped")])
async def test_a_failure_is_a_message(job, message):
    background = Background()
    with pytest.raises(TermpruneError, match=message):
        await background.run_in_process("Working", job)
    assert not background.jobs


async def test_progress_is_reported_and_cancelling_ends_the_process():
    background = Background()
    task = asyncio.create_task(background.run_in_process("Working", odd_jobs.report_process_for_ever))
    deadline = time.monotonic() + PATIENCE
    while not (background.jobs and background.jobs[0].done) and time.monotonic() < deadline:
        await asyncio.sleep(0.01)
    process = background.jobs[0].done

    task.cancel()
    await asyncio.wait([task])

    with pytest.raises(ProcessLookupError):
        os.kill(process, 0)


async def test_an_answer_that_comes_while_its_screen_closes_is_dropped(fixed_log):
    table_gone, answered = asyncio.Event(), asyncio.Event()

    class SlowToClose(Widget):
        async def on_unmount(self):
            await asyncio.wait([table_task])
            table_gone.set()
            await answered.wait()

    async def fill():
        await table_gone.wait()
        answered.set()
        table.wait("Too late.")

    async with driving() as person:
        screen, table = Page(person.app.state), Table("Rows", id="rows")
        await person.app.push_screen(screen)
        await screen.mount(table, SlowToClose())
        table_task = table.task
        start(screen, fill)
        await person.app.pop_screen()

        assert answered.is_set() and person.app.return_code is None


async def test_a_profiler_folder_in_the_working_folder_is_not_ours(fixed_log, tmp_path, monkeypatch):
    (tmp_path / "profiler").mkdir()
    (tmp_path / "profiler/__init__.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)

    assert (await Background().compute("Checking", check_up)).saving.fetched == 70
