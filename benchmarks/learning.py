"""Measures what learned rules save on sessions that they were not learned from.

    python -m benchmarks.learning SESSIONS

SESSIONS holds project/*.jsonl.gz in the plain format. Every other session of each project, in file-name order, is
imported, and every suggestion approved. The rest are pruned with and without those approvals. Recall is the share of
the paths and identifiers, first met in an output and used in the agent's next step, that the pruned output still has.
"""

import argparse
import gzip
import json
import os
import re
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.score import count_tokens
from profiler import suggestions
from profiler.history import import_histories
from termprune.engine.terminal import plain, split_lines
from termprune.log.calls import Call
from termprune.log.database import connect
from termprune.pipeline.service import handle
from termprune.rulefiles.decisions import approve_builtin
from termprune.rulefiles.load import user_folder


def visible(text):
    return "\n".join(split_lines(plain(text))) + "\n" * text.endswith("\n")


def names(text):
    return {name for name in re.findall(r"[A-Za-z_][\w./-]{4,}\w", text) if re.search(r"[_./]|[a-z][A-Z]", name)}


def score(sessions):
    """The share of tokens saved, and the recall, under the rules in force."""
    before = after = needed = kept = 0
    for path in sessions:
        known = set()
        for row in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
            if row["tool"] != "shell" or not row["command"]:
                continue
            call = Call("hook", session=str(path), command=row["command"], exit_code=row["exit_code"])
            raw, pruned = visible(row["output"]), visible(handle(call, row["output"]).text)
            known |= names(row["command"])
            wanted = (names(raw) & names(row["next"] or "")) - known
            known |= names(raw)
            before, after = before + count_tokens(raw), after + count_tokens(pruned)
            needed, kept = needed + len(wanted), kept + sum(name in pruned for name in wanted)
    return 1 - after / before, kept / needed


def learn(sessions):
    import_histories(sessions)
    with closing(connect()) as db:
        total = db.execute("SELECT sum(tokens_host) FROM calls WHERE terminal").fetchone()[0]
        for suggestion in suggestions.suggest(db):
            suggestions.approve(suggestion)
            print(f"{suggestion.saved_tokens / total:6.2%} {suggestion.risk:6} {suggestion.title[:110]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sessions", type=Path)
    projects = [sorted(path.glob("*.jsonl.gz")) for path in sorted(parser.parse_args().sessions.iterdir())]
    training, held_out = ([file for files in projects for file in files[first::2]] for first in (0, 1))
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TERMPRUNE_HOME"] = os.path.join(scratch, "training")
        approve_builtin()
        shutil.copytree(user_folder(), os.path.join(scratch, "built-in", "rules"))
        learn(training)
        shutil.copytree(user_folder(), os.path.join(scratch, "learned", "rules"))
        for rules in ("built-in", "learned"):
            os.environ["TERMPRUNE_HOME"] = os.path.join(scratch, rules)
            saved, recall = score(held_out)
            print(f"{rules:8} {len(held_out)} sessions: saved {saved:.2%}, recall {recall:.2%}")


if __name__ == "__main__":
    main()
