"""Times the health figures on the demo's calls, copied up to a log's size: python benchmarks/health.py [CALLS]"""

import os
import sys
import tempfile
import time
from contextlib import closing

from profiler.demo import load_demo
from profiler.health.checkup import check_up
from profiler.health.rates import rate_warnings
from profiler.health.retirement import rules_to_retire
from profiler.health.trial import trial
from termprune.log.database import connect, transaction

# Each copy is a session of its own, an hour earlier than the last.
CHANGES = {
    "seq": "NULL",
    "id": "id || '.' || :copy",
    "call_id": "call_id || '.' || :copy",
    "session": "session || '.' || :copy",
    "time": "time - 3600 * :copy",
}


def multiply(db, calls):
    tables = ("calls", "turns", "fetches", "views", "outcomes")
    sizes = {table: db.execute(f"SELECT MAX(rowid) FROM {table}").fetchone()[0] for table in tables}
    with transaction(db):
        for table, size in sizes.items():
            columns = ", ".join(
                CHANGES.get(row["name"], row["name"]) for row in db.execute(f"PRAGMA table_info({table})")
            )
            copies = ({"copy": copy} for copy in range(calls // sizes["calls"], 0, -1))
            db.executemany(f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE rowid <= {size}", copies)
        db.execute("INSERT INTO holdout SELECT session, rowid % 5 = 0 FROM outcomes")


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["TERMPRUNE_HOME"] = home
        load_demo()
        with closing(connect()) as db:
            multiply(db, int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
            print(f"{db.execute('SELECT COUNT(*) FROM calls').fetchone()[0]:,} calls")
            for figure in (check_up, rate_warnings, rules_to_retire, trial):
                started = time.process_time()
                figure(db)
                print(f"{figure.__name__:16} {1000 * (time.process_time() - started):5.0f} ms of CPU")


if __name__ == "__main__":
    main()
