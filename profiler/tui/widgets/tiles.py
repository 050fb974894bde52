"""The headline figures."""

from typing import NamedTuple

from rich.text import Text

from profiler.report.words import amount, counted, money, part_of_input, percent
from termprune.log.totals import Totals, share


class Tile(NamedTuple):
    figure: str
    name: str
    detail: str
    short_detail: str
    tone: str


def totals_tiles(totals: Totals, width: int) -> Text:
    prunable, of_input = percent(share(totals.prunable, totals.tokens or 1)), part_of_input(totals.input_share)
    calls = f"{counted(totals.calls, 'call')}, {counted(totals.sessions, 'session')}"
    tiles = [
        Tile(amount(totals.tokens), "tokens", f"estimated; {calls}", "estimated", "accent"),
        Tile(amount(totals.saved), "saved", "so far, less fetches", "so far", "good"),
        Tile(amount(totals.prunable), "prunable", f"rules would cut {prunable}", f"{prunable} would go", "warn"),
    ]
    if totals.carried is not None:
        detail = f"{of_input} of reported input"
        tiles.append(Tile(amount(totals.carried), "carried", detail, f"{of_input} of input", "accent"))
    if totals.cost is not None:
        bill = f"of {money(totals.reported_cost)}"
        tiles.append(Tile(money(totals.cost), "to carry", f"{bill} at list prices", bill, "accent"))
    return _laid_out(tiles, width)


def _laid_out(tiles: list[Tile], width: int) -> Text:
    def widths(details: list[str]) -> list[int]:
        return [
            max(len(tile.figure) + len(tile.name) + 1, len(text)) for tile, text in zip(tiles, details, strict=True)
        ]

    details = [tile.detail for tile in tiles]
    if sum(widths(details)) + 2 * len(tiles) > width:
        details = [tile.short_detail for tile in tiles]
    gap = min(8, max(1, (width - sum(widths(details))) // (len(tiles) - 1)))
    top, bottom = Text(), Text()
    for tile, detail, room in zip(tiles, details, widths(details), strict=True):
        heading = Text.assemble((tile.figure, tile.tone), f" {tile.name}", style="bold")
        heading.truncate(room + gap, pad=True)
        top.append_text(heading)
        bottom.append(detail.ljust(room + gap), "muted")
    for line in (top, bottom):
        line.truncate(width)
    return Text("\n").join([top, bottom])
