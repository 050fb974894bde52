"""Runs logged calls through the engine with and without a suggestion."""

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from profiler.clustering import Sample
from profiler.clustering.sampling import Drawn
from profiler.clustering.templates import spread
from profiler.suggestions.evidence import fetched_lines, used_lines
from profiler.suggestions.model import Risk, Suggestion
from termprune.engine.result import Result
from termprune.engine.rulebook import Rulebook
from termprune.pipeline.replay import Replay
from termprune.rulefiles.decisions import with_rule_text

MOST_PREVIEWS, MOST_SAMPLES = 10, 5
HIGH_RISK_SHARE = 0.1  # of the calls touched


class _Change(NamedTuple):
    drawn: Drawn
    saved: int
    lines: list[int]  # those whose fate changes
    needed: bool  # the agent used or fetched a line that would go


class Scorer:
    """Works out what suggestions would have changed, beside the rules in force."""

    def __init__(self, db: sqlite3.Connection, rulebook: Rulebook) -> None:
        self.db, self.rulebook = db, rulebook
        self._before: dict[str, tuple[Replay, Result]] = {}

    def scored(
        self, suggestion: Suggestion, calls: Sequence[Drawn], may_change: Callable[[Drawn], bool] = bool
    ) -> Suggestion:
        """Returns the suggestion with what it would have done to these calls."""
        proposed = with_rule_text(self.rulebook, suggestion.rule_text)
        changes = [change for drawn in filter(may_change, calls) if (change := self._change(drawn, proposed))]
        changes.sort(key=lambda change: (not change.needed, -abs(change.saved)))
        samples = [
            Sample(change.drawn.id, number, change.drawn.lines[number - 1])
            for change in changes[:MOST_SAMPLES]
            for number in spread([n for n in change.lines if change.drawn.lines[n - 1].strip()], MOST_SAMPLES)
        ]
        risk, risk_reason = _risk(changes)
        return replace(
            suggestion,
            saved_tokens=round(sum(change.saved * change.drawn.scale for change in changes)),
            calls=round(sum(change.drawn.weight for change in changes)),
            estimated=any(drawn.scale > 1 for drawn in calls),
            risk=risk,
            risk_reason=risk_reason,
            samples=tuple(spread(samples, MOST_SAMPLES)),
            call_ids=tuple(change.drawn.id for change in changes[:MOST_PREVIEWS]),
        )

    def _change(self, drawn: Drawn, proposed: Rulebook) -> _Change | None:
        if drawn.id not in self._before:
            replay = Replay.from_log(self.db, drawn.id, drawn.text)
            self._before[drawn.id] = replay, replay.pruned(self.rulebook)
        replay, before = self._before[drawn.id]
        after = replay.pruned(proposed)
        if before.text == after.text:
            return None
        was_gone, gone = _omitted(before), _omitted(after)
        host = drawn.call["tokens_host"]  # what the host would have cut anyway is not ours to save
        saved = min(before.tokens, host) - min(after.tokens, host)
        lost = gone - was_gone - _omitted(after, by="repeats")
        needed = bool(lost & (used_lines(drawn, gone) | fetched_lines(self.db, drawn)))
        return _Change(drawn, saved, sorted(gone ^ was_gone), needed)


def _omitted(result: Result, by: str = "") -> set[int]:
    gaps = result.draft.omitted if result.draft else []
    return {number for gap in gaps if by in ("", gap.rule) for number in range(gap.first, gap.last + 1)}


def _risk(changes: list[_Change]) -> tuple[Risk, str]:
    needed = sum(change.needed for change in changes)
    replayed = f"{len(changes)} changed call{'s' * (len(changes) != 1)}"
    if needed:
        risk: Risk = "high" if needed > HIGH_RISK_SHARE * len(changes) else "medium"
        return risk, f"In {needed} of {replayed}, the agent used or fetched back a line that would be omitted."
    if len(changes) < 3:
        return "medium", f"There is little to go by: {replayed}."
    sessions = {change.drawn.call["session"] for change in changes}
    if len(sessions) == 1 and "" not in sessions:
        return "medium", f"All {replayed} are from one session, so this may be output that one task wanted."
    return "low", f"In {replayed}, the log shows no use of a line that would be omitted."
