"""Text that is drawn afresh for the room it has and the theme in use."""

from collections.abc import Callable, Iterable

from rich.console import RenderableType
from rich.style import Style
from rich.text import Text
from textual.widget import Widget


class Drawing(Widget):
    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self._draw: Callable[[int, int], RenderableType] = lambda width, height: Text()

    def show(self, text: RenderableType) -> None:
        self.draw_with(lambda width, height: text)

    def draw_with(self, draw: Callable[[int, int], RenderableType]) -> None:
        self._draw = draw
        self.refresh(layout=self.styles.is_auto_height)

    def render(self) -> RenderableType:
        return self._draw(self.size.width, self.size.height)


def link(text: Text, action: str) -> Text:
    """Makes a click on the text run the action."""
    text.stylize(Style(meta={"@click": action}))
    return text


def choice_strip(title: str, choices: Iterable[str], chosen: str, action: str) -> Text:
    labels = (
        link(Text.assemble((f" {choice} ", "tab" if choice == chosen else "")), f"{action}('{choice}')")
        for choice in choices
    )
    return Text.assemble((f"{title} ", "muted"), *labels)
