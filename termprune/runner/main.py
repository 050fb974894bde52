"""`termprune run`: a process that stands in for the command, with its input, signals and exit status."""

import os
import select
import signal
import subprocess
import sys

from termprune.engine.budgets import check_options
from termprune.log.calls import Call
from termprune.pipeline.options import Options
from termprune.runner.background import hand_over
from termprune.runner.launch import arguments, command_line, shell_status, with_quiet_flags, working_folder
from termprune.runner.process import read_blocks, start
from termprune.runner.relay import Relay

_FORWARDED = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2", "SIGALRM")
# Where hosts tell a command which session it belongs to.
_SESSION_VARIABLES = {"TERMPRUNE_SESSION": "", "CLAUDE_CODE_SESSION_ID": "claude-code", "CODEX_THREAD_ID": "codex"}


def run_command(
    args: list[str], raw: bool = False, task: str | None = None, budget: int | None = None, session: str = ""
) -> int:
    """One argument is a shell line; several are a program and its arguments."""
    check_options(task, budget)
    command = args[0] if len(args) == 1 else args
    project = working_folder()
    agent, host_session = session_from_environment()
    quietened, remark = (command, "") if raw else with_quiet_flags(command, project, session or host_session)
    call = Call("run", agent=agent, session=session or host_session, project=project, command=command_line(command))
    # A host's sub-agents share its session id, so only a session given by name is known to be one context.
    options = Options(explicit=True, task=task, budget=budget, log_only=raw, repeats=bool(session))
    return run_attached(arguments(quietened), call, options, remark)


def session_from_environment() -> tuple[str, str]:
    """Returns the agent and session that this process runs in, as far as they are known."""
    return next(((agent, os.environ[name]) for name, agent in _SESSION_VARIABLES.items() if os.getenv(name)), ("", ""))


def run_attached(argv: list[str], call: Call, options: Options, remark: str = "") -> int:
    """Runs exactly `argv`, prints its output and returns its status. `call.command` is what is logged."""
    signals = _Forwarder()
    # The command stays in our process group, so the terminal and a host's `kill` of the group reach it.
    process, pipe = start(argv, env=_own_environment(), close_fds=False)
    signals.deliver_to(process)
    relay = Relay(call, options)
    first_byte = _position()
    _print(relay.remark(remark))
    for block in read_blocks(pipe, lambda: process.poll() is not None):
        relay.feed(block)
        if not _print(relay.poll()):
            pipe.close()  # as in `yes | head`, the command learns that nobody is reading
    rest = relay.finish(shell_status(process.returncode))
    if options.limit and relay.result.changed and 0 < _position() - first_byte > options.limit - len(rest):
        # The host would cut off the end, which matters most, so the final view takes the updates' place.
        os.ftruncate(1, first_byte)
        os.lseek(1, first_byte, os.SEEK_SET)
        rest = relay.result.text.encode(errors="replace")
    _print(rest)
    if not pipe.closed:
        remark = hand_over(pipe, call, options)
        _print(relay.remark(remark if relay.prunes else ""))
    if process.returncode < 0:
        _die_of(-process.returncode)
    return shell_status(process.returncode)


class _Forwarder:
    """Passes our signals on to the command, including those that arrive before it has started."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._early: list[int] = []
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # if it is ignored, the exit status is thrown away
        for number in (getattr(signal, name) for name in _FORWARDED):
            if signal.getsignal(number) != signal.SIG_IGN:  # under `nohup`, the command ignores it too
                signal.signal(number, self._forward)

    def deliver_to(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process
        for number in self._early:
            process.send_signal(number)

    def _forward(self, number: int, _frame: object) -> None:
        if self._process is None:
            self._early.append(number)
        elif self._process.returncode is not None:
            signal.signal(number, signal.SIG_DFL)  # `timeout` sends two; the output gets a moment to go out
        # Ctrl-C reaches the whole group, and many tools take a second one as "skip the clean-up".
        elif number not in (signal.SIGINT, signal.SIGQUIT) or not _in_foreground():
            self._process.send_signal(number)


def _print(data: bytes) -> bool:
    """Returns False when our output is closed or full."""
    rest = memoryview(data)
    while rest:
        try:
            rest = rest[os.write(1, rest) :]
        except BlockingIOError:  # Node hosts share non-blocking pipes
            select.select([], [1], [])
        except OSError:
            return False
    return True


def _position() -> int:
    """Returns the size of our output if it goes to a file, and otherwise 0."""
    return os.fstat(1).st_size if os.path.isfile("/dev/fd/1") else 0


def _own_environment() -> dict[str, str]:
    """Returns the environment as we were given it. In the C locale, Python sets LC_CTYPE as it starts (PEP 538)."""
    environment = dict(os.environ)
    if sys.flags.utf8_mode and "LC_CTYPE" in environment and os.path.exists("/proc/self/environ"):
        del environment["LC_CTYPE"]
        with open("/proc/self/environ", "rb") as file:
            given = (os.fsdecode(entry).partition("=") for entry in file.read().split(b"\0"))
            environment.update((name, value) for name, _, value in given if name == "LC_CTYPE")
    return environment


def _in_foreground() -> bool:
    try:
        with open("/dev/tty", "rb", buffering=0) as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False


def _die_of(number: int) -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # our core dump would replace the command's
    if number != signal.SIGKILL:
        signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
