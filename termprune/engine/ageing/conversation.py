"""A conversation as ageing sees it, whatever format its messages came in."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from termprune.engine.commands import classify
from termprune.engine.programs import Programs
from termprune.engine.tools import LEFT_ALONE, SHELL, command_of, target_of, tool_kind

MAX_SCANNED_CHARS = 2000  # of a call's arguments; a longer one holds a script or a file's text
_FILE = r"[\w@+-]+(?:\.[\w-]+)*\.[A-Za-z]\w{0,9}\b"
_PATCHED_FILE = r"\*\*\* (?:Update|Add) File: ([^\n\\]+)"


class ToolResult(NamedTuple):
    """The result of one tool call. `arguments` is JSON, or the free text that some tools take."""

    call_id: str
    tool: str
    arguments: str
    text: str
    turn: int  # how many times the model had answered when the result arrived
    start: int  # how many characters of the conversation stand before it
    may_shrink: bool = True  # false for a result with an image in it


class Conversation(NamedTuple):
    results: list[ToolResult]
    words: list[str]  # everything else: prompts, replies and the calls' arguments
    turns: int
    length: int  # in characters
    sealed: int  # how many results stand before a signed thinking block

    def with_texts(self, texts: Mapping[int, str]) -> "Conversation":
        """Returns the conversation as it is once the results at these positions have this text."""
        results, removed = [], 0
        for at, result in enumerate(self.results):
            results.append(result._replace(text=texts.get(at, result.text), start=result.start - removed))
            removed += len(result.text) - len(results[-1].text)
        return self._replace(results=results, length=self.length - removed)


class Purpose(NamedTuple):
    """What a call was for."""

    subject: str  # its command or target; a later call with the same one supersedes it
    files: frozenset[str]  # the names, without folders, of the files that it mentions
    edits: bool
    reads_source: bool  # or it may, as a tool that we know nothing about does
    quotes_source: bool  # in search hits or a diff
    stays: bool  # its result is instructions, a report or an answer


def parsed_arguments(arguments: str) -> Mapping[str, object]:
    try:
        parsed = json.loads(arguments)
    except (ValueError, RecursionError):
        parsed = None
    return parsed if isinstance(parsed, dict) else {"input": arguments}


@lru_cache(maxsize=8192)  # the same calls come back with every request
def purpose_of(tool: str, arguments: str, known: Programs) -> Purpose:
    kind, parsed = tool_kind(tool, known), parsed_arguments(arguments)
    patched = re.findall(_PATCHED_FILE, arguments)  # a shell line or a script can apply a patch too
    edits = kind == "edit" or bool(patched)
    subject = (command_of(parsed) if kind == SHELL else "") or arguments
    mentioned = " ".join(patched) or (target_of(parsed) if edits else subject[:MAX_SCANNED_CHARS])
    files = frozenset(re.findall(_FILE, mentioned.replace("\\n", " ")))
    stays = kind in LEFT_ALONE or not known.instruction_files.isdisjoint(map(str.lower, files))
    families = {step.family for step in classify(subject, known).steps} if kind == SHELL else set()
    quotes_source = kind == "search" or not families.isdisjoint(("search", "vcs"))
    reads_source = "read" in families or not (families or quotes_source)
    return Purpose(subject, files, edits, reads_source and not edits, quotes_source and not edits, stays)
