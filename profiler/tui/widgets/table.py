"""Rows in columns that fit the width, narrowed by a search."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from typing import ClassVar, Generic

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.content import Content

from profiler.report.columns import Column, Item, Layout
from profiler.report.words import printable
from profiler.tui.widgets.rows import Rows


class Table(Rows, Generic[Item]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "clear_search", "Clear the search", show=False),
        Binding("s", "sort", "Sort", tooltip="Sort by the next column; a click on a heading sorts too"),
        Binding("S", "reverse", "Reverse the order", show=False),
    ]

    class Requeried(Rows.Moved):
        """For a table that holds only the first of many rows, and must ask again after a search or a sort."""

    def __init__(self, title: str, id: str) -> None:
        super().__init__(title, id)
        self.items: Sequence[Item] = ()
        self._all: Sequence[Item] = ()
        self._label: Callable[[Item], str] = str
        self._empty = ""
        self._columns: Sequence[Column[Item]] = ()
        self._sort_title: str | None = None
        self.descending = True
        self._layout: Callable[[int], Layout[Item]] = partial(Layout, ())

    @property
    def current(self) -> Item | None:
        return self.items[self.cursor] if self.items else None

    def show(
        self,
        columns: Sequence[Column[Item]],
        items: Sequence[Item],
        label: Callable[[Item], str],
        empty: str,
        cursor_on: Hashable = None,
    ) -> None:
        """`label` is what a search looks in, and tells the cursor which row it was on."""
        if cursor_on is None and self.cursor:
            cursor_on = self.current_label
        self._columns, self._all, self._label, self._empty = columns, items, label, empty
        self.header_lines = int(any(column.title for column in columns))
        self._layout = cache(partial(Layout, columns))
        self._narrow(cursor_on, self.cursor)
        self.refresh_bindings()

    @property
    def current_label(self) -> str | None:
        return self._label(self.items[self.cursor]) if self.items else None

    def wait(self, message: str) -> None:
        """Empties the table, and forgets its search and its order, until the next `show`."""
        self.query_text, self._sort_title = "", None
        self.show((), (), str, message)

    def search(self, text: str) -> None:
        if text != self.query_text:
            self.query_text = text
            self._narrow(None if text else self.current_label, 0)
            self.post_message(self.Requeried(self))

    def _narrow(self, cursor_on: Hashable, otherwise: int) -> None:
        wanted = self.query_text.lower()
        self.items = [item for item in self._all if wanted in self._label(item).lower()] if wanted else self._all
        self.placeholder = "Nothing matches. Escape clears the search." if wanted else self._empty
        remarks = [f"/{printable(self.query_text)}: {len(self.items):,}"] if wanted else []
        if column := self.sorted_by:
            self.items = column.sorted(self.items, self.descending)
            remarks.append(f"{'↓' if self.descending else '↑'} {column.title}")
        self.border_subtitle = Content(" · ".join(remarks))
        labels = () if cursor_on is None else map(self._label, self.items)
        self.set_count(
            len(self.items), next((row for row, label in enumerate(labels) if label == cursor_on), otherwise)
        )

    @property
    def sorted_by(self) -> Column[Item] | None:
        return next((column for column in self._columns if column.title == self._sort_title), None)

    def _sort(self, column: Column[Item] | None, descending: bool) -> None:
        self._sort_title, self.descending = column.title if column else None, descending
        self._narrow(None, 0)
        self.post_message(self.Requeried(self))

    def action_sort(self) -> None:
        """Goes through the columns in sight, and then back to the table's own order."""
        choices = [None, *(column for column in self._layout(self.row_width).columns if column.title.strip())]
        column = choices[(choices.index(self.sorted_by) + 1) % len(choices) if self.sorted_by in choices else 0]
        self._sort(column, column is None or column.numeric)

    def action_reverse(self) -> None:
        self._sort(self.sorted_by, not self.descending)

    def click_header(self, x: int) -> None:
        column = self._layout(self.row_width).column_at(x)
        if column.title.strip():
            self._sort(column, not self.descending if column is self.sorted_by else column.numeric)

    def draw_header(self, width: int) -> Text:
        return self._layout(width).header(self._sort_title)

    def draw_row(self, index: int, width: int) -> Text:
        return self._layout(width).row(self.items[index])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        possible = {"clear_search": self.query_text, "sort": self.header_lines, "reverse": self._sort_title}
        return bool(possible.get(action, True))

    def action_clear_search(self) -> None:
        self.search("")
