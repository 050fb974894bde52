"""Times the real profiler, in a pseudo-terminal, and `termprune report` on a generated log. POSIX only.

    python benchmarks/profiler_app.py

A key's time runs from writing it until the text that answers it has been read back.
"""

import fcntl
import os
import pty
import random
import re
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import closing, suppress

from profiler.bill.weighing import weigh
from termprune.log.database import connect, transaction
from termprune.log.outputs import packed_chunks, write_chunks

TERMPRUNE = [sys.executable, "-m", "termprune"]
CALLS, CALLS_A_SESSION = 100_000, 100
PROGRAMS = ["pytest", "git diff", "npm test", "grep", "cat", "cargo build", *(f"script_{n}.sh" for n in range(200))]
ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=]*[a-zA-Z]")
DOWN, RIGHT, ENTER, BACKSPACE = "\x1b[B", "\x1b[C", "\r", "\x7f"
CTRL_Q = b"\x11"
# (what it does, the key, text that only its answer draws)
KEYS = [
    ("open Explore", "2", "project_0 "),
    ("open a project", ENTER, "session_"),
    ("back to projects", BACKSPACE, "in src"),
    ("list by session", RIGHT, "session_"),
    ("next session", DOWN, "session_"),
    ("open a session", ENTER, "Grep"),
    ("open a tool", ENTER, "Command"),
    ("back", BACKSPACE, "Grep"),
    ("back to sessions", BACKSPACE, "session_"),
    ("list by tool", RIGHT, "Grep"),
    ("list by command", RIGHT, "Command"),
    ("open Calls", "6", "--flag"),
    ("next call", DOWN, "/"),
    ("last call", "G", "--flag"),
    ("open Suggestions", "3", "Suggestions,"),
    ("open Rules", "4", "Decisions"),
    ("open Health", "5", "signs of harm"),
    ("help", "?", "Everywhere"),
    ("close help", "q", "signs of harm"),
    ("open Overview", "1", "money goes"),
    ("open the filter", "f", "claude-code"),
    ("next agent", DOWN, "claude-code"),
    ("apply the filter", ENTER, f"{CALLS // 2:,} calls"),
    ("open the filter again", "f", "all projects"),
    ("go to the time", "\t\tG", "last 30 days"),
    ("filter by time", ENTER, "from 43,"),
]


def fill_log() -> None:
    chance = random.Random(1)
    outputs = [
        "".join(
            f"step {line} of build {run}: wrote out/part_{line}.o in {line % 97} ms\n" for line in range(4 * run + 4)
        )
        for run in range(50)
    ]
    packed = [packed_chunks(output.encode()) for output in outputs]
    with closing(connect()) as db, transaction(db):
        for number in range(CALLS):
            session, step = divmod(number, CALLS_A_SESSION)
            shared = {"agent": ("claude-code", "codex")[session % 2], "session": f"session_{session}"}
            shared |= {"time": time.time() - (CALLS - number) * 30, "host_id": f"toolu_{number:024}"}
            tool = chance.choice(["shell"] * 4 + ["Read", "Read", "Grep", "Edit"])
            program = PROGRAMS[int(len(PROGRAMS) * chance.random() ** 5)] if tool == "shell" else ""
            run = int(len(outputs) * chance.random() ** 3)
            tokens = len(outputs[run]) // 3
            call = shared | {"id": f"{number:08x}", "source": "import", "tool": tool, "terminal": tool == "shell"}
            call |= {"project": f"/src/project_{int(20 * (session * 0.618 % 1) ** 2)}", "program": program}
            call |= {"command": f"{program} --flag src/module_{chance.randrange(5000)}/file.py".strip()}
            call |= {"tokens_host": tokens, "tokens_raw": tokens, "tokens_shown": tokens, "tokens_pruned": tokens // 2}
            if tool == "shell" and number > CALLS // 2:
                call |= {"source": "hook", "pruned": 1, "tokens_shown": tokens // 2}
            call |= {"byte_count": len(outputs[run]), "output_hash": f"{run:016x}", "next_words": "some_name " * 12}
            turn = shared | {"model": "claude-sonnet-4-5", "cache_read_tokens": 9000 + step * 900}
            turn |= {"cache_write_tokens": 900, "output_tokens": 150}
            for table, row in (("calls", call), ("turns", turn)):
                db.execute(
                    f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()]
                )
            if tool == "shell":
                write_chunks(db, call["id"], packed[run])
    with closing(connect()) as db:
        weigh(db)  # as an import does


class Terminal:
    def __init__(self) -> None:
        self.fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", 45, 160, 0, 0))
        self.process = subprocess.Popen(TERMPRUNE, stdin=child, stdout=child, stderr=child, cwd=os.environ["HOME"])
        os.close(child)

    def wait_for(self, text: str) -> float:
        """Milliseconds until the text has been drawn."""
        began, seen = time.perf_counter(), b""
        while text.encode() not in ESCAPES.sub(b"", seen):
            if not select.select([self.fd], [], [], 30)[0] or time.perf_counter() > began + 30:
                self.process.kill()
                raise SystemExit(f"never saw {text!r}")
            seen = seen[-200:] + os.read(self.fd, 1 << 16)
        return (time.perf_counter() - began) * 1000

    def drain(self, quiet: float) -> None:
        deadline = time.perf_counter() + 100 * quiet
        while time.perf_counter() < deadline and select.select([self.fd], [], [], quiet)[0]:
            os.read(self.fd, 1 << 16)

    def press(self, key: str, answer: str) -> float:
        self.drain(0.15)
        os.write(self.fd, key.encode())
        return self.wait_for(answer)

    def close(self) -> None:
        """Quits by a key, so that the app ends its own jobs."""
        with suppress(OSError):  # how Linux says that the other side has closed
            os.write(self.fd, CTRL_Q)
            while os.read(self.fd, 1 << 16):
                pass
        self.process.wait()
        os.close(self.fd)


def one_run(settle: bool) -> dict[str, float]:
    with closing(Terminal()) as terminal:
        times = {"first screen": terminal.wait_for("Fixed start")}
        if settle:
            terminal.drain(3)
        return times | {name: terminal.press(key, answer) for name, key, answer in KEYS}


def time_report() -> tuple[float, float]:
    """Seconds, and the peak of memory in MB."""
    began = time.perf_counter()
    process = subprocess.Popen([*TERMPRUNE, "report"], stdout=subprocess.DEVNULL, cwd=os.environ["HOME"])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("report failed")
    return time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HOME=folder, TERMPRUNE_HOME=os.path.join(folder, "home"), TERM="xterm-256color")
        # As after an installation, every module has its bytecode.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = os.path.join(folder, "bytecode")
        fill_log()
        one_run(settle=True)
        seconds, megabytes = statistics.median_low(time_report() for _ in range(3))
        idle, busy = ([one_run(settle) for _ in range(3)] for settle in (True, False))
    print(f"{CALLS:,} calls; median of 3, ms{'at rest':>12}{'at start-up':>14}")
    for name in idle[0]:
        medians = [statistics.median(run[name] for run in runs) for runs in (idle, busy) if name in runs[0]]
        print(f"{name:<28}" + "".join(f"{median:>14.0f}" for median in medians))
    print(f"termprune report: {seconds:.1f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
