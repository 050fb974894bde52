"""The text that the agent reads, and where each line of it came from."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from termprune.engine.result import Draft, Omission, Result
from termprune.engine.terminal import split_lines


class ShownLine(NamedTuple):
    """A line of a view. `number` is the original line that it shows, stands above, or starts to stand in for."""

    text: str
    number: int
    kind: Literal["kept", "heading", "marker", "footer"]


def render(draft: Draft, total: int, exit_code: int | None, call_id: str, shortened: bool) -> str:
    lines = [line.text for line in lay_out(draft)]
    if draft.totals:
        lines.append(f"[to list a cause: termprune show {call_id or 'ID'} --like LINE]")
    if draft.numbered or shortened or draft.rewritten or any(gap.marker for gap in draft.omitted):
        lines.append(_footer(draft, total, exit_code, call_id))
    return "\n".join(lines) + "\n"


def lay_out(draft: Draft) -> Iterator[ShownLine]:
    """Yields every line of the view but its footer."""
    markers = [gap for gap in reversed(draft.omitted) if gap.marker]
    if draft.opening:
        yield ShownLine(draft.opening, 1, "marker")
    for row in draft.rows:
        while markers and markers[-1].first < row.number:
            yield from _marker(markers.pop())
        if row.above:
            yield ShownLine(row.above, row.number, "heading")
        yield ShownLine(f"{row.number}| {row.text}".rstrip() if draft.numbered else row.text, row.number, "kept")
        if row.below:
            yield ShownLine(row.below, row.number, "marker")
    for gap in reversed(markers):
        yield from _marker(gap)


def shown_lines(result: Result) -> list[ShownLine]:
    """Returns each line of a result's text with its origin."""
    if result.draft is None:
        return [ShownLine(text, number, "kept") for number, text in enumerate(split_lines(result.text), 1)]
    texts = result.text.removesuffix("\n").split("\n")
    body = [line._replace(text=text) for line, text in zip(lay_out(result.draft), texts, strict=False)]
    return body + [ShownLine(text, body[-1].number if body else 1, "footer") for text in texts[len(body) :]]


def _marker(gap: Omission) -> list[ShownLine]:
    lines = gap.first if gap.first == gap.last else f"{gap.first}-{gap.last}"
    return [ShownLine(text, gap.first, "marker") for text in [f"[{lines}: {gap.marker}]", *[""] * gap.blank_lines]]


def _footer(draft: Draft, total: int, exit_code: int | None, call_id: str) -> str:
    omitted = sum(gap.last - gap.first + 1 for gap in draft.omitted if draft.numbered or gap.marker)
    status = "" if exit_code is None else f"exit {exit_code}; "
    status += f"{draft.totals}; " if draft.totals else ""
    cut = f"{omitted} of {total} lines omitted" if omitted else draft.rewritten or "lines shortened"
    return f"[{status}{cut}: termprune show {call_id or 'ID'} FROM-TO]"
