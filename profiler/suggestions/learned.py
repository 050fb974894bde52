"""New rules, learned from the line types that one program keeps printing. Each type gets a short rule of its own."""

import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from profiler.clustering import LineType
from profiler.clustering.expressions import HOME_FOLDER
from profiler.clustering.sampling import Drawn, draw, load
from profiler.clustering.templates import spread
from profiler.suggestions.model import LearnedRule, Suggestion
from profiler.suggestions.noise import ASKED_FOR, LEAST_CALLS, Noise, noise_in
from profiler.suggestions.replay import Scorer
from termprune.engine.patterns import compiled
from termprune.engine.rulebook import Pack, Rulebook
from termprune.engine.signals import kinds_of
from termprune.errors import TermpruneError
from termprune.log.stored_calls import StoredCall, fetched_call_ids
from termprune.rulefiles.saving import as_comment, slug, to_yaml

ACTIONS = ("drop", "fold", "keep")
MOST_PROGRAMS, MOST_CALLS, MOST_BYTES, MOST_FETCHED_CALLS = 20, 30, 300_000, 10
MOST_RULES, MOST_SAMPLES = 8, 3  # for one program, and for one rule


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


def learn(scorer: Scorer, calls: Sequence[Drawn], rejected: Sequence[Pack]) -> list[LearnedRule]:
    """Returns rules for one program's noise, the largest first. One with no samples matches only errors."""
    noise = sorted(noise_in(scorer, calls, rejected), key=lambda each: -each.line_type.tokens)
    rules = [rule_for(line_type, pattern, action, scorer.rulebook) for line_type, pattern, action in _distinct(noise)]
    return list({rule.id: rule for rule in rules if rule.samples}.values())[:MOST_RULES]


def _distinct(noise: Sequence[Noise]) -> list[Noise]:
    """Counts a type with the earlier one whose pattern matches all its lines. Its own tick box would do nothing."""
    kept: list[Noise] = []
    for each in noise:
        for at, wider in enumerate(kept):
            if wider.action == each.action and all(map(compiled(wider.pattern).search, each.line_type.lines())):
                tokens = wider.line_type.tokens + each.line_type.tokens
                kept[at] = wider._replace(line_type=replace(wider.line_type, tokens=tokens))
                break
        else:
            kept.append(each)
    return kept


def rule_for(line_type: LineType, pattern: str, action: str, rulebook: Rulebook) -> LearnedRule:
    lines = [sample.text for sample in line_type.samples]
    return learned_rule(line_type.program, line_type.template, pattern, action, lines, rulebook, line_type.tokens)


def learned_rule(
    program: str, template: str, pattern: str, action: str, lines: Sequence[str], rulebook: Rulebook, tokens: int = 0
) -> LearnedRule:
    """Takes its samples from `lines`. The rule may be committed, so no home folder is named in it."""
    if action not in ACTIONS:
        raise TermpruneError(f"unknown action {action!r}; the actions are {', '.join(ACTIONS)}")
    if not program:
        raise TermpruneError("a rule needs a command to apply to, and these calls name none")
    if not pattern:
        raise TermpruneError("the pattern is empty, so it would match every line")
    lines = list(filter(compiled(pattern).search, dict.fromkeys(HOME_FOLDER.sub("~", line) for line in lines)))
    samples = [line for line, kind in zip(lines, kinds_of(lines, rulebook), strict=True) if kind != "error"]
    name = f"{pack_name(program)}/{_checksum(program, action, pattern)}"
    template = HOME_FOLDER.sub("~", template)[:200]
    return LearnedRule(name, action, pattern, template, tuple(spread(samples, MOST_SAMPLES)), tokens)


def suggestion_of(program: str, rules: Sequence[LearnedRule]) -> Suggestion:
    """Returns the suggestion to approve these rules together, not yet replayed."""
    pack, first = pack_name(program), rules[0]
    if len(rules) == 1:
        name, title = first.id, f"{first.action.capitalize()} in {program}: {first.template}"
    else:
        name = f"{pack}/{_checksum(*sorted(rule.id for rule in rules))}"
        title = f"Prune {len(rules)} kinds of line in {program}: {first.template}, …"
    comment = as_comment(f"Learned from the logged calls of {program}. Edit it freely, or delete it to turn it off.")
    text = comment + to_yaml({"pack": pack, "commands": [program], "rules": list(map(_fields, rules))})
    reason = f"{program} keeps printing these lines."
    return Suggestion(name, "learned", title, reason, text, program=program, rules=tuple(rules))


def _fields(rule: LearnedRule) -> dict[str, object]:
    name, reason = rule.id.partition("/")[2], f"Routine lines like: {rule.template}"
    samples = {"samples": {"keep" if rule.action == "keep" else "drop": list(rule.samples)}} if rule.samples else {}
    return {"id": name, "action": rule.action, "match": rule.pattern, "reason": reason, **samples}


def pack_name(program: str) -> str:
    return f"learned-{slug(program)[:30]}".rstrip("-")


def _checksum(*parts: str) -> str:
    """An id holds a checksum of what it names, so that an id that was listed can never approve another rule."""
    return f"{zlib.crc32(repr(parts).encode()):08x}"[:6]
