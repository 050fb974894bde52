"""`termprune mcp`: answers Codex's hooks without a new process, fetches lines and, on request, runs commands."""

import asyncio
import os
import signal
import sys
import threading
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib.metadata import version
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

from termprune.engine.budgets import TASKS
from termprune.errors import TermpruneError
from termprune.hosts.hook import answer_to
from termprune.log.calls import Call
from termprune.log.show import show
from termprune.pipeline.service import Options
from termprune.runner.running import run

MAX_COMMANDS = 32  # running at once; more wait their turn
READING = (
    "termprune may shorten long tool output. `41| text` is line 41 of the original, and `[52-610: ...]` is a range"
    " left out. The last line gives an ID: use termprune_show or termprune_search with it rather than running the"
    " command again."
)
RUNNING = " Prefer termprune_run to the built-in terminal for tests, builds, installs and whatever else prints much."

CallId = Annotated[str, Field(description="The ID after `termprune show` in the last line of a shortened output.")]
FirstLine = Annotated[int | None, Field(ge=1, description="The first line, by its number in the original.")]
Task = Annotated[str | None, Field(description=f"The kind of work, which sets the budget: {', '.join(TASKS)}.")]
LastLine = Annotated[int | None, Field(ge=1, description="The last line, inclusive.")]


class Server(MCPServer):
    def __init__(self, run_tool: bool, agent: str) -> None:
        instructions = READING + (RUNNING if run_tool else "")
        super().__init__("termprune", instructions=instructions, version=version("termprune"), log_level="WARNING")
        self._call = Call("mcp", agent=agent, session=f"mcp-{uuid.uuid4()}")
        self._commands = ThreadPoolExecutor(MAX_COMMANDS)
        self._is_stopping = False
        reads = ToolAnnotations(read_only_hint=True, open_world_hint=False)
        self.add_tool(termprune_show, annotations=reads, structured_output=False)
        self.add_tool(termprune_search, annotations=reads, structured_output=False)
        if run_tool:
            self.add_tool(
                self.termprune_run, annotations=ToolAnnotations(destructive_hint=True), structured_output=False
            )

    def serve(self) -> None:
        """However the server is asked to end, it stops its commands first: each has a process group of its own."""
        for name in ("SIGINT", "SIGTERM", "SIGBREAK" if sys.platform == "win32" else "SIGHUP"):
            signal.signal(signal.Signals[name], lambda number, _: self._stop(128 + number))
        self.run()
        self._stop(0)

    def _stop(self, status: int) -> None:
        self._is_stopping = True
        self._commands.shutdown(cancel_futures=True)
        os._exit(status)  # a normal exit would wait for the thread that reads standard input

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        """The tool `hook` takes a hook's payload as its arguments. It is not listed, so the model never sees it."""
        if name == "hook":
            return CallToolResult(content=[TextContent(type="text", text=answer_to(arguments) or "{}")])
        return await super().call_tool(name, arguments, context)

    async def termprune_run(
        self,
        command: Annotated[str, Field(min_length=1, description="A shell line. It gets no input.")],
        cwd: Annotated[str, Field(description="The absolute path of the folder to run it in.")],
        task: Task = None,
        budget: Annotated[int | None, Field(ge=1, description="The most tokens to return of a log.")] = None,
        timeout: Annotated[int, Field(ge=1, le=600, description="Seconds until it is stopped.")] = 120,
    ) -> str:
        """Run a shell command. Long output comes back as its errors and summary, numbered; the rest can be fetched."""
        folder = os.path.abspath(os.path.expanduser(cwd))
        # One server outlives many conversations, so it cannot know what the model has seen.
        options = Options(task=task if task in TASKS else None, budget=budget, repeats=False)
        abandoned = threading.Event()
        work = self._commands.submit(
            run,
            command,
            self._call._replace(project=folder),
            options,
            cwd=folder,
            timeout=timeout,
            cancelled=lambda: abandoned.is_set() or self._is_stopping,
        )
        try:
            with _as_tool_error():
                return (await asyncio.wrap_future(work)).text or "[no output]"
        finally:
            abandoned.set()


def termprune_show(
    id: CallId,
    first: FirstLine = None,
    last: LastLine = None,
    column: Annotated[int, Field(ge=1, description="Where to start in the first line, if it goes on.")] = 1,
    like: Annotated[int | None, Field(ge=1, description="Only the errors with the same cause as this line.")] = None,
) -> str:
    """Fetch lines of an earlier command's original output, numbered, a page at a time."""
    with _as_tool_error():
        return show(id, first, last, like=like, column=column).text


def termprune_search(
    id: CallId,
    pattern: Annotated[str, Field(min_length=1, description="A regular expression (RE2).")],
    first: FirstLine = None,
    last: LastLine = None,
) -> str:
    """Find the lines that match a pattern in an earlier command's original output."""
    with _as_tool_error():
        return show(id, first, last, pattern).text


@contextmanager
def _as_tool_error() -> Iterator[None]:
    """The SDK tells the model the message of this exception only."""
    try:
        yield
    except TermpruneError as error:
        raise ToolError(str(error)) from error
