"""Times content, other tools' results and folding, in CPU time: python benchmarks/content.py [lines|large|session ...]

`lines` prunes 10,000 lines in process, `large` 3.8 MB in a new process, and `session` compares a hook process late in
a session of 5,000 calls with one at its start. Every input is new, and medians are printed.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import termprune
from termprune.log.calls import Call
from termprune.pipeline.options import Options
from termprune.pipeline.service import handle_tool

TERMPRUNE = Path(sys.executable).with_name("termprune")
WORDS = ["cart", "ledger", "total", "price", "order", "client", "retry", "parse", "token", "stream", "index", "queue"]
chance = random.Random(1)


def name():
    return f"{chance.choice(WORDS)}_{chance.choice(WORDS)}{chance.randrange(1000)}"


def code():
    return chance.choice(["", "    }", "    return None", *[f"    {name()} = {name()}(total, {name()})"] * 5])


def path():
    return f"src/{chance.choice(WORDS)}/{name()}/{name()}/{name()}.py"


def hits(count, per_file):
    files = [path() for _ in range(count // per_file)]
    return [f"{file}:{number}:    total = {name()}()" for file in files for number in range(1, per_file + 1)]


def records(count):
    items = [{"id": number, "title": name(), "path": path()} for number in range(count // 5)]
    return json.dumps(items, indent=2).split("\n")


INPUTS = {
    "hits, 20 in a file": ("rg -n total", lambda count: hits(count, 20)),
    "hits, each in another folder": ("rg -n total", lambda count: hits(count, 1)),
    "paths, each in another folder": ("find . -name '*.py'", lambda count: [path() for _ in range(count)]),
    "JSON": ("gh api repos/shop/issues", records),
}


def cpu_ms(work, *arguments, **options):
    start = time.process_time()
    work(*arguments, **options)
    return (time.process_time() - start) * 1000


def process(*arguments, stdin):
    """Returns the CPU milliseconds and the peak megabytes of one run."""
    with tempfile.TemporaryFile() as given:
        given.write(stdin.encode())
        given.seek(0)
        child = subprocess.Popen([TERMPRUNE, *arguments], stdin=given, stdout=subprocess.DEVNULL)
        usage = os.wait4(child.pid, 0)[2]
    return (usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / 1000


def lines():
    for title, (command, make) in INPUTS.items():
        times = [cpu_ms(termprune.prune, "\n".join(make(10_000)), command, 0, session=title) for _ in range(9)]
        print(f"10,000 lines of {title:32}{statistics.median(times):8.1f} ms")


def large():
    for title, (command, make) in INPUTS.items():
        count = 3_800_000 * 1000 // len("\n".join(make(1000)))
        runs = [
            process("prune", f"--command={command}", "--exit-code=0", stdin="\n".join(make(count))) for _ in range(3)
        ]
        print(f"3.8 MB of {title:38}{sorted(runs)[1][0]:8.0f} ms {sorted(runs)[1][1]:6.0f} MB")


def session():
    def read(name_of_session, text):
        handle_tool(Call("hook", "claude-code", name_of_session), "Read", {"file_path": path()}, text, Options())

    def hook(name_of_session):
        response = {"stdout": "\n".join(code() for _ in range(150)), "stderr": "", "interrupted": False}
        call = {"tool_name": "Bash", "tool_input": {"command": f"cat {path()}"}, "tool_response": response}
        ids = {"session_id": name_of_session, "tool_use_id": name(), "cwd": os.getcwd()}
        return process("hook", stdin=json.dumps({"hook_event_name": "PostToolUse", **call, **ids}))[0]

    subprocess.run([TERMPRUNE, "approve", "--builtin"], check=True, stdout=subprocess.DEVNULL)
    for _ in range(5000):
        read("long", "\n".join(code() for _ in range(chance.choice([5, 20, 150]))))
    turns = [(hook(name()), hook("long")) for _ in range(31)]
    for title, times in zip(("first", "5,000th"), zip(*turns, strict=True), strict=True):
        print(f"A hook process in a session's {title + ' call':18}{statistics.median(times):8.1f} ms")
    for count in (150, 500, 5000):
        texts = ["\n".join(code() for _ in range(count)) for _ in range(9)]
        new, again = zip(*[(cpu_ms(read, "long", text), cpu_ms(read, "long", text)) for text in texts], strict=True)
        medians = f"{statistics.median(new):8.1f} ms, and {statistics.median(again):.1f} ms when it folds"
        print(f"A read of {count:5,} lines in a full context       {medians}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, TERMPRUNE_HOME=home)
        for chosen in sys.argv[1:] or ["lines", "large", "session"]:
            {"lines": lines, "large": large, "session": session}[chosen]()
