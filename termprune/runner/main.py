"""`termprune run`: a process that stands in for the command, with its input, signals and exit status."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from importlib import import_module
from typing import Any

from termprune import faults
from termprune.engine.budgets import check_options
from termprune.log.calls import Call
from termprune.log.spool import sandboxed_log
from termprune.pipeline.options import Options
from termprune.runner import stdout
from termprune.runner.launch import command_line, shell_status, with_quiet_flags, working_folder
from termprune.runner.process import read_blocks, start
from termprune.runner.signals import Forwarder, end_like

# Where hosts tell a command which session it belongs to.
_SESSION_VARIABLES = {"TERMPRUNE_SESSION": "", "CLAUDE_CODE_SESSION_ID": "claude-code", "CODEX_THREAD_ID": "codex"}


def run_command(
    args: list[str], raw: bool = False, task: str | None = None, budget: int | None = None, session: str = ""
) -> int:
    """One argument is a shell line; several are a program and its arguments."""
    check_options(task, budget)
    command = args[0] if len(args) == 1 else args
    if not raw and stdout.is_redirected():  # no model reads this output, so it is none of our business
        with _started(command, stdout=None, stderr=None) as process:
            process.wait()
        return end_like(process.returncode)
    project = working_folder()
    agent, host_session = session_from_environment()
    quietened, remark = (command, "") if raw else with_quiet_flags(command, project, session or host_session)
    call = Call("run", agent=agent, session=session or host_session, project=project, command=command_line(command))
    # A host's sub-agents share its session id, so only a session given by name is known to be one context.
    options = Options(explicit=True, task=task, budget=budget, log_only=raw, repeats=bool(session))
    return run_attached(quietened, call, options._replace(database=sandboxed_log(call.session)), remark)


def session_from_environment() -> tuple[str, str]:
    """Returns the agent and session that this process runs in, as far as they are known."""
    return next(((agent, os.environ[name]) for name, agent in _SESSION_VARIABLES.items() if os.getenv(name)), ("", ""))


def run_attached(
    command: str | Sequence[str], call: Call, options: Options, remark: str = "", left_to_hook: int = 0
) -> int:
    """Runs exactly `command`, prints its output and returns its status. `call.command` is what is logged."""
    with _started(command) as process:
        _relay_output(process, call, options, remark, left_to_hook)
    return end_like(process.returncode)


def _relay_output(
    process: "subprocess.Popen[bytes]", call: Call, options: Options, remark: str, left_to_hook: int
) -> None:
    from termprune.runner.background import hand_over  # these load while the command runs
    from termprune.runner.relay import Relay

    pipe = process.stdout
    assert pipe
    relay = Relay(call, options, left_to_hook)
    stdout.write(relay.remark(remark))
    for block in read_blocks(pipe, lambda: process.poll() is not None):
        if not block:  # a pause is a free moment to load the ranker
            with suppress(Exception):  # the relay meets the same fault later, and records it
                import_module("termprune.engine.stages")
        relay.feed(block)
        if not stdout.write(relay.poll()):
            pipe.close()  # as in `yes | head`, the command learns that nobody is reading
    stdout.write(relay.finish(shell_status(process.returncode)))
    if not pipe.closed:
        with faults.recorded("run"):  # the command has ended, and its status must still be ours
            remark = hand_over(pipe, call, options)
            stdout.write(relay.remark(remark if relay.prunes else ""))


@contextmanager
def _started(command: str | Sequence[str], **streams: Any) -> Iterator["subprocess.Popen[bytes]"]:
    """The command stays in our process group, so the terminal and a host's `kill` of the group reach it."""
    with closing(Forwarder()) as signals:
        process = start(command, env=_own_environment(), close_fds=False, **streams)
        signals.deliver_to(process)
        yield process


def _own_environment() -> dict[str, str]:
    """Returns the environment as we were given it. In the C locale, Python sets LC_CTYPE as it starts (PEP 538)."""
    environment = dict(os.environ)
    if sys.flags.utf8_mode and "LC_CTYPE" in environment and os.path.exists("/proc/self/environ"):
        del environment["LC_CTYPE"]
        with open("/proc/self/environ", "rb") as file:
            given = (os.fsdecode(entry).partition("=") for entry in file.read().split(b"\0"))
            environment.update((name, value) for name, _, value in given if name == "LC_CTYPE")
    return environment
