"""Times `suggest` and the line types on logs of 10,000 and 100,000 calls: python benchmarks/suggestions.py [HISTORIES]

The log is the demo, or the histories named, repeated.
"""

import os
import sys
import tempfile
import time
from contextlib import closing

from profiler import suggestions
from profiler.clustering import line_types
from profiler.demo import load_demo
from profiler.history import import_histories
from termprune.log.database import connect, transaction
from termprune.log.scope import Scope
from termprune.rulefiles.decisions import approve_builtin


def repeat(db, calls):
    last = db.execute("SELECT max(seq) FROM calls").fetchone()[0]
    copied = ", ".join(
        row["name"] for row in db.execute("PRAGMA table_info(calls)") if row["name"] not in ("seq", "id", "session")
    )
    statements = [
        f"INSERT INTO calls (id, session, {copied}) SELECT id || ?1, session || ?1, {copied} FROM calls",
        "INSERT INTO outputs SELECT id || ?1, first_line, stored, data FROM outputs JOIN calls ON id = call_id",
    ]
    with transaction(db):
        for statement in statements:
            db.executemany(f"{statement} WHERE seq <= ?2", [(f".{copy}", last) for copy in range(1, calls // last)])
    print(f"{db.execute('SELECT count(*) FROM calls').fetchone()[0]:,} calls")


def timed(name, work, db):
    start = time.process_time()
    found = work(db)
    print(f"  {name}: {len(found):,} found in {time.process_time() - start:.1f} s of CPU")


def main():
    for calls in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as home:
            os.environ["TERMPRUNE_HOME"] = home
            if sys.argv[1:]:
                import_histories(sys.argv[1:])
            else:
                load_demo()
            with closing(connect()) as db:
                repeat(db, calls)
                timed("line types", lambda db: line_types(db, Scope()), db)
                timed("suggest", suggestions.suggest, db)
                approve_builtin()
                timed("suggest, with the built-in rules in force", suggestions.suggest, db)


if __name__ == "__main__":
    main()
