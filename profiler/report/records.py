"""The report as plain records, for JSON and CSV."""

from typing import Any

from profiler.report.gather import Report
from termprune.log.bills import BillGroup
from termprune.log.totals import Group, Repeat

Record = dict[str, Any]


def section_rows(report: Report) -> dict[str, list[Record]]:
    rows: dict[str, list[Record]] = {
        level: [{"name": group.key, **_figures(group), "bill_usd": _rounded(group.bill)} for group in groups]
        for level, groups in report.groups.items()
    }
    rows |= {level: list(map(_billed, groups)) for level, groups in report.bills.items()}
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


def bill_rows(report: Report) -> dict[str, list[Record]]:
    """The parts are not rounded, so that they add up to the bill."""
    return {
        "bill": [{"name": part.name, "cost_usd": part.cost} for part in report.summary.bill.parts],
        "lever": [
            {"name": each.title, "saved_usd": _rounded(each.saved_usd), "how": each.how, "assumes": each.assumes}
            for each in report.summary.advice
            if each.saved_usd
        ],
    }


def to_json(report: Report) -> Record:
    sessions, unbilled, sums, bill, _ = report.summary
    trial, rows = report.health.trial, bill_rows(report)
    document = {
        "sessions": sessions,
        "sessions_without_usage": unbilled,
        **_figures(sums),
        "reported_input_tokens": bill.input,
        "reported_cost_usd": bill.cost,
        "bill": [{"part": row.pop("name"), **row} for row in rows["bill"]],
        "levers": [{"title": row.pop("name"), **row} for row in rows["lever"]],
        "unpriced_models": bill.unpriced_models,
        "tokens_are_estimates": True,
        **{f"by_{section.replace('-', '_')}": table for section, table in section_rows(report).items()},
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


def _billed(group: BillGroup) -> Record:
    tokens = {"input_tokens": group.input, "cache_read_tokens": group.cache_read, "output_tokens": group.output}
    return {"name": group.key, "requests": group.requests, **tokens, "cost_usd": _rounded(group.cost)}


def _size(sums: Group | Repeat) -> Record:
    return {"calls": sums.calls, "tokens": sums.tokens, "carried_tokens": sums.carried, "cost_usd": _rounded(sums.cost)}


def _figures(sums: Group) -> Record:
    savings = {"saved_tokens": sums.saved, "prunable_tokens": sums.prunable}
    dollars = {"saved_usd": _rounded(sums.saved_usd), "prunable_usd": _rounded(sums.prunable_usd)}
    return _size(sums) | savings | dollars | {"input_share": _rounded(sums.input_share)}


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 6)
