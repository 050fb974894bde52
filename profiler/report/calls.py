"""The columns of the tables of calls, single and summed."""

from collections.abc import Sequence

from rich.text import Text

from profiler.report.charts import Bar
from profiler.report.columns import (
    BAR_TITLE,
    LONGEST_CELL,
    Column,
    bar_column,
    muted_column,
    name_column,
    number_column,
)
from profiler.report.words import amount, folder_name, literal, moment, money, parent_folder, percent, short_path
from profiler.usage.context import Jump
from termprune.log.listings import LoggedCall
from termprune.log.scope import Level
from termprune.log.totals import Group, Repeat

WITH_REREADS = "With re-reads"


def key_label(level: Level, key: str) -> str:
    if not key:
        return f"(no {level})"
    if level == "session":
        return key if len(key) <= 14 else f"{key[:8]}…{key[-4:]}"
    return folder_name(key) if level == "project" else key[:LONGEST_CELL]


def group_name(level: Level, group: Group) -> Text:
    if level == "command" and group.key:
        return literal(short_path(group.key[:LONGEST_CELL], group.project))
    detail = {
        "project": parent_folder(group.key),
        "session": f"{group.agent} · {folder_name(group.project)}".strip(" ·"),
    }
    return literal(key_label(level, group.key)) + literal(f"  {detail.get(level, '')}".rstrip(), "muted")


def group_columns(level: Level, groups: Sequence[Group]) -> list[Column[Group]]:
    """Leaves out the figures that no group has."""
    largest = max((group.tokens for group in groups), default=0)
    has_bill = any(group.bill for group in groups)
    token_bar = Column[Group](BAR_TITLE, 10, lambda group: Bar(group.tokens, largest, group.prunable), 2, numeric=False)
    columns: list[Column[Group]] = [
        name_column(
            level.capitalize(), 22 if level in ("project", "session") else 14, lambda group: group_name(level, group)
        ),
        muted_column("Last call", 12, "last_time", 4 if level == "session" else 9, moment),
        number_column("Whole bill", "bill", 1, money, "accent"),
        *([bar_column(groups, lambda group: group.bill or 0, 2)] if has_bill else []),
        number_column("Calls", "calls", 3),
        number_column("Tokens", "tokens"),
        *([] if has_bill else [token_bar]),
        number_column("Prunable", "prunable", 2, tone="warn"),
        number_column("Saved", "saved", 5, tone="good"),
        number_column(WITH_REREADS, "carried", 6),
        number_column("Of all input", "input_share", 7, percent),
        number_column("Results' cost" if has_bill else "Cost", "cost", 2 if has_bill else 1, money),
    ]
    return [each for each in columns if not each.field or any(getattr(group, each.field) for group in groups)]


def call_name(tool: str, terminal: bool, command: str, project: str = "") -> Text:
    command = command[:LONGEST_CELL]
    if terminal:
        return literal("$ ", "muted") + (literal(command) if command else literal("(no command)", "muted"))
    return literal(f"{tool} ", "accent") + literal(short_path(command, project))


def _exit(call: LoggedCall) -> Text:
    return literal("" if call.exit_code is None else str(call.exit_code), "bad" if call.exit_code else "muted")


def _call(call: LoggedCall | Repeat) -> Text:
    return call_name(call.tool, call.terminal, call.command, call.project)


CALL_COLUMNS: list[Column[LoggedCall]] = [
    muted_column("Time", 12, "time", 2, moment),
    muted_column("Agent", 11, "agent", 5),
    muted_column("Project", 14, "project", 6, folder_name),
    name_column("Call", 30, _call, "command"),
    Column("Unchanged", 9, lambda call: literal(call.repeat, "warn"), 5, field="repeat"),
    Column("Exit", 4, _exit, 2, field="exit_code"),
    number_column("Tokens", "tokens"),
    number_column("Prunable", "prunable", 2, tone="warn"),
    number_column("Saved", "saved", 3, tone="good"),
    number_column(WITH_REREADS, "carried", 4),
    number_column("Cost", "cost", 1, money),
]

REPEAT_COLUMNS: list[Column[Repeat]] = [
    Column("Kind", 7, lambda repeat: literal(repeat.kind, "warn"), numeric=False),
    name_column("Call", 20, _call),
    number_column("Repeats", "calls"),
    number_column("Tokens", "tokens"),
    number_column(WITH_REREADS, "carried", 2),
    number_column("Cost", "cost", 1, money),
]


def jump_columns(jumps: Sequence[Jump], project: str) -> list[Column[Jump]]:
    return [
        Column("", 1, lambda jump: literal(str(jumps.index(jump) + 1), "warn")),
        Column("Jump", 6, lambda jump: f"+{amount(jump.growth)}", field="growth"),
        name_column(
            "After", 10, lambda jump: call_name(jump.cause.tool, jump.cause.terminal, jump.cause.command, project)
        ),
        number_column("Its output", "cause.tokens", 1),
    ]
