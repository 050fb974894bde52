"""What goes into the engine, what passes between its stages, and what comes out."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from termprune.engine.fingerprints import Seen
from termprune.engine.terminal import plain, split_lines


class Row(NamedTuple):
    """A line that is shown. `above` and `below` are remarks of ours, each on a line of its own."""

    number: int
    text: str
    above: str = ""
    below: str = ""


class Omission(NamedTuple):
    """An inclusive range that is not shown. With a `marker`, the agent is told so in its place."""

    first: int
    last: int
    reason: str
    rule: str
    marker: str = ""
    source: str = ""  # the id of the earlier call that the marker points to
    blank_lines: int = 0  # after the marker, for a host that numbers the lines after us


class Draft(NamedTuple):
    rows: list[Row]
    omitted: list[Omission]
    numbered: bool
    totals: str = ""  # for the footer, such as "287 errors of 19 causes"
    opening: str = ""  # a remark above the first row
    rewritten: str = ""  # for the footer: how the lines were respelled, if they were
    since: str = ""  # the id of the earlier run that the opening speaks of


class Earlier(NamedTuple):
    """A previous call in the same agent's context."""

    id: str
    tool: str
    command: str
    seen: Seen


class Request(NamedTuple):
    """`limit` is the most characters that the host accepts. `earlier` is newest first."""

    command: str = ""
    exit_code: int | None = None
    task: str | None = None
    budget: int | None = None
    limit: int | None = None
    earlier: Iterable[Earlier] = ()
    budgets: Mapping[str, int] = {}  # the person's own, by family
    pinned: Collection[int] = ()  # numbers of lines to show whatever their rank
    tool: str = "shell"  # for any other tool, `command` is its target
    numbered_from: int = 0  # the number that the host will put before our first line, if it numbers them


class Result(NamedTuple):
    """What the agent reads, and where each line of it came from. Token counts are estimates."""

    id: str
    text: str
    draft: Draft | None = None  # None when the output passes through whole
    tokens_raw: int = 0
    tokens: int = 0
    rules: Mapping[str, int] = {}  # rule id -> tokens saved
    family: str = "unknown"
    error_lines: int = 0
    overflowed: bool = False  # over the budget, and either of no known structure or cut among its strong lines
    program: str = ""  # of a line with several steps, the one that printed most
    run: Sequence[int] = ()  # checksums of the check and its errors, which its next run is compared with

    @property
    def changed(self) -> bool:
        return self.draft is not None

    @property
    def numbered(self) -> bool:
        return self.draft is not None and self.draft.numbered

    @property
    def lines(self) -> list[dict[str, Any]]:
        """Every kept line with its original number."""
        if self.draft is not None:
            return [{"number": row.number, "text": row.text} for row in self.draft.rows]
        return [{"number": number, "text": text} for number, text in enumerate(split_lines(plain(self.text)), 1)]

    @property
    def omitted(self) -> list[dict[str, Any]]:
        omitted = self.draft.omitted if self.draft else []
        return [{"from": gap.first, "to": gap.last, "reason": gap.reason, "rule": gap.rule} for gap in omitted]

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "text": self.text,
            "lines": self.lines,
            "omitted": self.omitted,
            "changed": self.changed,
            "tokens_raw": self.tokens_raw,
            "tokens": self.tokens,
        }
