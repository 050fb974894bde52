"""What the readers share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from profiler.history.events import Event, ToolCall
from profiler.history.record import Record, well_formed

MAX_SAVED_OUTPUT = 16 * 2**20  # bytes; of a larger one, the part in the history is imported
MAX_NOTE = 2**16  # bytes of a file that names a project


class HistoryReader(ABC):
    """Turns the records of one history into events."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.pending: dict[str, ToolCall] = {}  # calls that wait for their result, by id

    @staticmethod
    @abstractmethod
    def recognises(record: Record) -> bool: ...

    @abstractmethod
    def read(self, record: Record) -> Iterable[Event]: ...

    def finish(self) -> Iterable[Event]:
        return ()

    @property
    def stem(self) -> str:
        """The file's name without its endings, for a history that does not name its session."""
        return well_formed(Path(self.path.name.removesuffix(".gz")).stem)


def saved_output(folder: Path, recorded_path: str) -> str | None:
    """An output that the host kept in `folder`. A history chooses only the name, so it can lead to no other file."""
    return small_file(folder / PureWindowsPath(recorded_path).name, MAX_SAVED_OUTPUT)


def small_file(path: Path, limit: int = MAX_NOTE) -> str | None:
    try:
        if path.is_file() and not path.is_symlink() and path.stat().st_size <= limit:
            return path.read_bytes().decode("utf-8-sig", "replace")
    except (OSError, ValueError):
        pass
    return None
