"""What an import did."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from profiler.report.words import counted

KINDS_NAMED = 4


@dataclass
class ImportSummary:
    files: int = 0  # histories, whether or not they had changed
    calls: int = 0
    known: int = 0  # calls of changed histories that were in the log already
    turns: int = 0
    compactions: int = 0
    unknown: Counter[str] = field(default_factory=Counter)  # records, by their kind
    bad_counts: set[str] = field(default_factory=set)  # the names of fields
    others: dict[Path, str] = field(default_factory=dict)  # files that are no history, each with a line that says so
    failures: dict[Path, str] = field(default_factory=dict)  # could not be read to the end

    @property
    def problems(self) -> list[str]:
        return list(self.failures.values())

    def describe(self) -> str:
        histories = f"{self.files:,} {'history' if self.files == 1 else 'histories'}"
        added = f"{counted(self.calls, 'call')} and {counted(self.turns, 'model response')}"
        lines = [f"Imported {added} from {histories}." if self.calls or self.turns else f"Nothing new in {histories}."]
        if self.known:
            lines.append(f"Already in the log: {counted(self.known, 'call')}.")
        if self.unknown:
            kinds = ", ".join(f"{kind[:40]!r} ({count:,})" for kind, count in self.unknown.most_common(KINDS_NAMED))
            more = ", ..." if len(self.unknown) > KINDS_NAMED else "."
            lines.append(f"Skipped {counted(self.unknown.total(), 'unknown record')}: {kinds}{more}")
        if self.bad_counts:
            names = ", ".join(sorted(self.bad_counts))
            lines.append(f"Some values of {names} are not counts and were read as 0, so the bill may be too low.")
        if self.others:
            lines.append(f"Skipped {counted(len(self.others), 'file')} of no known format.")
        return "\n".join(lines)
