"""What the readers share."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from profiler.history.events import Event, ToolCall
from profiler.history.record import Record, well_formed
from termprune.engine.tokens import estimate
from termprune.log.turns import Place, Sizes, Turn, Usage

MAX_SAVED_OUTPUT = 16 * 2**20  # bytes; of a larger one, the part in the history is imported
MAX_NOTE = 2**16  # bytes of a file that names a project
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class HistoryReader:
    """Turns the records of one history into events."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.stem = well_formed(
            Path(path.name.removesuffix(".gz").removesuffix(".zst")).stem
        )  # for a history that names no session
        self.pending: dict[str, ToolCall] = {}  # calls that wait for their result, by id
        self._unsent: Counter[Place] = Counter()  # tokens of prompts since each context's last request
        self._prompt_sizes: dict[str, int] = {}  # by request
        self.began = 0.0  # the time of the first request
        self._first_contexts: dict[Place, int] = {}

    @staticmethod
    def usual_files() -> Iterable[Path]:
        return ()

    @staticmethod
    def holds_any(path: Path, sessions: Collection[str]) -> bool:
        """Tells, without opening it, whether one of the usual files may hold one of these sessions."""
        return any(name in sessions for name in _UUID.findall(str(path)))

    @staticmethod
    def recognises(record: Record) -> bool:
        raise NotImplementedError

    def read(self, record: Record) -> Iterable[Event]:
        raise NotImplementedError

    def finish(self) -> Iterable[Event]:
        return ()

    def prompted(self, place: Place, text: str) -> None:
        """Notes text that the person or the host added, which the context's next request is the first to read."""
        self._unsent[place] += estimate(text)

    def has_answered(self, place: Place) -> bool:
        return place in self._first_contexts

    def turn(
        self,
        place: Place,
        host_id: str,
        time: float,
        model: str,
        usage: Usage,
        reply: str = "",
        arguments: Iterable[Record] = (),
    ) -> Turn:
        """Returns the turn with the sizes of its text. It may be asked for again, when more of it is known."""
        if usage.context and host_id not in self._prompt_sizes:
            self._prompt_sizes[host_id] = self._unsent.pop(place, 0)
            self._first_contexts.setdefault(place, usage.context)
            self.began = self.began or time
        written = estimate(reply.strip()), sum(estimate(given.as_json()) for given in arguments if given)
        sizes = Sizes(self._prompt_sizes.get(host_id, 0), *written, self._first_contexts.get(place, 0))
        return Turn(place, host_id, time, model, usage, sizes)


def saved_output(folder: Path, recorded_path: str) -> str:
    """Returns an output that the host kept in `folder`. A history chooses only the name, so it leads nowhere else."""
    return small_file(folder / PureWindowsPath(recorded_path).name, MAX_SAVED_OUTPUT) if recorded_path else ""


def small_file(path: Path, limit: int = MAX_NOTE) -> str:
    with suppress(OSError, ValueError):
        if path.is_file() and not path.is_symlink() and path.stat().st_size <= limit:
            return path.read_bytes().decode("utf-8-sig", "replace")
    return ""
