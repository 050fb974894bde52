"""Requests about a command and its output, which arrives whole or as a stream of chunks."""

from typing import Any
from uuid import uuid4

from lsp_bridge.base import Bridge
from lsp_bridge.params import Params
from termprune.engine.budgets import check_options
from termprune.engine.terminal import to_bytes
from termprune.errors import TermpruneError
from termprune.log.calls import Call
from termprune.log.database import borrowed
from termprune.log.holdout import is_held_out
from termprune.log.show import show
from termprune.pipeline.capture import Capture
from termprune.pipeline.quiet import quieten_live
from termprune.pipeline.replay import Replay
from termprune.pipeline.service import Options, handle, handle_tool
from termprune.rulefiles.load import builtin_rulebook, load_rulebook
from termprune.runner.prompts import waiting_prompt
from termprune.settings import is_paused

MAX_STREAMS = 256


def prune(server: Bridge, params: Params) -> dict[str, Any]:
    call = _call(server, params)._replace(
        exit_code=params.optional("exitCode", int), duration_ms=params.optional("durationMs", int)
    )
    output, tool, arguments = params.required("output", str), params.text("tool"), params.mapping("arguments")
    if tool and not call.command:
        return handle_tool(call, tool, arguments, output, _options(params)).to_json()
    return handle(call, output, _options(params)).to_json()


def reread(server: Bridge, params: Params) -> dict[str, Any]:
    """Prunes a logged call again. It is no new run, so it is neither logged nor counted as a saving."""
    with borrowed() as db:
        replay = Replay.from_log(db, params.required("id", str))
        is_spared = is_paused() or is_held_out(db, replay.call.session)
    rulebook = builtin_rulebook() if is_spared else load_rulebook(server.project(replay.call.project))
    return replay.reread(rulebook, _options(params)).to_json()


def show_lines(server: Bridge, params: Params) -> dict[str, Any]:
    first, last, column = params.positive("from"), params.positive("to"), params.positive("column") or 1
    grep, like = params.optional("grep", str), params.positive("like")
    return show(params.required("id", str), first, last, grep, like=like, column=column).to_json()


def start(server: Bridge, params: Params) -> dict[str, str]:
    if len(server.streams) >= MAX_STREAMS:
        raise TermpruneError(f"{MAX_STREAMS} streams are open; end one first")
    stream = uuid4().hex  # not the call's id, which it lacks when the log fails
    server.streams[stream] = Capture(_call(server, params), _options(params))
    return {"stream": stream}


def chunk(server: Bridge, params: Params) -> None:
    stream = _stream(server, params)
    try:
        server.streams[stream].feed(to_bytes(params.required("data", str)))
    except TermpruneError:
        # A notification has no answer. With the stream gone, its `end` fails rather than return output with a hole.
        del server.streams[stream]
        raise


def update(server: Bridge, params: Params) -> dict[str, Any]:
    capture = server.streams[_stream(server, params)]
    asked, before = _options(params), capture.options
    capture.options = before._replace(task=asked.task or before.task, budget=asked.budget or before.budget)
    return capture.update().to_json()


def end(server: Bridge, params: Params) -> dict[str, Any]:
    exit_code, duration_ms = params.optional("exitCode", int), params.optional("durationMs", int)
    return server.streams.pop(_stream(server, params)).finish(exit_code, duration_ms).to_json()


def add_quiet_flags(server: Bridge, params: Params) -> dict[str, str | None]:
    project = server.project(params.text("cwd"))
    command, remark = quieten_live(params.required("command", str), project, params.text("session"))
    return {"command": command, "remark": remark and remark.removeprefix("[").removesuffix("]")}


def find_prompt(server: Bridge, params: Params) -> dict[str, str | None]:
    return {"prompt": waiting_prompt(params.required("tail", str))}


def end_all(server: Bridge) -> None:
    """Logs the commands that were still running when the editor closed."""
    while server.streams:
        server.streams.popitem()[1].finish(None)


def _stream(server: Bridge, params: Params) -> str:
    stream = params.required("stream", str)
    if stream not in server.streams:
        raise TermpruneError(f"no open stream is named {stream!r}")
    return stream


def _call(server: Bridge, params: Params) -> Call:
    return Call(
        source="bridge",
        agent=params.text("agent"),
        session=params.text("session"),
        project=server.project(params.text("cwd")),
        command=params.text("command"),
    )


def _options(params: Params) -> Options:
    task, budget = params.optional("task", str), params.positive("budget")
    check_options(task, budget)
    return Options(
        task=task,
        budget=budget,
        limit=params.positive("limit"),
        log_only=params.optional("logOnly", bool) is True,
        repeats=params.optional("foldRepeats", bool) is not False,
    )
