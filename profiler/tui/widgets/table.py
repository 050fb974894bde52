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
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "clear_search", "Clear the search", show=False)]

    class Searched(Rows.Moved):
        """For a table that holds only the first of many rows, and has to ask for those that match."""

    def __init__(self, title: str, id: str) -> None:
        super().__init__(title, id)
        self.items: Sequence[Item] = ()
        self._all: Sequence[Item] = ()
        self._label: Callable[[Item], str] = str
        self._empty = ""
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
        self._all, self._label, self._empty = items, label, empty
        self.header_lines = int(any(column.title for column in columns))
        self._layout = cache(partial(Layout, columns))
        self._narrow(cursor_on, self.cursor)

    @property
    def current_label(self) -> str | None:
        return self._label(self.items[self.cursor]) if self.items else None

    def wait(self, message: str) -> None:
        """Empties the table, and forgets its search, until the next `show`."""
        self.query_text = ""
        self.show((), (), str, message)

    def search(self, text: str) -> None:
        if text != self.query_text:
            self.query_text = text
            self._narrow(None if text else self.current_label, 0)
            self.post_message(self.Searched(self))

    def _narrow(self, cursor_on: Hashable, otherwise: int) -> None:
        wanted = self.query_text.lower()
        self.items = [item for item in self._all if wanted in self._label(item).lower()] if wanted else self._all
        self.placeholder = "Nothing matches. Escape clears the search." if wanted else self._empty
        self.border_subtitle = Content(f"/{printable(self.query_text)}: {len(self.items):,}" if wanted else "")
        labels = () if cursor_on is None else map(self._label, self.items)
        self.set_count(
            len(self.items), next((row for row, label in enumerate(labels) if label == cursor_on), otherwise)
        )

    def draw_header(self, width: int) -> Text:
        return self._layout(width).header()

    def draw_row(self, index: int, width: int) -> Text:
        return self._layout(width).row(self.items[index])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "clear_search" or bool(self.query_text)

    def action_clear_search(self) -> None:
        self.search("")
