"""What a person does with a suggestion: look at it, change it, and decide."""

import os
import sqlite3
from collections.abc import Sequence
from dataclasses import replace

from profiler.clustering import LineType
from profiler.clustering.expressions import pattern_for
from profiler.clustering.templates import spread
from profiler.suggestions import ageing
from profiler.suggestions.learned import draw_program, learned_rule, rule_for, suggestion_of
from profiler.suggestions.model import LearnedRule, Suggestion
from profiler.suggestions.noise import LINES_FOR_PATTERN, as_rules_see_it
from profiler.suggestions.replay import Scorer
from profiler.usage.comparison import Comparison
from termprune.engine.rulebook import AGEING
from termprune.engine.terminal import split_lines
from termprune.errors import TermpruneError
from termprune.log.scope import Scope
from termprune.log.stored_calls import call_row, stored_calls
from termprune.pipeline.replay import Replay
from termprune.rulefiles import decisions
from termprune.rulefiles.decisions import Decision


def preview(db: sqlite3.Connection, suggestion: Suggestion, call_id: str, project: str = "") -> tuple[str, Comparison]:
    """Returns a call's command, and its output under the rules in force beside the same with the suggestion."""
    replay, rulebook = Replay.from_log(db, call_id), Scorer(db, project).rules_for(call_row(db, call_id))
    if suggestion.id == AGEING:
        return replay.call.command, ageing.preview(replay, rulebook)
    proposed = decisions.with_rule_text(rulebook, suggestion.rule_text)
    before, after = replay.pruned(rulebook), replay.pruned(proposed)
    return replay.call.command, Comparison(split_lines(replay.text), after, replay.reasons(proposed), before)


def with_rules(
    db: sqlite3.Connection, suggestion: Suggestion, rules: Sequence[LearnedRule], project: str = ""
) -> Suggestion:
    """Returns a learned suggestion with these rules in place of its own, replayed again."""
    calls = draw_program(db, stored_calls(db, Scope(command=suggestion.program)))
    scored = Scorer(db, project).scored(suggestion_of(suggestion.program, rules), calls)
    return scored if scored.call_ids else replace(scored, call_ids=suggestion.call_ids, project=suggestion.project)


def edit(db: sqlite3.Connection, suggestion: Suggestion, pattern: str, action: str, project: str = "") -> Suggestion:
    """Returns a learned suggestion's first rule with another pattern or action, replayed again."""
    rule, rulebook = suggestion.rules[0], Scorer(db, project).rulebook

    def replayed(lines: Sequence[str]) -> Suggestion:
        edited = learned_rule(suggestion.program, rule.template, pattern, action, lines, rulebook)
        return with_rules(db, suggestion, [edited], project)

    found = replayed(rule.samples)
    # A pattern for other lines than before takes its samples from those that it changes.
    return found if found.rules[0].samples or not found.samples else replayed([each.text for each in found.samples])


def from_line_type(db: sqlite3.Connection, line_type: LineType, project: str = "") -> Suggestion:
    """Returns a rule to drop a line type that a person picked."""
    bare = replace(line_type, places=[(as_rules_see_it(drawn), numbers) for drawn, numbers in line_type.places])
    rule = rule_for(bare, pattern_for(spread(bare.lines(), LINES_FOR_PATTERN)), "drop", Scorer(db, project).rulebook)
    seen_in = tuple(dict.fromkeys(sample.call_id for sample in line_type.samples))
    return with_rules(db, replace(suggestion_of(line_type.program, [rule]), call_ids=seen_in), [rule], project)


def approve(suggestion: Suggestion, project: str = "", for_project: bool = False) -> Decision:
    """`for_project` saves it in the project that the calls came from, or in `project` if they name none."""
    if for_project and suggestion.project:
        project = suggestion.project
        if not os.path.isdir(project):
            raise TermpruneError(f"these calls came from {project}, which is not on this machine")
    return decisions.approve(suggestion.id, suggestion.rule_text, project, for_project)


def reject(suggestion: Suggestion) -> Decision:
    return decisions.reject(suggestion.id, suggestion.rule_text)
