"""Runs a command on behalf of a program that goes on living: the Python API and the MCP server."""

import codecs
import os
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from termprune.engine.budgets import check_options
from termprune.engine.result import Result
from termprune.errors import TermpruneError
from termprune.log.calls import Call
from termprune.pipeline.options import Options
from termprune.runner.background import hand_over
from termprune.runner.launch import command_line, shell_status, with_quiet_flags
from termprune.runner.process import read_blocks, start, stop_group
from termprune.runner.relay import Relay

KILL_AFTER_SECONDS = 2.0  # between SIGTERM and SIGKILL


class Finished(NamedTuple):
    """A command that has ended. `text` is for the model: it adds our remarks, and omits what updates showed."""

    exit_code: int  # 128 + N after signal N
    text: str
    result: Result
    timed_out: bool = False


def run(
    command: str | Sequence[str],
    call: Call,
    options: Options,
    *,
    cwd: str | None = None,
    env: Mapping[str, str] | None = None,
    timeout: float | None = None,
    cancelled: Callable[[], bool] | None = None,
    on_update: Callable[[str], object] | None = None,
) -> Finished:
    """Blocks until the command ends. It gets no input; on timeout or cancellation its process group is stopped."""
    check_options(options.task, options.budget)
    if cwd is not None and not os.path.isdir(cwd):
        raise TermpruneError(f"no such folder: {cwd}")
    call = call._replace(command=call.command or command_line(command))
    quietened, remark = (command, "") if options.log_only else with_quiet_flags(command, call.project, call.session)
    process = start(quietened, stdin=subprocess.DEVNULL, cwd=cwd, env=env, start_new_session=True)
    pipe = process.stdout
    assert pipe
    decode = codecs.getincrementaldecoder("utf-8")("replace").decode
    remarks = [remark]
    started, stopped, timed_out = time.monotonic(), 0.0, False
    try:
        relay = Relay(call, options)
        for block in read_blocks(pipe, lambda: process.poll() is not None):
            relay.feed(block)
            if on_update and (text := decode(relay.poll())):
                on_update(text)
            now = time.monotonic()
            if stopped and now - stopped > KILL_AFTER_SECONDS:
                stop_group(process, force=True)
            elif not stopped and process.returncode is None:
                timed_out = timeout is not None and now - started > timeout
                if timed_out or (cancelled and cancelled()):
                    remarks += [relay.waiting_remark(), f"[stopped after {now - started:.0f} s]"]
                    stopped = now
                    stop_group(process, force=False)
        if stopped:
            stop_group(process, force=True)
        elif not pipe.closed:
            remarks.append(hand_over(pipe, call, options))
    except BaseException:
        stop_group(process, force=True)
        raise
    finally:
        pipe.close()
        exit_code = shell_status(process.wait())
    text = decode(relay.finish(exit_code), final=True)
    result = relay.result if relay.result.changed else relay.result._replace(text=text)
    if exit_code and not result.changed:  # a pruned view states it in its footer
        remarks.append(f"[exit {exit_code}]")
    return Finished(exit_code, text + "".join(decode(relay.remark(one)) for one in remarks), result, timed_out)
