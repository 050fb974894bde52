"""`termprune run`: a process that stands in for the command, with its input, signals and exit status."""

import os
import select
import signal
import sys
from typing import TYPE_CHECKING

from termprune.engine.budgets import check_options
from termprune.runner.launch import (
    arguments,
    command_line,
    shell_status,
    through_shell,
    with_quiet_flags,
    working_folder,
)

if TYPE_CHECKING:
    from termprune.log.calls import Call
    from termprune.pipeline.options import Options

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
    child = _Child(arguments(quietened))  # it runs while the engine loads

    from termprune.log.calls import Call
    from termprune.pipeline.options import Options

    call = Call("run", agent=agent, session=session or host_session, project=project, command=command_line(command))
    # A host's sub-agents share its session id, so only a session given by name is known to be one context.
    options = Options(explicit=True, task=task, budget=budget, log_only=raw, repeats=bool(session))
    return _follow(child, call, options, remark)


def run_attached(argv: list[str], call: "Call", options: "Options") -> int:
    """Runs exactly `argv`; `call.command` is what is logged."""
    return _follow(_Child(argv), call, options)


def session_from_environment() -> tuple[str, str]:
    """The agent and session that this process runs in, as far as they are known."""
    return next(((agent, os.environ[name]) for name, agent in _SESSION_VARIABLES.items() if os.getenv(name)), ("", ""))


class _Child:
    """The command. It stays in our process group, so the terminal and a host's `kill` of the group reach it."""

    def __init__(self, argv: list[str]) -> None:
        from termprune.runner.pipe import open_pipe

        self.returncode: int | None = None
        self.output, writer = open_pipe()
        # A signal that we were told to ignore (`nohup`) stays ignored, for the command too.
        numbers = [getattr(signal, name) for name in _FORWARDED]
        numbers = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
        self._mask = signal.pthread_sigmask(signal.SIG_BLOCK, numbers)  # until there is a process to pass them to
        try:
            self._pid = self._spawn(argv, writer)
        except (OSError, ValueError):
            self._pid = self._spawn(through_shell(argv), writer)
        os.close(writer)
        for number in numbers:
            signal.signal(number, self._forward)
        signal.pthread_sigmask(signal.SIG_SETMASK, self._mask)

    def _spawn(self, argv: list[str], writer: int) -> int:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # if it is ignored, the exit status is thrown away
        return os.posix_spawnp(  # importing subprocess would cost 5 ms
            argv[0],
            argv,
            _own_environment(),
            file_actions=[(os.POSIX_SPAWN_DUP2, writer, 1), (os.POSIX_SPAWN_DUP2, writer, 2)],
            setsigmask=self._mask,
            setsigdef=[signal.SIGPIPE, signal.SIGXFSZ],  # Python ignores these for itself
        )

    def has_exited(self) -> bool:
        if self.returncode is None:
            pid, status = os.waitpid(self._pid, os.WNOHANG)
            self.returncode = os.waitstatus_to_exitcode(status) if pid else None
        return self.returncode is not None

    def _forward(self, number: int, _frame: object) -> None:
        if self.returncode is not None:
            signal.signal(number, signal.SIG_DFL)  # `timeout` sends two; the output gets a moment to go out
        # Ctrl-C reaches the whole group, and many tools take a second one as "skip the clean-up".
        elif number not in (signal.SIGINT, signal.SIGQUIT) or not _in_foreground():
            os.kill(self._pid, number)


def _follow(child: _Child, call: "Call", options: "Options", remark: str = "") -> int:
    from termprune.runner.pipe import Reader
    from termprune.runner.relay import Relay

    relay = Relay(call, options)
    reader = Reader(child.output, child.has_exited)
    start = _position() if options.limit else None
    _print(relay.remark(remark) if remark else b"")
    for block in reader.blocks():
        relay.feed(block)
        if not _print(relay.poll()):
            reader.close()  # as in `yes | head`, the command learns that nobody is reading
    returncode = child.returncode or 0
    rest = relay.finish(shell_status(returncode))
    if (
        start is not None
        and options.limit
        and relay.result.changed
        and (_position() or 0) - start + len(rest) > options.limit
    ):
        # The host would cut off the end, which matters most, so the final view takes the updates' place.
        os.ftruncate(1, start)
        os.lseek(1, start, os.SEEK_SET)
        rest = relay.result.text.encode(errors="replace")
    _print(rest)
    if reader.is_open:
        from termprune.runner.background import hand_over

        pruning = relay.prunes
        remark = hand_over(reader.descriptor, call, options)
        _print(relay.remark(remark) if pruning else b"")
    if returncode < 0:
        _die_of(-returncode)
    return shell_status(returncode)


def _print(data: bytes) -> bool:
    """False when our output is closed or full."""
    rest = memoryview(data)
    while rest:
        try:
            rest = rest[os.write(1, rest) :]
        except BlockingIOError:  # Node hosts share non-blocking pipes
            select.select([], [1], [])
        except OSError:
            return False
    return True


def _position() -> int | None:
    """The end of our output, if it goes to a file."""
    return os.fstat(1).st_size if os.path.isfile("/dev/fd/1") else None


def _own_environment() -> dict[str, str]:
    """The environment as we were given it. Under the C locale, Python sets LC_CTYPE as it starts (PEP 538)."""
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
