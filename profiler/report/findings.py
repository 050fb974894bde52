"""Columns for what the profiler finds: line types, suggestions and rules."""

from collections.abc import Sequence

from rich.text import Text

from profiler.clustering import LineType, Sample
from profiler.report.columns import LONGEST_CELL, Column, bar_column, muted_column, name_column, number_column
from profiler.report.words import UNKNOWN, amount, literal, moment, money
from profiler.suggestions import RuleInForce, Suggestion
from termprune.rulefiles.decisions import Decision

RISK_TONES = {"low": "good", "medium": "warn", "high": "bad"}


def sampled(count: int, estimated: bool) -> str:
    """A tilde marks a figure that was scaled up from a sample of the log."""
    return f"~{amount(count)}" if estimated else amount(count)


def _with_slots(template: str) -> Text:
    text = literal(template[:LONGEST_CELL])
    text.highlight_regex(r"<[a-z*]+>", "accent")
    return text


def line_type_columns(line_types: Sequence[LineType]) -> list[Column[LineType]]:
    return [
        name_column("Line type", 40, lambda kind: _with_slots(kind.template)),
        muted_column("Command", 13, "program", 1),
        Column("Lines", 6, lambda kind: sampled(kind.count, kind.estimated), 1, field="count"),
        Column("Tokens", 6, lambda kind: sampled(kind.tokens, kind.estimated), field="tokens"),
        bar_column(line_types, lambda kind: kind.tokens, 2),
    ]


LINE_COLUMNS: list[Column[Sample]] = [
    muted_column("Call", 8, "call_id", 0),
    Column("Line", 6, lambda line: literal(str(line.number), "muted"), field="number"),
    name_column("Text", 20, lambda line: line.text[:LONGEST_CELL]),
]


def _would_save(idea: Suggestion) -> Text | str:
    """Flags and recaps cannot be replayed over old output."""
    return literal(sampled(idea.saved_tokens, idea.estimated), "warn") if idea.saved_tokens else UNKNOWN


SUGGESTION_COLUMNS: list[Column[Suggestion]] = [
    Column("Kind", 7, lambda idea: literal(idea.kind, "muted"), 1, numeric=False),
    name_column("Suggestion", 30, lambda idea: _with_slots(idea.title)),
    Column("Would save", 10, _would_save, field="saved_tokens"),
    number_column("In dollars", "saved_usd", 0, money, "warn"),
    Column("Calls", 6, lambda idea: sampled(idea.calls, idea.estimated), 2, field="calls"),
    Column("Risk", 6, lambda idea: literal(idea.risk, RISK_TONES[idea.risk])),
]

RULE_COLUMNS: list[Column[RuleInForce]] = [
    name_column("Rule", 30, lambda rule: literal(rule.id) + literal(f"  {rule.reason}", "muted")),
    Column("Action", 8, lambda rule: literal(rule.action, "accent"), 1, numeric=False),
    Column("From", 7, lambda rule: literal(rule.origin, "muted"), 2, numeric=False),
    Column("Calls", 11, lambda rule: "never fired" if rule.never_fired else amount(rule.calls or None), field="calls"),
    number_column("Tokens saved", "saved_tokens", tone="good"),
    number_column("In dollars", "saved_usd", 0, money, "good"),
]

DECISION_COLUMNS: list[Column[Decision]] = [
    muted_column("Time", 12, "time", 0, moment),
    Column("Decision", 8, lambda decision: literal(decision.action, "accent"), numeric=False),
    name_column("Of", 20, lambda decision: decision.id),
]
