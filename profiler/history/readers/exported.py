"""The files that `termprune export` writes. A file's name becomes the project, so a report can list each person."""

from collections.abc import Iterator
from pathlib import Path

from profiler.history.events import Compaction, Event, SharedCall, Unknown
from profiler.history.readers.base import HistoryReader
from profiler.history.record import Record
from profiler.history.sharing import FORMAT, own_origin
from termprune.errors import TermpruneError
from termprune.log.sharing import CALL_COUNTS
from termprune.log.turns import SIZE_COLUMNS, USAGE_COLUMNS, Place, Sizes, Turn, Usage


class Exported(HistoryReader):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.own_origin = own_origin()

    @staticmethod
    def recognises(record: Record) -> bool:
        return "termprune_export" in record

    def read(self, record: Record) -> Iterator[Event]:
        if record.count("termprune_export") > FORMAT:
            raise TermpruneError("a newer termprune wrote it; upgrade termprune")
        if record.text("origin") == self.own_origin:
            return
        kind, host_id, time = record.text("type"), record.text("id"), record.time("time")
        place = Place(record.text("agent"), record.text("session"), record.text("subagent"), self.stem)
        if kind == "request":
            usage, sizes = Usage(*map(record.count, USAGE_COLUMNS)), Sizes(*map(record.count, SIZE_COLUMNS))
            usage = usage._replace(cache_write_1h=min(usage.cache_write_1h, usage.cache_write))
            yield Turn(place, host_id, time, record.text("model"), usage, sizes, max(record.count("requests"), 1))
        elif kind == "call" and host_id:
            figures: dict[str, object] = {column: record.count(column) for column in CALL_COUNTS}
            figures |= {column: record.number(column) for column in ("exit_code", "duration_ms")}
            figures |= {"tool": record.text("tool"), "family": record.text("family"), "program": record.text("family")}
            yield SharedCall(place, host_id, time, figures, record.count("tokens_fetched"))
        else:
            yield Compaction(place, time) if kind == "compaction" else Unknown(kind)
