import asyncio
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import termprune
from profiler.tui.app import ProfilerApp
from termprune import faults
from termprune.log import database
from termprune.rulefiles.load import load_rulebook
from tests.stored import CAUSE, failing_run, query, save
from tests.tui.driving import Driver

AGENTS, CALLS, IMPORTED = 16, 6, 150
# Agents wait long for the lock here, so that a loaded machine cannot fail the test.
AGENT = """
import sys, termprune, termprune.log.database as database
database.BUSY_SECONDS = 120
name, calls, output = sys.argv[1], int(sys.argv[2]), sys.stdin.read()
for call in range(calls):
    result = termprune.prune(f"{name} {call}\\n{output}", "pytest", 1, session=f"{name}-{call}")
    print(result.id, result.changed, flush=True)
"""


def release(agent, output):
    agent.stdin.write(output.encode())
    agent.stdin.close()


async def test_16_agents_log_to_a_new_log_while_the_profiler_reads_and_an_import_runs(start, tmp_path):
    rows = [{"command": f"make {n}", "output": failing_run(), "exit_code": 1} for n in range(IMPORTED)]
    history = save(tmp_path / "history.jsonl", "\n".join(map(json.dumps, rows)) + "\n")
    load_rulebook()  # fills the cache, which each agent would otherwise do
    agents = [start("-c", AGENT, number, CALLS) for number in range(AGENTS)]
    importer = start("-m", "termprune", "import", history)
    for agent in agents:
        release(agent, failing_run())
    async with ProfilerApp().run_test(size=(120, 40)) as pilot:
        while any(process.poll() is None for process in [importer, *agents]):
            await asyncio.sleep(0.2)
        await Driver(pilot).see(f"{AGENTS * CALLS + IMPORTED} calls")
    assert importer.returncode == 0, importer.stderr.read()
    for number, agent in enumerate(agents):
        answers = [line.split() for line in agent.stdout.read().decode().splitlines()]
        assert [changed for _, changed in answers] == ["True"] * CALLS, agent.stderr.read()
        for call, (call_id, _) in enumerate(answers):
            assert termprune.show(call_id, 1, 1).text == f"1| {number} {call}\n"
    assert query("SELECT count(*) FROM calls") == [(AGENTS * CALLS + IMPORTED,)]
    assert query("PRAGMA integrity_check") == [("ok",)] and faults.recent(1) == []


def test_threads_share_the_log():
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda n: termprune.prune(failing_run(f"error: {n}"), "pytest", 1), range(32)))
    assert [termprune.show(each.id, 101, 101).lines[0]["text"] for each in results] == [
        f"error: {n}" for n in range(32)
    ]


def test_kill_9_in_the_middle_of_a_write_loses_only_that_write(start):
    logged = termprune.prune(failing_run(), "pytest", 1).id
    script = """
import sys, termprune, termprune.pipeline.capture as capture
def stall(db, *_):
    db.execute("UPDATE outputs SET data = zeroblob(9000000)")  # enough to reach the disk uncommitted
    print(flush=True)
    input()
capture.write_call = stall
termprune.prune("output", "job", 0)
"""
    writer = start("-c", script)
    assert writer.stdout.readline() == b"\n"
    writer.kill()
    writer.wait()
    assert CAUSE in termprune.show(logged, 101, 101).text and termprune.prune(failing_run(), "pytest", 1).changed
    assert query("SELECT count(*) FROM calls") == [(2,)] and query("PRAGMA integrity_check") == [("ok",)]


def test_every_id_that_a_killed_agent_was_given_can_be_shown(start):
    for calls_before in (1, 4, 9):
        agent = start("-c", AGENT, "agent", 10**6)
        release(agent, failing_run())
        answers = [agent.stdout.readline() for _ in range(calls_before)]
        agent.kill()
        for answer in answers + agent.stdout.read().split(b"\n")[:-1]:
            assert CAUSE in termprune.show(answer.split()[0].decode(), 102, 102).text
    assert query("PRAGMA integrity_check") == [("ok",)]


def test_a_log_that_stays_locked_gives_the_raw_output_and_can_still_be_read(monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    logged = termprune.prune(failing_run(), "pytest", 1).id
    with closing(sqlite3.connect(database.log_path())) as other:
        other.execute("BEGIN IMMEDIATE")
        assert termprune.prune(failing_run(), "pytest", 1).text == failing_run()
        assert CAUSE in termprune.show(logged, 101, 101).text
    assert "locked" in faults.recent(1)[0]["message"] and termprune.prune(failing_run(), "pytest", 1).changed
