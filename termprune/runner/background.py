"""Takes over the pipe when a command has exited but left a process behind (`server &`).

Without a reader, that process would die of SIGPIPE at its next line. This one logs what it prints as a call of its
own, and ends when it does.
"""

import json
import os
import subprocess
import sys
import threading
from typing import IO

from termprune.log.calls import Call
from termprune.pipeline.options import Options
from termprune.runner.process import read_blocks
from termprune.runner.relay import Relay

DETAILS_VARIABLE = "TERMPRUNE_BACKGROUND_CALL"
MAX_COMMAND_CHARS = 2_000  # a variable's length is limited


def hand_over(pipe: IO[bytes], call: Call, options: Options) -> str:
    """Starts the reader, and returns the remark that tells the agent where to look."""
    call = call._replace(host_id="", time=0.0, command=call.command[:MAX_COMMAND_CHARS])
    environment = {
        DETAILS_VARIABLE: json.dumps({"call": call._asdict(), "database": options.database}),
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),  # our modules, not the project's
    }
    reader = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env=os.environ | environment,
        stdin=pipe,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    assert reader.stdout
    call_id = reader.stdout.readline().decode().strip()
    threading.Thread(target=reader.communicate, daemon=True).start()  # collects its exit status
    where = f": termprune show {call_id}" if call_id else " is not kept"
    return f"[a process is still running in the background; its further output{where}]"


def _read_to_the_end() -> None:
    details = json.loads(os.environ[DETAILS_VARIABLE])
    relay = Relay(Call(**details["call"]), Options(log_only=True, host_text="", database=details["database"]))
    print(relay.id, flush=True)
    with open(0, "rb", buffering=0) as pipe:
        for block in read_blocks(pipe, lambda: pipe.closed):
            relay.feed(block)
            relay.poll()
    relay.finish(None)


if __name__ == "__main__":
    _read_to_the_end()
