"""Gives a command each signal that is sent to `termprune run` exactly once, and ends as the command did."""

import os
import signal
import subprocess
import sys

if sys.platform == "win32":
    FORWARDED = KEYBOARD = (signal.SIGINT, signal.SIGBREAK)
else:
    KEYBOARD = (signal.SIGINT, signal.SIGQUIT)
    FORWARDED = (*KEYBOARD, signal.SIGHUP, signal.SIGTERM, signal.SIGUSR1, signal.SIGUSR2, signal.SIGALRM)
WITNESS_SECONDS = 0.5  # how long a busy machine may take to end the witness


class Forwarder:
    """Create it before the command starts, so that no signal falls between the two.

    A terminal sends Ctrl+C to the whole process group, and many tools take a second one as "skip the clean-up". To
    tell it from a signal sent to us alone, an idle shell waits in the group as a witness, which only Ctrl+C ends.
    """

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._early: list[int] = []
        if sys.platform != "win32":
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # if it is ignored, the exit status is thrown away
        self._witness = _start_witness()
        for number in FORWARDED:
            if signal.getsignal(number) != signal.SIG_IGN:  # under `nohup`, the command ignores it too
                signal.signal(number, self._forward)

    def deliver_to(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process
        for number in self._early:
            process.send_signal(signal.SIGTERM if sys.platform == "win32" else number)

    def _forward(self, number: int, _frame: object) -> None:
        if self._process is None:
            self._early.append(number)
        elif self._process.returncode is not None:
            signal.signal(number, signal.SIG_DFL)  # `timeout` sends two; the output gets a moment to go out
        elif number not in KEYBOARD or not self._reached_the_group():
            self._process.send_signal(number)

    def _reached_the_group(self) -> bool:
        witness = self._witness
        if witness is None:
            return sys.platform == "win32"  # there, only the console sends these, and to every process
        try:
            witness.wait(WITNESS_SECONDS)
        except subprocess.TimeoutExpired:
            return False
        self._witness = _start_witness()
        return True


def _start_witness() -> "subprocess.Popen[bytes] | None":
    """Returns None if we have no terminal. Otherwise the witness lasts until we exit, which closes its input."""
    try:
        os.close(os.open("/dev/tty", os.O_RDONLY))
    except OSError:
        return None
    script = "trap exit INT QUIT; read line"
    return subprocess.Popen(
        ["/bin/sh", "-c", script], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )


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
