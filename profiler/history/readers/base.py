"""What the readers share."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from profiler.history.events import Event, ToolCall
from profiler.history.record import Record, well_formed

MAX_SAVED_OUTPUT = 16 * 2**20  # bytes; of a larger one, the part in the history is imported
MAX_NOTE = 2**16  # bytes of a file that names a project


class HistoryReader:
    """Turns the records of one history into events."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.stem = well_formed(Path(path.name.removesuffix(".gz")).stem)  # for a history that names no session
        self.pending: dict[str, ToolCall] = {}  # calls that wait for their result, by id

    @staticmethod
    def usual_files() -> Iterable[Path]:
        return ()

    @staticmethod
    def recognises(record: Record) -> bool:
        raise NotImplementedError

    def read(self, record: Record) -> Iterable[Event]:
        raise NotImplementedError

    def finish(self) -> Iterable[Event]:
        return ()


def saved_output(folder: Path, recorded_path: str) -> str:
    """Returns an output that the host kept in `folder`. A history chooses only the name, so it leads nowhere else."""
    return small_file(folder / PureWindowsPath(recorded_path).name, MAX_SAVED_OUTPUT) if recorded_path else ""


def small_file(path: Path, limit: int = MAX_NOTE) -> str:
    with suppress(OSError, ValueError):
        if path.is_file() and not path.is_symlink() and path.stat().st_size <= limit:
            return path.read_bytes().decode("utf-8-sig", "replace")
    return ""
