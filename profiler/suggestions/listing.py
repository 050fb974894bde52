"""The one list of suggestions."""

import sqlite3
from collections.abc import Callable, Sequence
from functools import partial

from profiler.clustering.sampling import draw
from profiler.health.retirement import rules_to_retire
from profiler.suggestions import builtin, learned
from profiler.suggestions.model import Suggestion
from profiler.suggestions.noise import ASKED_FOR
from profiler.suggestions.replay import Scorer
from profiler.suggestions.retiring import retirements, retiring
from termprune.engine.rulebook import Pack
from termprune.errors import TermpruneError
from termprune.log.scope import Scope
from termprune.log.stored_calls import StoredCall, stored_calls
from termprune.rulefiles.decisions import standing
from termprune.rulefiles.ids import known_ids
from termprune.rulefiles.parse import parse_rule_file

MOST_CALLS, MOST_BYTES = 200, 1_500_000  # of the calls that read or search, and as many of the others
LEAST_TOKENS, LEAST_SHARE = 200, 0.0005  # of all shell output; a smaller saving is not worth a person's time

Progress = Callable[[int, int], object]


def suggest(db: sqlite3.Connection, project: str = "", progress: Progress | None = None) -> list[Suggestion]:
    """Lists rules to retire first, and the rest by tokens saved. What is in force or was rejected is left out."""
    rejected_ids = {decision.id for decision in standing() if decision.action == "reject"}
    calls = stored_calls(db, Scope())
    scorer = Scorer(db, project, least_tokens=max(LEAST_TOKENS, LEAST_SHARE * sum(call.tokens for call in calls)))
    # Drawn together, the long file reads would crowd out the test runs and builds that packs are about.
    halves = ([call for call in calls if (call.family in ASKED_FOR) == asked] for asked in (True, False))
    sample = [drawn for half in halves for drawn in draw(db, half, MOST_CALLS, MOST_BYTES)]
    switches, rejected = builtin.undecided(sample, scorer.rulebook), _rejected_packs()
    jobs = [partial(retirements, scorer)]
    jobs += [partial(builtin.with_evidence, scorer, name, switches[name]) for name in switches.keys() - rejected_ids]
    jobs += [partial(_learned, scorer, own, rejected) for own in learned.programs_to_learn(calls, scorer.rulebook)]
    found: list[Suggestion] = []
    for done, job in enumerate(jobs, 1):
        found += [suggestion for suggestion in job() if suggestion.id not in rejected_ids]
        if progress:
            progress(done, len(jobs))
    return sorted(found, key=lambda each: (each.kind != "retire", -each.saved_tokens, -each.calls, each.id))


def _learned(scorer: Scorer, among: Sequence[StoredCall], rejected: Sequence[Pack]) -> list[Suggestion]:
    if sum(call.tokens for call in among) < scorer.least_tokens:
        return []
    calls = learned.draw_program(scorer.db, among)
    if not (rules := learned.learn(scorer, calls, rejected)):
        return []
    scored = scorer.scored(learned.suggestion_of(among[0].program, rules), calls)
    return [scored] if scored.saved_tokens >= scorer.least_tokens and scored.risk != "high" else []


def _rejected_packs() -> list[Pack]:
    """A rejected rule is known by its pattern, since more calls may widen it and so change its id."""
    files = (parse_rule_file(each.rule_text, each.id, "user") for each in standing() if each.action == "reject")
    return [file.pack for file in files if file.pack]


def find(db: sqlite3.Connection, ids: Sequence[str], project: str = "") -> list[Suggestion]:
    """Returns the suggestions with these ids, not replayed. An id may also name any pack, feature or learned rule."""
    scorer = Scorer(db, project)
    known = {name: builtin.switch(name, scorer.rulebook) for name in known_ids(scorer.rulebook).keys() & ids}
    decided = (made for made in standing() if made.id in ids and made.action != "disable")
    known |= {made.id: Suggestion(made.id, "learned", made.id, "", made.rule_text) for made in decided}
    if {*ids} - {*known}:
        known |= {suggestion.id: suggestion for suggestion in map(retiring, rules_to_retire(db))}
        packs = {name.partition("/")[0] for name in ids}
        for calls in learned.programs_to_learn(stored_calls(db, Scope()), scorer.rulebook):
            if learned.pack_name(calls[0].program) in packs:
                rules = learned.learn(scorer, learned.draw_program(db, calls), _rejected_packs())
                groups = [rules, *([rule] for rule in rules)] if rules else []
                known |= {each.id: each for each in map(partial(learned.suggestion_of, calls[0].program), groups)}
    if missing := next((name for name in ids if name not in known), None):
        raise TermpruneError(f"no suggestion has the id {missing!r}; `termprune suggest` lists the current ones")
    return [known[name] for name in dict.fromkeys(ids)]
