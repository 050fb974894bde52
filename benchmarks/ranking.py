"""Times the ranker on its hardest inputs, in process and with logging: python benchmarks/ranking.py [PATTERN]

Prints the least CPU time of several turns, each on new input. LARGE_LOG names a real log to time as well.
"""

import json
import os
import random
import re
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import termprune
from benchmarks import logs

MESSAGES = (
    "TS2322: Type '{}' is not assignable to type '{}'.",
    "TS2339: Property '{}' does not exist on type '{}'.",
    "TS2345: Argument of type '{}' is not assignable to parameter of type '{}'.",
)


def compiler_errors(lines, seed):
    chance = random.Random(seed)
    pick, below = chance.choice, chance.randrange
    return "".join(
        f"src/{pick(logs.WORDS)}/{pick(logs.WORDS)}{n // 40}.ts({below(900)},{below(80)}): error "
        f"{pick(MESSAGES).format(pick(logs.WORDS), pick(logs.WORDS).title())}\n"
        for n in range(lines)
    )


def logged_errors(lines, seed):
    pick = random.Random(seed).choice
    return "".join(f"10:00:{n % 60:02} ERROR {pick(logs.WORDS)}: request {n} timed out\n" for n in range(lines))


def json_errors(lines, seed):
    pick = random.Random(seed).choice
    records = (
        {"level": "error", "time": 1799078608619 + n, "msg": f"{pick(logs.WORDS)} failed", "url": f"/api/{n}"}
        for n in range(lines)
    )
    return "".join(f"{json.dumps(record, separators=(',', ':'))}\n" for record in records)


CASES = [
    *((make, command, 10_000) for command, make in logs.KINDS.items()),
    (compiler_errors, "tsc", 10_000),
    (logged_errors, "./server", 10_000),
    (json_errors, "docker logs api", 10_000),
    (logs.service, "./server", 50_000),
    (json_errors, "docker logs api", 50_000),
    (logs.service, "./server", 1_300_000),
]


def time_pruning(title, outputs, command):
    seconds = []
    for output in outputs:
        start = time.process_time()
        result = termprune.prune(output, command, 1)
        seconds.append(time.process_time() - start)
        assert result.changed
    print(f"{title:32}{len(output) / 1e6:7.1f} MB{min(seconds) * 1000:8.0f} ms", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["TERMPRUNE_HOME"] = home
        for make, command, lines in CASES:
            if re.search("".join(sys.argv[1:]), title := f"{make.__name__}, {lines:,} lines"):
                time_pruning(title, (make(lines, seed) for seed in range(5 if lines < 100_000 else 1)), command)
        if "LARGE_LOG" in os.environ:
            time_pruning("your own log", [Path(os.environ["LARGE_LOG"]).read_bytes()], "")
