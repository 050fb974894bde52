"""Bars and column charts made of block characters."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from profiler.report.words import amount, moment
from profiler.usage.context import Timeline

BLOCKS = " ▁▂▃▄▅▆▇█"
AXIS_WIDTH = 7


class Bar(NamedTuple):
    value: float
    largest: float
    prunable: int = 0

    def drawn(self, width: int) -> Text:
        """The prunable part has its own character as well as its own colour, for terminals without colour."""
        if self.value <= 0:
            return Text()
        length = max(1, round(width * self.value / self.largest))
        cut = round(length * self.prunable / self.value)
        return Text.assemble(("━" * (length - cut), "chart"), ("╍" * cut, "warn"))


def columns(heights: Sequence[float], top: float, rows: int, tones: Mapping[int, str], tone: str) -> list[Text]:
    """One character column for each height, top row first. Anything above zero is visible."""
    eighths = [max(1, round(height / top * rows * 8)) if height > 0 else 0 for height in heights]
    lines = []
    for row in reversed(range(rows)):
        line = Text.assemble(("".join(BLOCKS[min(8, max(0, level - row * 8))] for level in eighths), tone))
        for column, own_tone in tones.items():
            line.stylize(own_tone, column, column + 1)
        lines.append(line)
    return lines


def with_axis(lines: list[Text], top_label: str) -> list[Text]:
    labels = {len(lines) - 1: "0", 0: top_label}
    return [
        Text.assemble((f"{labels.get(row, ''):>{AXIS_WIDTH - 2}} {'┤' if row in labels else '│'}", "muted"), line)
        for row, line in enumerate(lines)
    ]


def span_labels(first: str, last: str, width: int) -> Text:
    fits = first != last and len(first) + len(last) < width
    return Text.assemble((" " * AXIS_WIDTH + first + (last.rjust(width - len(first)) if fits else ""), "muted"))


def context_chart(line: Timeline, width: int, height: int) -> Text:
    """Context over a session's steps. Below it, ▲ marks a compaction and a digit one of the largest jumps."""
    steps = len(line.sizes)
    if not steps:
        return Text.assemble(("Only sub-agents made calls in this session.", "muted"))
    width = max(1, min(width - AXIS_WIDTH, steps * 6))

    def first_column(step: int) -> int:
        return -(-step * width // steps) if width >= steps else ((step + 1) * width - 1) // steps

    def steps_in(column: int) -> slice:
        first = column * steps // width
        return slice(first, max(first + 1, (column + 1) * steps // width))

    marks = {first_column(jump.step): (str(rank), "warn") for rank, jump in reversed([*enumerate(line.jumps, 1)])}
    tones = dict.fromkeys(marks, "warn")
    marks |= {first_column(step): ("▲", "good") for step in line.compactions}
    top = max(line.sizes)
    plot = columns([max(line.sizes[steps_in(column)]) for column in range(width)], top, height - 2, tones, "chart")
    ruler = Text.assemble(
        ("└".rjust(AXIS_WIDTH), "muted"), *(marks.get(column, ("─", "muted")) for column in range(width))
    )
    times = span_labels(moment(line.times[0]), moment(line.times[-1]), width)
    return Text("\n", no_wrap=True).join([*with_axis(plot, amount(top)), ruler, times])


def context_title(line: Timeline) -> str:
    return "Context, as the provider reported it" if line.reported else "Tool output in the context, estimated"
