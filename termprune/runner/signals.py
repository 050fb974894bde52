"""Gives a command each signal that is sent to `termprune run` exactly once, and ends as the command did."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

if sys.platform == "win32":
    FORWARDED = (signal.SIGINT, signal.SIGBREAK)
else:
    FORWARDED = tuple(signal.Signals[f"SIG{name}"] for name in ("HUP", "INT", "QUIT", "TERM", "USR1", "USR2", "ALRM"))


class Witness:
    """An idle shell in our process group. A signal to the whole group ends it, and one to us alone does not."""

    SCRIPT = "trap 'exit 131' QUIT; while read line; do echo; done"  # the trap spares it a core dump

    def __init__(self) -> None:
        pipe = subprocess.PIPE
        self._shell = subprocess.Popen(["/bin/sh", "-c", self.SCRIPT], bufsize=0, stdin=pipe, stdout=pipe)

    def fatal_signal(self) -> int:
        """Returns the signal that ended it, or 0 if it still answers."""
        assert self._shell.stdin and self._shell.stdout
        with suppress(BrokenPipeError):
            if self._shell.stdin.write(b"\n") and self._shell.stdout.read(1):
                return 0
        self.close()
        return abs(self._shell.returncode) % 128

    def close(self) -> None:
        self._shell.communicate()


class Forwarder:
    """Create it before the command starts, so that no signal falls between the two.

    A signal to the whole group, such as Ctrl+C, reaches the command by itself and is not passed on: many tools take a
    second one as "skip the clean-up". On Windows every signal is of that kind.
    """

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._witness: Witness | None = None
        self._waiting: list[int] = []
        self._sent_to_group: set[int] = set()
        if sys.platform != "win32":
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # if it is ignored, the exit status is thrown away
        for number in FORWARDED:
            if signal.getsignal(number) != signal.SIG_IGN:  # under `nohup`, the command ignores it too
                signal.signal(number, self._on_signal)

    def deliver_to(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process
        self._witness = None if sys.platform == "win32" else Witness()
        self._forward_waiting()

    def close(self) -> None:
        if self._witness:
            self._witness.close()

    def _on_signal(self, number: int, _frame: object) -> None:
        if self._process and self._process.returncode is not None:
            signal.signal(number, signal.SIG_DFL)  # `timeout` sends two; the output gets a moment to go out
        else:
            self._waiting.append(number)
            self._forward_waiting()

    def _forward_waiting(self) -> None:
        while self._waiting and self._process and (witness := self._witness):
            self._witness = None  # a signal that interrupts this one has to wait its turn
            number = self._waiting.pop(0)
            if fatal := witness.fatal_signal():
                self._sent_to_group.add(fatal)
            if number not in self._sent_to_group:
                self._process.send_signal(number)
            self._sent_to_group.discard(number)
            self._witness = Witness() if fatal else witness


def end_like(returncode: int) -> int:
    """Dies of the signal that killed the command, if one did. Otherwise returns the status to exit with."""
    if sys.platform == "win32":
        return (returncode + 2**31) % 2**32 - 2**31  # sys.exit takes a code such as 0xC000013A only as signed
    if returncode < 0:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # our core dump would replace the command's
        if returncode != -signal.SIGKILL:
            signal.signal(-returncode, signal.SIG_DFL)
        os.kill(os.getpid(), -returncode)
    return returncode if returncode >= 0 else 128 - returncode
