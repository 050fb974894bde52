"""The ways in which Codex words a command and its result."""

import re
import shlex
from typing import NamedTuple

from profiler.history.record import Record

_HEADER = re.compile(
    r"(?:(?:Chunk ID|Wall time|Process |Exit code|Original token count|Total output lines|Script )[^\n]*\n){1,6}"
    r"Output:\n*?(?:\n|\Z)"
)
_EXIT_CODE = re.compile(r"(?:exited with code|Exit code:) (-?\d{1,10})\b")
_RUNNING = re.compile(r"Process running with session ID (\d+)")
_SCRIPT_TOOL = re.compile(r"\btools\.(\w+)\(")
_SCRIPT_COMMAND = re.compile(r'exec_command\(\s*\{\s*"?cmd"?\s*:\s*("(?:[^"\\]|\\.)*")')


class Answer(NamedTuple):
    text: str
    exit_code: int | None = None
    process: str = ""  # names a command that is still running


def answer_of(output: str) -> Answer:
    """Takes off the header, or the JSON of older releases."""
    if header := _HEADER.match(output):
        code, running = _EXIT_CODE.search(header[0]), _RUNNING.search(header[0])
        return Answer(output[header.end() :], int(code[1]) if code else None, running[1] if running else "")
    if output.startswith('{"output"') and "metadata" in (wrapped := Record.parse(output)):
        return Answer(wrapped.text("output"), wrapped["metadata"].number("exit_code"))
    return Answer(output)


def printed_result(text: str) -> Answer:
    """What a script printed of its one command: the result object, or only its text."""
    result = Record.parse(text)
    return Answer(result.text("output"), result.number("exit_code")) if "chunk_id" in result else Answer(text)


def command_of(arguments: Record) -> str:
    words = arguments.texts("command")
    if len(words) >= 3 and words[-2].lower() in ("-lc", "-c", "-command"):
        return words[-1]
    return arguments.text("cmd") or arguments.text("command") or shlex.join(words)


def only_tool(script: str) -> str:
    """The tool of a code-mode script that calls just one."""
    tools = _SCRIPT_TOOL.findall(script)
    return tools[0] if len(tools) == 1 else ""


def only_command(script: str) -> str:
    """The command of a code-mode script that does nothing but run it."""
    found = _SCRIPT_COMMAND.search(script) if only_tool(script) else None
    return Record.parse(f'{{"cmd": {found[1]}}}').text("cmd") if found else ""
