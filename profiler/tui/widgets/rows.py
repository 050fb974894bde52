"""A list with a cursor that draws only the rows in sight, so its length costs nothing."""

from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from profiler.report.words import literal
from profiler.tui.widgets.search import SearchPrompt


class Rows(ScrollView, can_focus=True, inherit_bindings=False):
    header_lines = 0
    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)", "Next row", show=False),
        Binding("up,k", "move(-1)", "Previous row", show=False),
        Binding("pagedown", "page(1)", "Next page", show=False),
        Binding("pageup", "page(-1)", "Previous page", show=False),
        Binding("home,g", "jump(0)", "First row", show=False),
        Binding("end,G", "jump(-1)", "Last row", show=False),
        Binding("enter", "select", "Open", show=False),
        Binding("slash", "search", "Search"),
    ]

    @dataclass
    class Moved(Message):
        rows: "Rows"

        @property
        def control(self) -> "Rows":
            return self.rows

    class Highlighted(Moved):
        """The cursor is on another row, or another row is under the cursor."""

    class Selected(Moved):
        """Enter, or a double click."""

    def __init__(self, title: str, id: str) -> None:
        super().__init__(id=id)
        self.border_title = title
        self.cursor = 0
        self.count = 0
        self.query_text = ""
        self.placeholder = "Reading…"

    def draw_header(self, width: int) -> Text:
        return Text()

    def click_header(self, x: int) -> None:
        pass

    def draw_row(self, index: int, width: int) -> Text:
        raise NotImplementedError

    def search(self, text: str) -> None:
        raise NotImplementedError

    def set_count(self, count: int, cursor: int) -> None:
        self.count = count
        self.virtual_size = Size(0, count + self.header_lines)
        self.move_to(cursor)

    @property
    def row_width(self) -> int:
        return max(1, self.scrollable_content_region.width - 2)

    @property
    def page_height(self) -> int:
        return max(1, self.size.height - self.header_lines)

    def move_to(self, index: int, *, centre: bool = False, announce: bool = True) -> None:
        self.cursor = max(0, min(index, self.count - 1))
        top = self.scroll_offset.y
        if not top <= self.cursor < top + self.page_height:
            top = self.cursor - (self.page_height // 2 if centre else 0 if self.cursor < top else self.page_height - 1)
        self.scroll_to(y=top, animate=False, immediate=True, force=True)
        self.refresh()
        if announce:
            self.post_message(self.Highlighted(self))

    def on_resize(self) -> None:
        self.move_to(self.cursor, centre=True, announce=False)

    def render_line(self, y: int) -> Strip:
        index = self.scroll_offset.y + y - self.header_lines
        style = self.rich_style
        if not self.count:
            lines = literal(self.placeholder, "muted").wrap(self.app.console, self.row_width)
            text = lines[y] if y < len(lines) else Text()
        elif y < self.header_lines:
            text = self.draw_header(self.row_width)
        elif index < self.count:
            text = self.draw_row(index, self.row_width)
            if index == self.cursor:
                style = self.get_component_rich_style("rows--cursor")
                text = Text(text.plain) if style.reverse else text  # or each colour would become a background
        else:
            text = Text()
        strip = Strip(Text.assemble(" ", text).render(self.app.console))
        return strip.adjust_cell_length(self.scrollable_content_region.width).apply_style(style)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None:
            return
        index = self.scroll_offset.y + offset.y - self.header_lines
        if offset.y < self.header_lines:
            self.click_header(offset.x - 1)
        elif index == self.cursor and event.chain > 1:
            self.action_select()
        elif index < self.count:
            self.move_to(index)

    def action_move(self, rows: int) -> None:
        self.move_to(self.cursor + rows)

    def action_page(self, pages: int) -> None:
        self.move_to(self.cursor + pages * self.page_height)

    def action_jump(self, index: int) -> None:
        self.move_to(index % max(1, self.count))

    def action_select(self) -> None:
        if self.count:
            self.post_message(self.Selected(self))

    def action_search(self) -> None:
        self.app.push_screen(SearchPrompt(self.query_text, self.search))
