"""The columns of each table, and which of them give way when there is little room."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import attrgetter
from typing import Any, Generic, TypeVar

from rich.text import Text

from profiler.report.charts import Bar
from profiler.report.words import UNKNOWN, amount, literal

Item = TypeVar("Item")

# The style names that cells use, as plain terminal colours. The app takes them from its theme instead.
TONES = {"muted": "dim", "good": "green", "warn": "yellow", "bad": "red", "accent": "cyan", "chart": "blue"}
ROOMY = 20  # spare cells that the name gets before a bar widens
WIDEST_BAR = 36
LONGEST_CELL = 400
BAR_TITLE = " "


@dataclass(frozen=True)
class Column(Generic[Item]):
    title: str
    width: int  # the least width, for the column that stretches
    cell: Callable[[Item], Text | str | Bar]
    optional: int = 0  # the higher, the sooner it is left out
    numeric: bool = True
    stretches: bool = False
    field: str = ""  # the attribute of an item to sort by; by default, the text of the cell

    def text(self, item: Item, width: int) -> Text:
        cell = self.cell(item)
        if isinstance(cell, Bar):
            return cell.drawn(width)
        return cell if isinstance(cell, Text) else literal(cell, "muted" if cell in (UNKNOWN, "0") else "")

    def sorted(self, items: Sequence[Item], descending: bool) -> list[Item]:
        """What is not known comes last either way."""

        def value(item: Item) -> Any:
            return attrgetter(self.field)(item) if self.field else self.text(item, 0).plain.lower()

        known = sorted((item for item in items if value(item) is not None), key=value, reverse=descending)
        return known + [item for item in items if value(item) is None]


def name_column(title: str, width: int, cell: Callable[[Item], Text | str], field: str = "") -> Column[Item]:
    return Column(title, width, cell, numeric=False, stretches=True, field=field)


def number_column(
    title: str, field: str, optional: int = 0, written: Callable[[Any], str] = amount, tone: str = "", width: int = 7
) -> Column[Any]:
    """Shows one attribute of each item, muted if it is zero or unknown, and as bad if it is negative."""

    def cell(item: object) -> Text:
        value = attrgetter(field)(item)
        return literal(written(value), "muted" if not value else "bad" if value < 0 else tone)

    return Column(title, max(len(title), width), cell, optional, field=field)


def muted_column(title: str, width: int, field: str, optional: int, written: Callable[[Any], str] = str) -> Column[Any]:
    return Column(
        title, width, lambda item: literal(written(getattr(item, field)), "muted"), optional, False, field=field
    )


def bar_column(items: Sequence[Item], size: Callable[[Item], float], optional: int = 1) -> Column[Item]:
    largest = max(map(size, items), default=0)
    return Column(BAR_TITLE, 10, lambda item: Bar(size(item), largest), optional, numeric=False)


class Layout(Generic[Item]):
    """The columns that fit a width, each with its share of it."""

    def __init__(self, columns: Sequence[Column[Item]], width: int) -> None:
        self.columns = kept = list(columns)
        self.gap = 1

        def spare() -> int:
            return width + self.gap - sum(column.width + self.gap for column in kept)

        while spare() < 0 and any(column.optional for column in kept):
            kept.remove(max(kept, key=lambda column: column.optional))
        if spare() >= 2 * len(kept):
            self.gap = 2
        bar = next((column for column in kept if column.title == BAR_TITLE), None)
        for_bar = max(0, min(WIDEST_BAR - bar.width, (spare() - ROOMY) // 2)) if bar else 0
        self.widths = [
            max(1, column.width + (spare() - for_bar if column.stretches else for_bar if column is bar else 0))
            for column in kept
        ]

    def row(self, item: Item) -> Text:
        return self._line([column.text(item, width) for column, width in zip(self.columns, self.widths, strict=True)])

    def header(self, sorted_by: str | None = None) -> Text:
        return self._line([literal(each.title, "tab" if each.title == sorted_by else "muted") for each in self.columns])

    def column_at(self, x: int) -> Column[Item]:
        ends = list(accumulate(width + self.gap for width in self.widths))
        return self.columns[min(bisect_right(ends, x), len(ends) - 1)]

    def _line(self, cells: list[Text]) -> Text:
        for column, width, cell in zip(self.columns, self.widths, cells, strict=True):
            cell.truncate(width, overflow="ellipsis")
            pad = cell.pad_left if column.numeric else cell.pad_right
            pad(width - cell.cell_len)
        return Text(" " * self.gap, no_wrap=True).join(cells)
