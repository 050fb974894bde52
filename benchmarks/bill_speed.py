"""Times the bill, live updates and export on generated histories: python benchmarks/bill_speed.py [CALLS]"""

import json
import os
import sys
import tempfile
import time
import uuid
from contextlib import closing, contextmanager
from pathlib import Path

from profiler.bill.levers import levers
from profiler.bill.weighing import weigh
from profiler.history import import_histories
from profiler.history.live import bring_up_to_date
from profiler.history.sharing import exported_lines
from termprune.log.bills import bill_by, whole_bill
from termprune.log.database import connect
from termprune.log.scope import EVERYTHING

CALLS_A_SESSION, CALLS_IN_LONG_SESSION = 100, 2000
SKILLS = "\n".join(f"- skill-{number}: Does one of forty things." for number in range(40))


def session_lines(session, start, steps):
    base = {"sessionId": session, "cwd": "/src/app"}
    yield base | {"type": "attachment", "attachment": {"type": "skill_listing", "content": SKILLS}}
    for step in steps:
        name, when = f"{session[-12:]}{step}", start + 20 * step
        usage = {
            "cache_read_input_tokens": 20_000 + 400 * step,
            "cache_creation_input_tokens": 400,
            "output_tokens": 60,
        }
        use = {"type": "tool_use", "id": name, "name": "Read", "input": {"file_path": f"{step}.py"}}
        message = {"id": name, "model": "claude-opus-4-6", "usage": usage, "content": [use]}
        result = {"type": "tool_result", "tool_use_id": name, "content": f"value_{step} = compute(7)\n" * 40}
        yield base | {"type": "assistant", "timestamp": when, "message": message}
        yield base | {"type": "user", "timestamp": when + 1, "message": {"content": [result]}}


def append(folder, session, start, steps):
    with (folder / f"{session}.jsonl").open("a") as file:
        file.writelines(json.dumps(record) + "\n" for record in session_lines(session, start, steps))


@contextmanager
def timed(label):
    started = time.process_time()
    yield
    print(f"{label}: {time.process_time() - started:.3f} s of CPU", flush=True)


def main(scratch, calls):
    os.environ.update(HOME=scratch, TERMPRUNE_HOME=f"{scratch}/own", CLAUDE_CONFIG_DIR=f"{scratch}/claude")
    folder, live = Path(scratch, "claude/projects/app"), str(uuid.uuid4())
    folder.mkdir(parents=True)
    for number in range(calls // CALLS_A_SESSION):
        append(folder, str(uuid.uuid4()), 1_780_000_000 + 9000 * number, range(CALLS_A_SESSION))
    append(folder, live, 1_790_000_000, range(CALLS_IN_LONG_SESSION))
    with timed(f"import of {calls:,} calls, without its workers"):
        import_histories()
    with closing(connect()) as db:
        with timed("the bill, by model and by day"):
            whole_bill(db, EVERYTHING), bill_by(db, EVERYTHING, "model"), bill_by(db, EVERYTHING, "day")
        with timed("levers"):
            levers(db, EVERYTHING)
        with timed("update with nothing new"):
            bring_up_to_date(db)
        append(folder, live, 1_790_000_000, [CALLS_IN_LONG_SESSION])
        with timed(f"update after one more call in a session of {CALLS_IN_LONG_SESSION:,}"):
            bring_up_to_date(db)
        Path(scratch, "own/config.yaml").write_text("prices: {other: {input: 1, output: 1}}")
        with timed("weighing everything after a change of prices"):
            weigh(db)
        with timed("export"), open(f"{scratch}/export.jsonl", "w") as file:
            file.writelines(exported_lines(db))
    os.environ["TERMPRUNE_HOME"] = f"{scratch}/team"
    with timed("import of the export"):
        import_histories([f"{scratch}/export.jsonl"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        main(home, int(sys.argv[1]) if sys.argv[1:] else 100_000)
