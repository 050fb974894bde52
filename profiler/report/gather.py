"""Everything that `termprune report` tells, and its JSON form."""

import sqlite3
from dataclasses import dataclass
from typing import Any

from profiler.clustering import LineType, line_types
from profiler.health.checkup import Checkup, check_up
from profiler.history.live import update_log
from profiler.usage.context import Timeline, timeline
from profiler.usage.lines import noisiest_line_types
from termprune.log.scope import Level, Scope
from termprune.log.totals import Group, Repeat, Totals, breakdown, repeats, totals

LEVELS: tuple[Level, ...] = ("agent", "project", "session", "tool", "command")
TOP_LINE_TYPES = 100  # there is no end to the rare ones


@dataclass
class Report:
    totals: Totals
    groups: dict[Level, list[Group]]
    line_types: list[LineType] | None
    repeats: list[Repeat] | None
    context: Timeline | None
    health: Checkup


def gather(db: sqlite3.Connection, scope: Scope, sections: tuple[str, ...], top: int | None) -> Report:
    update_log()
    # Another tool's targets are listed once that tool is chosen; among the commands they would only be in the way.
    commands = scope._replace(terminal_only=scope.tool is None)
    find_types = noisiest_line_types if scope.command is None else line_types
    return Report(
        totals=totals(db, scope),
        groups={
            level: breakdown(db, commands if level == "command" else scope, level)[:top]
            for level in LEVELS
            if level in sections
        },
        line_types=find_types(db, scope)[: top or TOP_LINE_TYPES] if "line-type" in sections else None,
        repeats=repeats(db, scope)[:top] if "repeat" in sections else None,
        context=timeline(db, scope.session) if scope.session else None,
        health=check_up(db),
    )


def section_rows(report: Report) -> dict[str, list[dict[str, Any]]]:
    """Each table as plain records, for JSON and CSV alike."""
    rows: dict[str, list[dict[str, Any]]] = {
        level: [{"name": group.key, **_figures(group)} for group in groups] for level, groups in report.groups.items()
    }
    if report.line_types is not None:
        rows["line-type"] = [
            {
                "name": kind.template,
                "command": kind.program,
                "calls": kind.calls,
                "lines": kind.count,
                "tokens": kind.tokens,
                "sampled": kind.estimated,
            }
            for kind in report.line_types
        ]
    if report.repeats is not None:
        rows["repeat"] = [
            {"name": repeat.command, "kind": repeat.kind, "tool": repeat.tool, **_size(repeat)}
            for repeat in report.repeats
        ]
    return rows


def to_json(report: Report) -> dict[str, Any]:
    sums, trial = report.totals, report.health.trial
    document = {
        "sessions": sums.sessions,
        **_figures(sums),
        "reported_input_tokens": sums.reported_input,
        "reported_cost_usd": _rounded(sums.reported_cost),
        "tokens_are_estimates": True,
        **{f"by_{section.replace('-', '_')}": rows for section, rows in section_rows(report).items()},
        "health": {
            "net_saving": report.health.saving._asdict(),
            "warnings": [concern.message for concern in report.health.concerns],
            "days": [day._asdict() for day in report.health.days],
            "trial": trial and trial._asdict() | {"comparisons": [row._asdict() for row in trial.comparisons]},
        },
    }
    if line := report.context:
        document["context"] = {
            "reported": line.reported,
            "steps": [{"time": time, "tokens": size} for time, size in zip(line.times, line.sizes, strict=True)],
            "compactions": line.compactions,
            "jumps": [
                {"step": step, "tokens": growth, "call": cause.id, "tool": cause.tool, "command": cause.command}
                for step, growth, cause in line.jumps
            ],
        }
    return document


def _size(sums: Totals | Group | Repeat) -> dict[str, Any]:
    return {"calls": sums.calls, "tokens": sums.tokens, "carried_tokens": sums.carried, "cost_usd": _rounded(sums.cost)}


def _figures(sums: Totals | Group) -> dict[str, Any]:
    savings = {"saved_tokens": sums.saved, "prunable_tokens": sums.prunable}
    return _size(sums) | savings | {"input_share": _rounded(sums.input_share)}


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 6)
