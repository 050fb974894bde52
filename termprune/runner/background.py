"""Takes over the pipe when a command has exited but left a process behind (`server &`).

Without a reader, that process would die of SIGPIPE at its next line. This one logs what it prints as a call of its
own, and ends when it does.
"""

import json
import os
import subprocess
import sys
from io import FileIO

from termprune.log.calls import Call
from termprune.pipeline.options import Options
from termprune.runner.process import read_blocks
from termprune.runner.relay import Relay


def hand_over(pipe: FileIO, call: Call, options: Options) -> str:
    """Starts the reader, and returns the remark that tells the agent where to look."""
    details = {"call": call._replace(host_id="", time=0.0)._asdict(), "database": options.database}
    started = subprocess.run(
        [sys.executable, "-P", "-m", __name__, str(pipe.fileno())],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},  # our modules, not the project's
        input=json.dumps(details).encode(),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        pass_fds=[pipe.fileno()],
        start_new_session=True,
    )
    call_id = started.stdout.decode()
    where = f": termprune show {call_id}" if call_id else " is not kept"
    return f"[a process is still running in the background; its further output{where}]"


def _read_to_the_end(pipe: FileIO) -> None:
    details = json.load(sys.stdin)
    if os.fork():  # so that nobody has to wait for us
        return
    relay = Relay(Call(**details["call"]), Options(log_only=True, host_text="", database=details["database"]))
    os.write(1, relay.id.encode())
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    for block in read_blocks(pipe, lambda: pipe.closed):
        relay.feed(block)
        relay.poll()
    relay.finish(None)


if __name__ == "__main__":
    _read_to_the_end(FileIO(int(sys.argv[1])))
