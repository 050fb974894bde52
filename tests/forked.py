"""Starts `termprune` as a fork of a server that has done the imports, which take most of a command's time.

The command still has a process of its own, with its caller's arguments, environment, working folder and pipes.

    python forked.py serve FOLDER         listens in FOLDER, until its input ends
    python forked.py start FOLDER ARGS    stands in for `python -m termprune ARGS`
"""

import marshal
import os
import socket
import sys

ADDRESS = "socket"  # relative, since an address holds only 100 bytes
PRELOADED = (
    "genai_prices.data",
    "lsp_bridge.app",
    "profiler.history.importer",
    "profiler.report.gather",
    "profiler.report.printing",
    "profiler.suggestions",
    "termprune.api",
    "termprune.cli.root",
    "termprune.hosts.hook",
    "termprune.log.schema",
    "tomlkit",
)


def start(folder, args):
    request = marshal.dumps((args, dict(os.environ), os.getcwd()))
    os.chdir(folder)
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(ADDRESS)
        socket.send_fds(server, [b"."], [0, 1, 2])
        server.sendall(request)
        return server.recv(1)[0]


def load_once():
    import functools
    import gc

    from termprune.rulefiles import load, parse

    for name in PRELOADED:
        __import__(name)
    parse.parse_rule_file = functools.cache(parse.parse_rule_file)
    load.read_folder(load.builtin_folder(), load.BUILTIN)
    gc.freeze()


def serve(folder):
    """Returns only in a fork, which has by then taken its caller's place."""
    import select
    from contextlib import suppress

    os.chdir(folder)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(ADDRESS)
        listener.listen()
        print("ready", flush=True)
        while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
            with listener.accept()[0] as caller:
                if not os.fork():
                    return take_place_of(caller)
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:  # so that their time counts as ours
            pass
    sys.exit()


def take_place_of(caller):
    streams = socket.recv_fds(caller, 1, 3)[1]
    if command := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(command, 0)[1])
        caller.send(bytes([status % 256]))
        os._exit(0)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    with caller.makefile("rb") as request:
        sys.argv[1:], environment, folder = marshal.load(request)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)


def run_commands(folder):
    import atexit
    import runpy

    def leave():
        """Runs after the threads and the other exit handlers. Tidying up further would copy every shared page."""
        if isinstance(status, int):
            sys.stdout.flush()
            os._exit(status)

    status = None
    atexit.register(leave)
    load_once()
    serve(folder)
    try:
        runpy.run_module("termprune", run_name="__main__", alter_sys=True)
    except SystemExit as stop:
        status = stop.code
        raise


if __name__ == "__main__":
    sys.exit(start(sys.argv[2], sys.argv[3:]) if sys.argv[1] == "start" else run_commands(sys.argv[2]))
