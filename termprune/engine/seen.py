"""Works out which lines a call put into the agent's context."""

from termprune.engine.fingerprints import Fingerprints, Seen, checksum, fingerprints
from termprune.engine.result import Draft, Row
from termprune.engine.rulebook import Rulebook
from termprune.engine.secrets import MASK, mask
from termprune.engine.terminal import written_lines
from termprune.engine.tools import ON_FILES, tool_kind

MAX_CHARS = 300_000  # no host shows more


def seen_in(text: str, draft: Draft | None, tool: str, rulebook: Rulebook, has_secrets: bool) -> Seen | None:
    """`draft` is the view of `text` that the agent got, or None if it got the whole text."""
    if draft is None and len(text) > MAX_CHARS:
        return None
    is_read = tool_kind(tool, rulebook.programs) in ON_FILES
    masks = rulebook if has_secrets else None
    if draft is None:
        return Seen(_fingerprints(written_lines(text), is_read, masks))
    folds = [gap for gap in draft.omitted if gap.source]
    lines = written_lines(text) if folds else []
    withheld = [line for gap in folds for line in lines[gap.first - 1 : gap.last]]
    shown, unshown = fingerprints_of(draft, is_read, masks)[1], _fingerprints(withheld, is_read, masks)
    return Seen(shown, withheld=unshown.texts, sources={draft.since, *(gap.source for gap in folds)} - {""})


def seen_written(text: str, rulebook: Rulebook) -> Seen:
    return Seen(_fingerprints(written_lines(text[:MAX_CHARS]), False, rulebook), written=True)


def fingerprints_of(draft: Draft, is_read: bool, masks: Rulebook | None = None) -> tuple[list[Row], Fingerprints]:
    """Returns the rows as they are shown, with an unseen one in place of each marker, and their fingerprints."""
    markers = [Row(gap.first, "…") for gap in draft.omitted if gap.marker]
    rows = sorted(draft.rows + markers, key=lambda row: row.number) if markers else draft.rows
    prints = _fingerprints([row.text for row in rows], is_read, masks)
    gutters = [
        checksum(f"{row.above}\n{gutter}\n{row.below}") if row.above or row.below else gutter
        for row, gutter in zip(rows, prints.gutters, strict=True)
    ]
    return rows, prints._replace(gutters=gutters)


def _fingerprints(lines: list[str], is_read: bool, masks: Rulebook | None) -> Fingerprints:
    """A line that is shortened or masked may hide a difference. A secret's checksum would also help to guess it."""
    if masks and lines:
        lines = mask("\n".join(lines), masks).split("\n")
    return fingerprints([None if "…" in line or MASK in line else line for line in lines], is_read)
