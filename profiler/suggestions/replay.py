"""Runs logged calls through the engine with and without a suggestion."""

import os
import sqlite3
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import NamedTuple

from profiler.clustering import Sample
from profiler.clustering.sampling import Drawn
from profiler.clustering.templates import spread
from profiler.suggestions.evidence import fetched_lines, used_lines
from profiler.suggestions.model import Risk, Suggestion
from termprune.engine.result import Result
from termprune.engine.rulebook import Rulebook
from termprune.errors import RuleError
from termprune.log.stored_calls import EXPLICIT_SOURCES
from termprune.log.weights import token_costs
from termprune.pipeline.replay import Replay
from termprune.rulefiles.decisions import with_rule_text
from termprune.rulefiles.load import load_rulebook

MOST_PREVIEWS, MOST_SAMPLES = 10, 5
HIGH_RISK_SHARE = 0.1  # of the calls touched


class _Change(NamedTuple):
    drawn: Drawn
    saved: int
    lines: list[int]  # those whose fate changes
    needed: bool  # the agent used or fetched a line that would go


class Scorer:
    """Works out what suggestions would have changed, beside the rules in force. `project` is the current folder."""

    def __init__(self, db: sqlite3.Connection, project: str, least_tokens: float = 0) -> None:
        self.db, self.project, self.least_tokens = db, project, least_tokens
        self.rulebook = load_rulebook(project)
        self._rulebooks: dict[tuple[str, bool], Rulebook] = {}
        self._before: dict[str, tuple[Replay, Result]] = {}

    def rules_for(self, call: sqlite3.Row) -> Rulebook:
        """Returns the rules in force for a call: its own project's, and the built-in ones if it asked for pruning."""
        key = (call["project"] or self.project, call["source"] in EXPLICIT_SOURCES)
        if key not in self._rulebooks:
            try:
                self._rulebooks[key] = load_rulebook(*key)
            except RuleError:  # a mistake in another project does not stop the suggestions here
                self._rulebooks[key] = load_rulebook("", key[1])
        return self._rulebooks[key]

    def scored(self, suggestion: Suggestion, calls: Sequence[Drawn]) -> Suggestion:
        """Returns the suggestion with what it would have done to these calls."""
        proposed = cache(partial(with_rule_text, rule_text=suggestion.rule_text))
        changes = [change for drawn in calls if (change := self._change(drawn, proposed(self.rules_for(drawn.call))))]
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
            saved_usd=self._dollars(changes),
            project=_main_project(changes),
            calls=round(sum(change.drawn.weight for change in changes)),
            estimated=any(drawn.scale > 1 for drawn in calls),
            risk=risk,
            risk_reason=risk_reason,
            samples=tuple(spread(samples, MOST_SAMPLES)),
            call_ids=tuple(change.drawn.id for change in changes[:MOST_PREVIEWS]),
        )

    @cached_property
    def _token_costs(self) -> dict[str, float]:
        return token_costs(self.db)

    def _dollars(self, changes: Sequence[_Change]) -> float | None:
        """Counts the calls whose cost is known. Returns None unless they hold most of the saving."""
        tokens = {change.drawn.id: change.saved * change.drawn.scale for change in changes}
        priced = tokens.keys() & self._token_costs.keys()
        if sum(abs(tokens[call_id]) for call_id in priced) * 2 <= sum(map(abs, tokens.values())):
            return None
        return round(sum(tokens[call_id] * self._token_costs[call_id] for call_id in priced), 4)

    def _change(self, drawn: Drawn, proposed: Rulebook) -> _Change | None:
        if drawn.id not in self._before:
            replay = Replay.from_log(self.db, drawn.id, drawn.text)
            self._before[drawn.id] = replay, replay.pruned(self.rules_for(drawn.call))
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


def _main_project(changes: Sequence[_Change]) -> str:
    """Returns the project in which most tokens change, and one that is on this machine if there is any."""
    tokens: Counter[str] = Counter()
    for change in changes:
        tokens[change.drawn.call["project"]] += round(abs(change.saved) * change.drawn.scale)
    return max(filter(None, tokens), key=lambda project: (os.path.isdir(project), tokens[project]), default="")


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
