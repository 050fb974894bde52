"""The headline figures."""

from rich.table import Table
from rich.text import Text

from profiler.report.words import amount, counted, literal, money, part_of_input, percent
from termprune.log.totals import Totals, share


def totals_tiles(totals: Totals) -> Table:
    prunable = percent(share(totals.prunable, totals.tokens or 1))
    tiles = [
        (amount(totals.tokens), "accent", "tokens", f"in {counted(totals.calls, 'call')}"),
        (amount(totals.saved), "good", "saved", "so far"),
        (amount(totals.prunable), "warn", "prunable", f"{prunable} would go"),
    ]
    if totals.carried is not None:
        tiles.append((amount(totals.carried), "accent", "carried", f"{part_of_input(totals.input_share)} of input"))
    if totals.cost is not None:
        tiles.append((money(totals.cost), "accent", "to carry", f"of {money(totals.reported_cost)}"))
    grid = Table.grid(expand=True)
    grid.add_row(*(Text.assemble((figure, tone), f" {name}", style="bold") for figure, tone, name, _ in tiles))
    grid.add_row(*(literal(detail, "muted") for *_, detail in tiles))
    return grid
