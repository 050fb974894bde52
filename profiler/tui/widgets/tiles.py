"""The headline figures."""

from rich.table import Table
from rich.text import Text

from profiler.report.bill import headlines
from profiler.report.words import literal
from profiler.usage.summary import Summary


def tiles(summary: Summary) -> Table:
    grid, shown = Table.grid(expand=True), headlines(summary)
    grid.add_row(*(Text.assemble((tile.figure, tile.tone), f" {tile.name}", style="bold") for tile in shown))
    grid.add_row(*(literal(tile.detail, "muted") for tile in shown))
    return grid
