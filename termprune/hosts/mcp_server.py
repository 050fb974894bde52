"""`termprune mcp`: fetching, searching and, on request, running, for hosts whose hooks cannot prune."""

import os
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from typing import Annotated

import anyio.to_thread
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from termprune.errors import TermpruneError
from termprune.log.calls import Call
from termprune.log.show import show
from termprune.pipeline.service import Options
from termprune.runner.running import run

READING = (
    "termprune may shorten long command output. `41| text` is line 41 of the original, and `[52-610: ...]` is a range"
    " left out. The last line gives an ID: use termprune_show or termprune_search with it rather than running the"
    " command again."
)
RUNNING = " Prefer termprune_run to the built-in terminal for tests, builds, installs and whatever else prints much."

CallId = Annotated[str, Field(description="The ID after `termprune show` in the last line of a shortened output.")]
FirstLine = Annotated[int | None, Field(ge=1, description="The first line, by its number in the original.")]
LastLine = Annotated[int | None, Field(ge=1, description="The last line, inclusive.")]


def build_server(run_tool: bool, agent: str) -> MCPServer:
    instructions = READING + (RUNNING if run_tool else "")
    server = MCPServer("termprune", instructions=instructions, version=version("termprune"), log_level="WARNING")
    reads = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    server.tool(annotations=reads, structured_output=False)(termprune_show)
    server.tool(annotations=reads, structured_output=False)(termprune_search)
    if run_tool:
        _add_run_tool(server, Call("mcp", agent=agent, session=f"mcp-{uuid.uuid4()}"))
    return server


def termprune_show(
    id: CallId,
    first: FirstLine = None,
    last: LastLine = None,
    column: Annotated[int, Field(ge=1, description="Where to start in the first line, if it goes on.")] = 1,
) -> str:
    """Fetch lines of an earlier command's original output, numbered, a page at a time."""
    with _as_tool_error():
        return show(id, first, last, column=column).text


def termprune_search(
    id: CallId,
    pattern: Annotated[str, Field(min_length=1, description="A regular expression (RE2).")],
    first: FirstLine = None,
    last: LastLine = None,
) -> str:
    """Find the lines that match a pattern in an earlier command's original output."""
    with _as_tool_error():
        return show(id, first, last, pattern).text


def _add_run_tool(server: MCPServer, call: Call) -> None:
    @server.tool(annotations=ToolAnnotations(destructive_hint=True), structured_output=False)
    async def termprune_run(
        command: Annotated[str, Field(min_length=1, description="A shell line. It gets no input.")],
        cwd: Annotated[str, Field(description="The absolute path of the folder to run it in.")],
        task: Annotated[str | None, Field(description="What you are looking for, so that it is kept.")] = None,
        budget: Annotated[int | None, Field(ge=1, description="The most tokens to return of a log.")] = None,
        timeout: Annotated[int, Field(ge=1, le=600, description="Seconds until it is stopped.")] = 120,
    ) -> str:
        """Run a shell command. Long output comes back as its errors and summary, numbered; the rest can be fetched."""
        folder = os.path.abspath(os.path.expanduser(cwd))
        # One server outlives many conversations, so it cannot know what the model has seen.
        options = Options(task=task, budget=budget, repeats=False)
        abandoned = threading.Event()
        here = call._replace(project=folder)
        work = partial(run, command, here, options, cwd=folder, timeout=timeout, cancelled=abandoned.is_set)
        try:
            with _as_tool_error():
                finished = await anyio.to_thread.run_sync(work, abandon_on_cancel=True)
        finally:
            abandoned.set()
        return finished.text or "[no output]"


@contextmanager
def _as_tool_error() -> Iterator[None]:
    """The SDK tells the model the message of this exception only."""
    try:
        yield
    except TermpruneError as error:
        raise ToolError(str(error)) from error
