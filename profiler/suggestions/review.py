"""What a person does with a suggestion: look at it, change it, and decide."""

import sqlite3
from dataclasses import replace

from profiler.clustering import LineType
from profiler.suggestions import ageing
from profiler.suggestions.learned import draw_program, learned_rule, rule_for
from profiler.suggestions.model import Suggestion
from profiler.suggestions.replay import Scorer
from profiler.usage.comparison import Comparison
from termprune.engine.rulebook import AGEING
from termprune.engine.terminal import split_lines
from termprune.errors import TermpruneError
from termprune.log.scope import Scope
from termprune.log.stored_calls import stored_calls
from termprune.pipeline.replay import Replay
from termprune.rulefiles import decisions
from termprune.rulefiles.decisions import Decision
from termprune.rulefiles.load import load_rulebook


def preview(db: sqlite3.Connection, suggestion: Suggestion, call_id: str, project: str = "") -> tuple[str, Comparison]:
    """Returns a call's command, and its output under the rules in force beside the same with the suggestion."""
    replay, rulebook = Replay.from_log(db, call_id), load_rulebook(project)
    if suggestion.id == AGEING:
        return replay.call.command, ageing.preview(replay, rulebook)
    proposed = decisions.with_rule_text(rulebook, suggestion.rule_text)
    before, after = replay.pruned(rulebook), replay.pruned(proposed)
    return replay.call.command, Comparison(split_lines(replay.text), after, replay.reasons(proposed), before)


def edit(
    db: sqlite3.Connection,
    suggestion: Suggestion,
    *,
    pattern: str | None = None,
    action: str | None = None,
    project: str = "",
) -> Suggestion:
    """Returns a learned rule with another pattern or action, replayed again."""
    if not suggestion.editable:
        raise TermpruneError(f"{suggestion.id} is no learned rule, so it has no pattern to edit")
    scorer = Scorer(db, load_rulebook(project))
    edited = learned_rule(
        suggestion.program,
        suggestion.template,
        suggestion.pattern if pattern is None else pattern,
        action or suggestion.action,
        [sample.text for sample in suggestion.samples],
        scorer.rulebook,
    )
    return _scored(scorer, edited, suggestion.call_ids)


def from_line_type(db: sqlite3.Connection, line_type: LineType, project: str = "") -> Suggestion:
    """Returns a rule to drop a line type that a person picked."""
    scorer = Scorer(db, load_rulebook(project))
    seen_in = tuple(dict.fromkeys(sample.call_id for sample in line_type.samples))
    return _scored(scorer, rule_for([line_type], "drop", scorer.rulebook), seen_in)


def _scored(scorer: Scorer, suggestion: Suggestion, fallback_previews: tuple[str, ...]) -> Suggestion:
    calls = draw_program(scorer.db, stored_calls(scorer.db, Scope(command=suggestion.program)))
    scored = scorer.scored(suggestion, calls)
    return scored if scored.call_ids else replace(scored, call_ids=fallback_previews)


def approve(suggestion: Suggestion, project: str = "", for_project: bool = False) -> Decision:
    return decisions.approve(suggestion.id, suggestion.rule_text, project, for_project)


def reject(suggestion: Suggestion) -> Decision:
    return decisions.reject(suggestion.id, suggestion.rule_text)
