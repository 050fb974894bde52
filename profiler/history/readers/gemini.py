"""Gemini CLI: `tmp/<project>/chats/session-*.jsonl`, or one JSON document in older releases."""

from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from profiler.history.events import Compaction, Event, Said, ToolCall, Unknown, asked
from profiler.history.readers.base import HistoryReader, saved_output, small_file
from profiler.history.record import Record, well_formed
from termprune.hosts import gemini
from termprune.log.turns import Place, Usage

WITHOUT_CALLS = ("user", "info", "warning", "error")


class Gemini(HistoryReader):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        chats = next((folder for folder in list(path.parents)[:2] if folder.name == "chats"), None)
        self.folder = chats.parent if chats else path.parent
        project = small_file(self.folder / ".project_root") or well_formed(self.folder.name if chats else "")
        self.place = Place("gemini", self.stem, "", project.strip())
        self.prompts: set[str] = set()  # a message is written again when it changes
        # A sub-agent's file is in a folder named after its parent's session.
        self.parent = well_formed(path.parent.name) if chats and chats != path.parent else ""

    @staticmethod
    def usual_files() -> Iterator[Path]:
        home = Path(gemini.folder())
        for folder in (home, home.parent / ".cache" / home.name):  # the second is used in the sandbox of macOS
            yield from (path for path in folder.glob("tmp/*/chats/**/*") if path.suffix in (".json", ".jsonl"))

    @staticmethod
    def recognises(record: Record) -> bool:
        return "sessionId" in record and "projectHash" in record

    def read(self, record: Record) -> Iterator[Event]:
        if self.recognises(record):
            own = record.text("sessionId") or self.stem
            self.place = self.place._replace(session=self.parent or own, subagent=own if self.parent else "")
            messages = record.each("messages")
        elif "$set" in record:
            messages = record["$set"].each("messages")
        elif "$rewindTo" in record or "$patch" in record:  # the calls that these take back were still paid for
            messages = []
        else:
            messages = [record]
        for message in messages:
            if message.text("type") == "gemini":
                yield from self._response(message)
            elif message.text("type") == "user" and "<state_snapshot>" in message.content("content"):
                yield Compaction(self.place, message.time("timestamp"))  # the summary, which replaces the context
            elif message.text("type") == "user" and message.text("id") not in self.prompts:
                self.prompts.add(message.text("id"))
                self.prompted(self.place, message.content("content"))
            elif message.text("type") not in WITHOUT_CALLS:
                yield Unknown(message.text("type"))

    def _response(self, message: Record) -> Iterator[Event]:
        step, time, tokens = message.text("id"), message.time("timestamp"), message["tokens"]
        output = tokens.count("output") + tokens.count("thoughts")
        usage = Usage.from_total(tokens.count("input"), tokens.count("cached"), 0, output)
        requests = message.each("toolCalls")
        reply, given = message.content("content"), [request["args"] for request in requests]
        yield self.turn(self.place, step, time, message.text("model"), usage, reply, given)
        words = [part.strings() for part in (*message.each("thoughts"), *given)]
        yield Said(self.place, step, "\n".join([reply, *words]))
        for request in requests:
            if results := request.each("result"):
                name, arguments = request.text("name"), request["args"]
                command = arguments.text("command") if name in gemini.TERMINALS else ""
                call = asked(self.place, request.text("id"), step, name, arguments, command, time)
                response = results[0]["functionResponse"]["response"]
                call.time = request.time("timestamp") or time
                call.output = response.text("output") or response.text("error")
                if call.terminal:
                    self._unwrap(call, request)
                yield call

    def _unwrap(self, call: ToolCall, request: Record) -> None:
        call.output, call.exit_code, _, saved = gemini.unwrap(call.output)
        if saved:
            folder = self.folder / "tool-outputs" / f"session-{PureWindowsPath(self.place.session).name}"
            call.restore(gemini.unwrap(saved_output(folder, saved)).output or request.text("resultDisplay"))
