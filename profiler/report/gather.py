"""Everything that `termprune report` tells."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

from profiler.clustering import LineType
from profiler.health.checkup import Checkup, check_up
from profiler.history.live import update_log
from profiler.usage.context import Timeline, timeline
from profiler.usage.lines import noisiest_line_types
from profiler.usage.summary import Summary, summarise
from termprune.log.bills import BillGroup, BillLevel, bill_by
from termprune.log.database import connect_readonly
from termprune.log.scope import KEYS, Level, Scope
from termprune.log.totals import Group, Repeat, breakdown, repeats

BILL_LEVELS: tuple[BillLevel, ...] = ("model", "day")
TOP_LINE_TYPES = 100  # there is no end to the rare ones
QUICK_BYTES = 1_000_000  # of output that is read for line types, unless they are asked for by name


@dataclass
class Report:
    summary: Summary
    bills: dict[BillLevel, list[BillGroup]]
    groups: dict[Level, list[Group]]
    line_types: list[LineType] | None
    repeats: list[Repeat] | None
    context: Timeline | None
    health: Checkup


def gather(db: sqlite3.Connection, scope: Scope, tables: tuple[str, ...], top: int | None, project: str) -> Report:
    """With no `tables` named, gathers all but those that the scope has narrowed to one row."""

    def is_wanted(table: str) -> bool:
        return table in tables if tables else getattr(scope, table, None) is None

    def read_outputs() -> tuple[list[LineType] | None, Checkup]:
        with closing(connect_readonly()) as own:
            limits = (top or TOP_LINE_TYPES,) if tables else (top or TOP_LINE_TYPES, QUICK_BYTES)
            return noisiest_line_types(own, scope, *limits) if is_wanted("line-type") else None, check_up(own)

    update_log()
    with ThreadPoolExecutor(1) as beside:  # SQLite adds up the rest without holding the interpreter
        found = beside.submit(read_outputs)
        summary = summarise(db, scope, project)
        bills = {level: bill_by(db, scope, level)[:top] for level in BILL_LEVELS if is_wanted(level)}
        groups = {level: breakdown(db, scope.listing(level), level)[:top] for level in KEYS if is_wanted(level)}
        repeated = repeats(db, scope)[:top] if is_wanted("repeat") else None
        context = timeline(db, scope.session) if scope.session else None
        line_types, health = found.result()
    return Report(summary, bills, groups, line_types, repeated, context, health)
