"""New rules, learned from the line types that one program keeps printing."""

import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from profiler.clustering import LineType
from profiler.clustering.sampling import Drawn, draw, load
from profiler.suggestions.model import Suggestion
from profiler.suggestions.noise import LEAST_CALLS, noisy_types
from profiler.suggestions.replay import Scorer
from termprune.engine.patterns import compiled
from termprune.engine.rulebook import Pack, Rulebook
from termprune.engine.signals import kinds_of
from termprune.errors import TermpruneError
from termprune.log.stored_calls import StoredCall, fetched_call_ids
from termprune.rulefiles.saving import as_comment, slug, to_yaml

ACTIONS = ("drop", "fold", "keep")
ASKED_FOR = ("read", "search", "vcs")  # families whose output is the very thing that the agent wanted
MOST_PROGRAMS, MOST_CALLS, MOST_BYTES, MOST_FETCHED_CALLS = 20, 30, 300_000, 10
MOST_RULES_APART = 5
LEAST_SAVING = 50  # tokens


class Lesson(NamedTuple):
    """What one program's calls suggest, not yet replayed."""

    calls: list[Drawn]
    each: list[Suggestion]
    together: Suggestion | None  # the types that would be dropped, as one rule


def programs_to_learn(calls: Sequence[StoredCall], rulebook: Rulebook) -> list[list[StoredCall]]:
    """Groups the calls of the programs that print most. A bare interpreter ran inline code, new each time."""
    by_program = defaultdict(list)
    for call in calls:
        if call.program and call.family not in ASKED_FOR and call.program not in rulebook.programs.interpreters:
            by_program[call.program].append(call)
    repeated = [own for own in by_program.values() if len(own) >= LEAST_CALLS]
    return sorted(repeated, key=lambda own: -sum(call.tokens for call in own))[:MOST_PROGRAMS]


def draw_program(db: sqlite3.Connection, calls: Sequence[StoredCall]) -> list[Drawn]:
    """Samples one program's calls, and adds the latest ones that were fetched from, with a weight of 0."""
    drawn = draw(db, calls, MOST_CALLS, MOST_BYTES)
    others = {call.id for call in calls} - {each.id for each in drawn}
    fetched = [call_id for call_id in fetched_call_ids(db) if call_id in others] if others else []
    return drawn + [load(db, call_id, weight=0) for call_id in fetched[:MOST_FETCHED_CALLS]]


def learn(db: sqlite3.Connection, among: Sequence[StoredCall], rulebook: Rulebook, decided: Sequence[Pack]) -> Lesson:
    """Leaves out the lines that a pack in `decided` has a rule for."""
    calls, program = draw_program(db, among), among[0].program
    patterns = [rule.match for pack in decided if program in pack.commands for rule in pack.rules]
    own_output = [drawn for drawn in calls if _prints_nothing_asked_for(drawn, rulebook)]
    noisy = [pair for pair in noisy_types(db, own_output, rulebook) if not _is_covered(pair[0], patterns)]
    each = [rule_for([line_type], action, rulebook) for line_type, action in noisy]
    dropped = [line_type for line_type, action in noisy if action == "drop"]
    return Lesson(calls, each, rule_for(dropped, "drop", rulebook) if len(dropped) > 1 else None)


def _prints_nothing_asked_for(drawn: Drawn, rulebook: Rulebook) -> bool:
    return all(step.family not in ASKED_FOR for step in rulebook.classify(drawn.call["command"]).steps)


def _is_covered(line_type: LineType, patterns: Sequence[str]) -> bool:
    samples = line_type.samples
    covered = sum(any(compiled(pattern).search(sample.text) for pattern in patterns) for sample in samples)
    return covered * 2 > len(samples)


def worthwhile(lesson: Lesson, scorer: Scorer) -> list[Suggestion]:
    """Returns one rule for each type, or one for all if they are many or only pay when dropped together."""

    def paying(suggestion: Suggestion) -> Suggestion | None:
        search = compiled(f"(?m){suggestion.pattern}").search
        scored = scorer.scored(suggestion, lesson.calls, lambda drawn: bool(search("\n".join(drawn.lines))))
        return scored if scored.saved_tokens >= LEAST_SAVING and scored.risk != "high" else None

    drops = [suggestion for suggestion in lesson.each if suggestion.action == "drop"]
    folds = [suggestion for suggestion in lesson.each if suggestion.action != "drop"]
    found = list(takewhile(bool, map(paying, reversed(drops)))) if len(drops) <= MOST_RULES_APART else []
    if lesson.together and len(found) < len(drops):
        together = paying(lesson.together)
        found = [together] if together else list(map(paying, drops[:MOST_RULES_APART]))
    return list(filter(None, [*found, *map(paying, folds[:MOST_RULES_APART])]))


def rule_for(types: Sequence[LineType], action: str, rulebook: Rulebook) -> Suggestion:
    first = types[0]
    about = first.template + (f" and {len(types) - 1} more" if len(types) > 1 else "")
    pattern = "|".join(line_type.pattern for line_type in types)
    lines = [sample.text for line_type in types for sample in line_type.samples[:: 10 if len(types) == 1 else 20]]
    return learned_rule(first.program, about, pattern, action, lines, rulebook)


def learned_rule(
    program: str, about: str, pattern: str, action: str, lines: Sequence[str], rulebook: Rulebook
) -> Suggestion:
    """The id holds a checksum of the rule, so an id that was listed can never approve another rule."""
    if action not in ACTIONS:
        raise TermpruneError(f"unknown action {action!r}; the actions are {', '.join(ACTIONS)}")
    if not program:
        raise TermpruneError("a rule needs a command to apply to, and these calls name none")
    if not pattern:
        raise TermpruneError("the pattern is empty, so it would match every line")
    search = compiled(pattern).search
    samples = [
        line for line, kind in zip(lines, kinds_of(lines, rulebook), strict=True) if kind != "error" and search(line)
    ]
    pack = pack_name(program)
    name = f"{zlib.crc32(repr((program, action, pattern)).encode()):08x}"[:6]
    reason = f"{program} keeps printing lines like: {about[:200]}"
    rule = {"id": name, "action": action, "match": pattern, "reason": reason}
    tested = {"samples": {"keep" if action == "keep" else "drop": list(dict.fromkeys(samples))}} if samples else {}
    comment = as_comment(f"Learned from the logged calls of {program}. Edit it freely, or delete it to turn it off.")
    rule_text = comment + to_yaml({"pack": pack, "commands": [program], "rules": [rule | tested]})
    title = f"{action.capitalize()} in {program}: {about}"
    return Suggestion(
        f"{pack}/{name}",
        "learned",
        title,
        reason,
        rule_text,
        program=program,
        template=about,
        pattern=pattern,
        action=action,
    )


def pack_name(program: str) -> str:
    return f"learned-{slug(program)[:30]}".rstrip("-")
