"""The columns of each table, and which of them give way when there is little room."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.text import Text

from profiler.report.charts import Bar
from profiler.report.words import UNKNOWN, amount, folder_name, literal, moment, money, part_of_input, short_path
from profiler.usage.context import Jump
from termprune.log.listings import LoggedCall
from termprune.log.scope import Level
from termprune.log.totals import Group, Repeat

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

    def text(self, item: Item, width: int) -> Text:
        cell = self.cell(item)
        if isinstance(cell, Bar):
            return cell.drawn(width)
        return cell if isinstance(cell, Text) else literal(cell, "muted" if cell in (UNKNOWN, "0") else "")


def name_column(title: str, width: int, cell: Callable[[Item], Text | str]) -> Column[Item]:
    return Column(title, width, cell, numeric=False, stretches=True)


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

    def header(self) -> Text:
        return self._line([literal(column.title, "muted") for column in self.columns])

    def _line(self, cells: list[Text]) -> Text:
        for column, width, cell in zip(self.columns, self.widths, cells, strict=True):
            cell.truncate(width, overflow="ellipsis")
            pad = cell.pad_left if column.numeric else cell.pad_right
            pad(width - cell.cell_len)
        return Text(" " * self.gap, no_wrap=True).join(cells)


def figure(count: int, tone: str) -> Text:
    return literal(amount(count), tone if count > 0 else "bad" if count else "muted")


def key_label(level: Level, key: str) -> str:
    if not key:
        return f"(no {level})"
    if level == "session":
        return key if len(key) <= 14 else f"{key[:8]}…{key[-4:]}"
    return folder_name(key) if level == "project" else key[:LONGEST_CELL]


def group_name(level: Level, group: Group) -> Text:
    if level == "command" and group.key:
        return literal(short_path(group.key[:LONGEST_CELL], group.project))
    detail = {"project": short_path(group.key), "session": f"{group.agent} · {folder_name(group.project)}".strip(" ·")}
    return literal(key_label(level, group.key)) + literal(f"  {detail.get(level, '')}".rstrip(), "muted")


def group_columns(level: Level, groups: Sequence[Group]) -> list[Column[Group]]:
    largest = max((group.tokens for group in groups), default=0)
    saving = any(group.saved for group in groups)
    return [
        name_column(level.capitalize(), 24 if level == "session" else 16, lambda group: group_name(level, group)),
        Column(
            "Last call", 12, lambda group: literal(moment(group.last_time), "muted"), 4 if level == "session" else 9
        ),
        Column("Calls", 6, lambda group: amount(group.calls), 3),
        Column("Tokens", 6, lambda group: amount(group.tokens)),
        Column(BAR_TITLE, 10, lambda group: Bar(group.tokens, largest, group.prunable), 1, numeric=False),
        Column("Prunable", 8, lambda group: figure(group.prunable, "warn"), 2),
        Column("Saved", 6, lambda group: figure(group.saved, "good"), 5 if saving else 8),
        Column("Carried", 7, lambda group: amount(group.carried), 2),
        Column("Input", 6, lambda group: part_of_input(group.input_share), 3),
        Column("Cost", 7, lambda group: money(group.cost), 2),
    ]


def call_name(tool: str, terminal: bool, command: str, project: str = "") -> Text:
    command = command[:LONGEST_CELL]
    if terminal:
        return literal("$ ", "muted") + (literal(command) if command else literal("(no command)", "muted"))
    return literal(f"{tool} ", "accent") + literal(short_path(command, project))


def _exit(call: LoggedCall) -> Text:
    return literal("" if call.exit_code is None else str(call.exit_code), "bad" if call.exit_code else "muted")


CALL_COLUMNS: list[Column[LoggedCall]] = [
    Column("Time", 12, lambda call: literal(moment(call.time), "muted"), 1, numeric=False),
    Column("Agent", 11, lambda call: literal(call.agent, "muted"), 4, numeric=False),
    Column("Project", 14, lambda call: literal(folder_name(call.project), "muted"), 5, numeric=False),
    name_column("Call", 32, lambda call: call_name(call.tool, call.terminal, call.command, call.project)),
    Column("Unchanged", 9, lambda call: literal(call.repeat, "warn"), 4),
    Column("Exit", 4, _exit, 1),
    Column("Tokens", 6, lambda call: amount(call.tokens)),
    Column("Prunable", 8, lambda call: figure(call.prunable, "warn"), 1),
    Column("Saved", 6, lambda call: figure(call.saved, "good"), 1),
    Column("Carried", 7, lambda call: amount(call.carried), 2),
    Column("Cost", 7, lambda call: money(call.cost), 3),
]

REPEAT_COLUMNS: list[Column[Repeat]] = [
    Column("Kind", 7, lambda repeat: literal(repeat.kind, "warn"), numeric=False),
    name_column("Call", 20, lambda repeat: call_name(repeat.tool, repeat.terminal, repeat.command, repeat.project)),
    Column("Repeats", 7, lambda repeat: amount(repeat.calls)),
    Column("Tokens", 6, lambda repeat: amount(repeat.tokens)),
    Column("Carried", 7, lambda repeat: amount(repeat.carried), 1),
    Column("Cost", 7, lambda repeat: money(repeat.cost), 2),
]


def jump_columns(jumps: Sequence[Jump], project: str) -> list[Column[Jump]]:
    return [
        Column("", 1, lambda jump: literal(str(jumps.index(jump) + 1), "warn")),
        Column("Jump", 6, lambda jump: f"+{amount(jump.growth)}"),
        name_column(
            "After", 10, lambda jump: call_name(jump.cause.tool, jump.cause.terminal, jump.cause.command, project)
        ),
        Column("Its output", 10, lambda jump: amount(jump.cause.tokens), 1),
    ]
