"""VS Code chat: `workspaceStorage/<hash>/chatSessions/<session>.jsonl`, a log of changes to one JSON document."""

import os
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import platformdirs

from profiler.history.events import Event, Said, ToolCall, Unknown, asked
from profiler.history.readers.base import HistoryReader, small_file
from profiler.history.record import Record
from termprune.hosts import vscode
from termprune.hosts.common import chosen_folder
from termprune.log.turns import Place, Turn, Usage

INITIAL, SET, APPEND, DELETE = range(4)
MAX_SKIPPED_CALLS = 20  # that have no part in the response
CHAT_FOLDERS = ("workspaceStorage/*/chatSessions", "globalStorage/emptyWindowChatSessions")
EDITORS = ("Code", "Code - Insiders", "VSCodium")


class VSCode(HistoryReader):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.chat = Record(None)

    @staticmethod
    def usual_files() -> Iterator[Path]:
        folders = [platformdirs.user_config_dir(name, appauthor=False, roaming=True) for name in EDITORS]
        folders.append(chosen_folder("XDG_DATA_HOME", "~/.local/share", "code-server"))
        folders.append(chosen_folder("VSCODE_AGENT_FOLDER", "~/.vscode-server", "data"))
        folders += [f"{portable}/user-data"] if (portable := os.environ.get("VSCODE_PORTABLE")) else []
        for folder in folders:
            for chats, ending in product(CHAT_FOLDERS, ("json", "jsonl")):
                yield from Path(folder).glob(f"User/{chats}/*.{ending}")

    @staticmethod
    def recognises(record: Record) -> bool:
        document = record["v"] if record.number("kind") == INITIAL else record
        return "requests" in document and ("sessionId" in document or "responderUsername" in document)

    def read(self, record: Record) -> Iterator[Event]:
        if self.recognises(record):
            self.chat = record["v"] or record
            return
        try:
            _apply(record, self.chat.fields)
        except (LookupError, TypeError, ValueError):
            yield Unknown("change")

    def finish(self) -> Iterator[Event]:
        requests = self.chat.each("requests")
        # An exported chat has no id of its own, and every export is called chat.json at first.
        session = self.chat.text("sessionId") or "".join(request.text("requestId") for request in requests[:1])
        place = Place("vscode", session or self.stem, "", self._project())
        for request in requests:
            yield from _calls(place, request)
            yield self._last_turn(place, request)

    def _last_turn(self, place: Place, request: Record) -> Turn:
        """Only the last model call of a request has its usage recorded."""
        metadata, model = request["result"]["metadata"], request.text("modelId").rpartition("/")[2]
        ended = request.time("timestamp") + request["result"]["timings"].count("totalElapsed") / 1000
        usage = Usage(metadata.count("promptTokens"), output=metadata.count("outputTokens"))
        self.prompted(place, request["message"].text("text"))
        return self.turn(place, request.text("requestId"), ended, model, usage)

    def _project(self) -> str:
        workspace = Record.parse(small_file(self.path.parent.parent / "workspace.json"))
        path = unquote("/" + workspace.text("folder").partition("://")[2].partition("/")[2])
        return path[1:] if path[2:3] == ":" else path.rstrip("/")  # /c:/src is c:/src


def _apply(change: Record, document: Any) -> None:
    *parents, key = change.sequence("k")
    for parent in parents:
        document = document[parent]
    kind = change.number("kind")
    if kind == SET:
        document[key] = change.fields.get("v")
    elif kind == APPEND:
        items = Record({"items": document.get(key) if isinstance(document, dict) else document[key]}).sequence("items")
        del items[change.count("i") if "i" in change else len(items) :]
        items += change.sequence("v")
        document[key] = items
    elif kind == DELETE:
        document[key] = None
    else:
        raise ValueError(kind)


def _calls(place: Place, request: Record) -> Iterator[Event]:
    time, metadata = request.time("timestamp"), request["result"]["metadata"]
    results = metadata["toolCallResults"]
    answers = {_bare(key): _answer(results[key]) for key in results.fields}
    asks = {_bare(ask.text("id")): ask for turn in metadata.each("toolCallRounds") for ask in turn.each("toolCalls")}
    parts = request.each("response")
    named = {_bare(part.text("toolCallId")) for part in parts}
    unclaimed = {key: ask for key, ask in asks.items() if key not in named}
    for index, part in enumerate(parts):
        step = f"{request.text('requestId')}/{index}"
        if part.text("kind") != "toolInvocationSerialized":
            yield Said(place, step, part.text("value"))
            continue
        host_id, terminal = _bare(part.text("toolCallId")), part["toolSpecificData"]
        ask = asks.get(host_id) or _claim(unclaimed, part)
        arguments = Record.parse(ask.text("arguments") or part["resultDetails"].text("input"))
        command = terminal["commandLine"].text("original")
        yield Said(place, step, command or arguments.strings())
        call = asked(place, host_id, step, ask.text("name") or part.text("toolId"), arguments, command, time)
        outputs = part["resultDetails"].each("output")
        call.output = answers.get(_bare(ask.text("id")) or host_id) or "\n".join(
            item.text("value") for item in outputs if item.flag("isText")
        )
        if call.terminal:
            _add_terminal_state(call, terminal)
        time = call.time = max(call.time, time + 0.001)  # other calls have no time of their own, only an order
        if call.output or call.exit_code is not None or "result" in request:  # else its result is still to come
            yield call


def _claim(asks: dict[str, Record], part: Record) -> Record:
    """Some releases give a part an id of its own. It is then the next call of the same command, or of a like tool."""
    command = part["toolSpecificData"]["commandLine"].text("original")
    tool = part.text("toolId").rpartition("_")[2].lower()  # copilot_readFile is the model's read_file

    def unlikeness(key: str) -> tuple[bool, bool]:
        asked_command = Record.parse(asks[key].text("arguments")).text("command")
        return asked_command != command, tool not in asks[key].text("name").replace("_", "")

    best = min(islice(asks, MAX_SKIPPED_CALLS), key=unlikeness, default=None)
    return Record(None) if best is None else asks.pop(best)


def _add_terminal_state(call: ToolCall, terminal: Record) -> None:
    state = terminal["terminalCommandState"]
    call.exit_code, call.duration_ms = state.number("exitCode"), state.number("duration")
    call.started = state.time("timestamp") or call.started
    call.time = call.started + state.count("duration") / 1000
    whole = terminal["terminalCommandOutput"].text("text").replace("\r\n", "\n")
    call.output = vscode.unwrap(call.output).output or whole
    call.restore(whole)


def _bare(host_id: str) -> str:
    """Copilot adds a counter to the provider's id in some places."""
    return host_id.partition("__vscode-")[0]


def _answer(result: Record) -> str:
    """What the model got: plain values, or the leaves of a tree of prompt elements."""
    pieces, stack = [], result.each("content")[::-1]
    while stack:
        node = stack.pop()
        pieces.append(node.text("value") or node.text("text"))
        stack += [tree] if (tree := node["value"]["node"]) else node.each("children")[::-1]
    return "".join(pieces)
