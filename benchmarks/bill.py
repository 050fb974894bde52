"""Shows how much of the bill stays unexplained: python benchmarks/bill.py FOLDER...

A folder holds histories, or conversations with one row for each request, as the replay benchmark reads them.
Those are rewritten as Claude Code's histories first. Each folder below the given ones is reported apart.
"""

import gzip
import json
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from profiler.bill.levers import levers
from profiler.history import import_histories
from termprune.log.bills import bill_by, whole_bill
from termprune.log.database import connect
from termprune.log.scope import EVERYTHING, Scope


def as_history(rows, session):
    for number, row in enumerate(rows):
        name, time = f"{session}-{number}", row["time"] + number / 1000
        base = {"sessionId": session, "timestamp": time}
        fresh = "cache_creation_input_tokens" if "claude" in row["model"] else "input_tokens"
        usage = {fresh: row["context"] - row["cached"], "cache_read_input_tokens": row["cached"]}
        blocks, results = [{"type": "text", "text": row["said"]}], []
        for index, call in enumerate(row["calls"]):
            given = call["arguments"] if isinstance(call["arguments"], dict) else {"input": call["arguments"]}
            blocks.append({"type": "tool_use", "id": f"{name}-{index}", "name": call["tool"], "input": given})
            results.append({"type": "tool_result", "tool_use_id": f"{name}-{index}", "content": call["output"]})
        message = {"id": name, "model": row["model"], "content": blocks}
        yield base | {"type": "user", "message": {"content": row["user"]}}
        yield base | {"type": "assistant", "message": message | {"usage": usage | {"output_tokens": row["written"]}}}
        yield base | {"type": "user", "timestamp": time + 0.0005, "message": {"content": results}}


def prepared(path, scratch):
    if not path.name.endswith(".jsonl.gz"):
        return path
    rows = [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]
    if "context" not in rows[0]:
        return path
    history = scratch / path.stem
    history.write_text("".join(json.dumps(record) + "\n" for record in as_history(rows, history.stem)))
    return history


def unexplained_share(bill):
    return bill.parts[-1].cost / bill.cost


def report(folder):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TERMPRUNE_HOME"] = f"{scratch}/home"
        import_histories([prepared(path, Path(scratch)) for path in sorted(folder.iterdir())])
        with closing(connect()) as db:
            bill = whole_bill(db, EVERYTHING)
            if not bill.cost:
                return
            sessions = [group.key for group in bill_by(db, EVERYTHING, "session") if group.cost]
            shares = [unexplained_share(whole_bill(db, Scope(session=session))) for session in sessions]
            print(f"{folder.name}: ${bill.cost:,.2f} in {len(sessions)} sessions;", end=" ")
            print(f"unexplained {unexplained_share(bill):.1%}, at worst {max(shares):.1%} of one session")
            print("  " + ", ".join(f"{part.name} {part.cost / bill.cost:.1%}" for part in bill.parts))
            for lever in levers(db, EVERYTHING):
                print(f"  {lever.saved_usd / bill.cost:6.1%} {lever.title}")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        for folder in sorted(path for path in Path(name).iterdir() if path.is_dir()):
            report(folder)
