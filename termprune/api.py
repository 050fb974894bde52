"""The Python API, for people who build their own agent. Everything here may be called from any thread.

Calling it is the approval: the built-in rules apply at once, beside the person's own.
"""

import codecs
import functools
import inspect
import os
import threading
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from subprocess import CompletedProcess
from typing import Any, ParamSpec, Protocol, TypedDict, TypeVar, Unpack, overload

from termprune.engine.budgets import check_options
from termprune.engine.result import Result
from termprune.engine.terminal import to_bytes, to_text
from termprune.errors import TermpruneError
from termprune.log import show as pages
from termprune.log.calls import Call
from termprune.log.show import Page
from termprune.pipeline import service
from termprune.runner import running
from termprune.runner.launch import command_line, shell_status, working_folder
from termprune.runner.relay import Relay
from termprune.runner.running import Finished

P = ParamSpec("P")
Message = TypeVar("Message")
Command = str | Sequence[str]
ToolOutput = str | bytes | tuple[str | bytes, int | None] | CompletedProcess[Any]


def prune(
    output: str | bytes,
    command: Command | None = "",
    exit_code: int | None = None,
    *,
    tool: str = "",
    arguments: Mapping[str, object] | None = None,
    session: str = "",
    task: str | None = None,
    budget: int | None = None,
) -> Result:
    """Logs a finished command's output, and returns what the model should read as `.text`.

    For the result of any other tool, give its name and its `arguments` in place of a command.
    `session` names one model context: lines that it was shown before are folded. `task` (debug, build, test or
    deploy) scales the budgets, and `budget` is about how many tokens to keep.
    """
    if not isinstance(output, str | bytes):
        raise TermpruneError(f"output must be str or bytes, not {type(output).__name__}")
    if not isinstance(arguments, Mapping | None):
        raise TermpruneError(f"arguments must be a mapping, not {type(arguments).__name__}")
    arguments, options = arguments or {}, _options(task, budget)
    call = _call(command, session)._replace(exit_code=_status(exit_code))
    if tool and not command:
        return service.handle_tool(call, tool, arguments, to_text(output), options)
    return service.handle(call, output, options)


def run(
    command: Command,
    *,
    cwd: str | os.PathLike[str] | None = None,
    env: Mapping[str, str] | None = None,
    timeout: float | None = None,
    on_update: Callable[[str], object] | None = None,
    session: str = "",
    task: str | None = None,
    budget: int | None = None,
) -> Finished:
    """Runs a shell line, or a program with its arguments, and returns its exit code and pruned output.

    The command gets no input. After `timeout` seconds it is stopped, and what it printed is returned. `on_update`
    receives the updates of a long command; the final text does not repeat them.
    """
    folder = None if cwd is None else os.path.abspath(cwd)
    call = _call(command, session)._replace(project=folder or working_folder())
    return running.run(command, call, _options(task, budget), cwd=folder, env=env, timeout=timeout, on_update=on_update)


def show(
    call_id: str,
    first: int | None = None,
    last: int | None = None,
    *,
    grep: str | None = None,
    like: int | None = None,
    column: int = 1,
) -> Page:
    """A page of a call's original lines, numbered. Raises TermpruneError for an id that is unknown or has expired.

    `like` is the number of a line, and picks every error or warning with the same cause.
    """
    return pages.show(call_id, first, last, grep, like=like, column=column)


def prune_history(
    messages: Sequence[Message], *, session: str, model: str = "", now: float | None = None
) -> list[Message]:
    """Returns the messages to send, with old tool results shrunk. It changes nothing else, and not its input.

    Call it with the whole history before each request. The messages may be in OpenAI's chat or Responses format,
    Anthropic's, or LangChain's. `model` gives the prices, and `now` is in seconds since 1970.
    """
    if not isinstance(messages, list | tuple):
        raise TermpruneError(f"messages must be a list, not {type(messages).__name__}")
    if not session:
        raise TermpruneError("prune_history needs a session, under which it remembers what it has shrunk")
    from termprune.pipeline.ageing import shrink_history  # it loads the ranker, which a small output's caller is spared

    call = _call("", session)._replace(time=time.time() if now is None else now)
    return shrink_history(messages, call, model or "", explicit=True)


def note_compaction(session: str) -> None:
    """Says that the session's context was summarised or cut, so that nothing is folded as seen before this."""
    service.note_compaction("", session)


class Stream:
    """Prunes output that arrives in pieces, in bounded memory. The pieces may split lines and characters."""

    def __init__(
        self, command: Command | None = "", *, session: str = "", task: str | None = None, budget: int | None = None
    ) -> None:
        self._relay = Relay(_call(command, session), _options(task, budget))
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._lock = threading.Lock()
        self._result: Result | None = None

    def feed(self, piece: str | bytes) -> None:
        with self._lock:
            if self._result is not None:
                raise TermpruneError("the stream is finished")
            self._relay.feed(to_bytes(piece))

    def update(self) -> str:
        """The errors, warnings and last lines since the previous update; "" when nothing is new."""
        with self._lock:
            return "" if self._result else self._decode(self._relay.update())

    def finish(self, exit_code: int | None = None) -> Result:
        """Logs the call. The result's text does not repeat what `update` returned."""
        with self._lock:
            if self._result is None:
                text = self._decode(self._relay.finish(_status(exit_code)), final=True)
                self._result = self._relay.result._replace(text=text)
            return self._result


class _Decorator(Protocol):
    @overload
    def __call__(self, tool: Callable[P, Awaitable[ToolOutput]]) -> Callable[P, Coroutine[Any, Any, str]]: ...
    @overload
    def __call__(self, tool: Callable[P, ToolOutput]) -> Callable[P, str]: ...


class _WrapOptions(TypedDict, total=False):
    command: str | None
    session: str | Callable[[], str]
    task: str | None
    budget: int | None


@overload
def wrap(**options: Unpack[_WrapOptions]) -> _Decorator: ...
@overload
def wrap(
    tool: Callable[P, Awaitable[ToolOutput]], **options: Unpack[_WrapOptions]
) -> Callable[P, Coroutine[Any, Any, str]]: ...
@overload
def wrap(tool: Callable[P, ToolOutput], **options: Unpack[_WrapOptions]) -> Callable[P, str]: ...
def wrap(
    tool: Callable[..., Any] | None = None,
    *,
    command: str | None = None,
    session: str | Callable[[], str] = "",
    task: str | None = None,
    budget: int | None = None,
) -> Callable[..., Any]:
    """A tool function with the same name, signature and docstring, whose calls are logged and return pruned text.

    `tool` returns text, `(text, exit_code)` or a `subprocess.CompletedProcess`; anything else, and any exception,
    passes through. The command is its argument named `command` or `cmd`, unless `command` gives a fixed one.
    Without `tool`, returns a decorator.
    """
    if tool is None:
        return functools.partial(wrap, command=command, session=session, task=task, budget=budget)
    signature = inspect.signature(tool)
    name = getattr(tool, "__name__", "tool")
    options = _options(task, budget)

    def call_of(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Call:
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        asked = command or bound.arguments.get("command") or bound.arguments.get("cmd")
        return _call(asked, session() if callable(session) else session)._replace(time=time.time())

    @functools.wraps(tool)
    def pruning(*args: Any, **kwargs: Any) -> Any:
        call = call_of(args, kwargs)
        return _tool_text(tool(*args, **kwargs), name, call, options)

    @functools.wraps(tool)
    async def pruning_async(*args: Any, **kwargs: Any) -> Any:
        import asyncio  # it takes longer to import than all of termprune

        call = call_of(args, kwargs)
        return await asyncio.to_thread(_tool_text, await tool(*args, **kwargs), name, call, options)

    is_async = inspect.iscoroutinefunction(tool) or inspect.iscoroutinefunction(type(tool).__call__)
    return pruning_async if is_async else pruning


def _tool_text(returned: object, name: str, call: Call, options: service.Options) -> object:
    call = call._replace(duration_ms=round((time.time() - call.time) * 1000))
    match returned:
        case str() | bytes():
            output, exit_code = to_text(returned), None
        case (str() | bytes() as text, int() | None as exit_code):
            output = to_text(text)
        case CompletedProcess():
            out, err = to_text(returned.stdout or ""), to_text(returned.stderr or "")
            output, exit_code = out + "\n" * bool(out and err and out[-1] != "\n") + err, returned.returncode
            call = call._replace(command=call.command or _line(returned.args))
        case _:
            service.note_tool(call._replace(tool=name), str(returned))
            return returned
    result = service.handle(call._replace(command=call.command or name, exit_code=_status(exit_code)), output, options)
    if result.changed or not exit_code:
        return result.text
    return "\n".join(filter(None, [result.text.removesuffix("\n"), f"[exit {_status(exit_code)}]\n"]))


def _line(command: object) -> str:
    return command_line([str(word) for word in command] if isinstance(command, list | tuple) else str(command or ""))


def _status(returncode: int | None) -> int | None:
    return None if returncode is None else shell_status(returncode)


def _call(command: object, session: str) -> Call:
    return Call("api", session=session or "", project=working_folder(), command=_line(command))


def _options(task: str | None, budget: int | None) -> service.Options:
    check_options(task, budget)
    return service.Options(explicit=True, task=task, budget=budget)
