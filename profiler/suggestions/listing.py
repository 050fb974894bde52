"""The one list of suggestions."""

import sqlite3
from collections.abc import Callable, Sequence
from functools import partial

from profiler.clustering.sampling import draw
from profiler.health.retirement import rules_to_retire
from profiler.suggestions import builtin, learned
from profiler.suggestions.model import Suggestion
from profiler.suggestions.replay import Scorer
from profiler.suggestions.retiring import retirements, retiring
from termprune.engine.rulebook import BUILTIN, Pack, Rulebook
from termprune.errors import TermpruneError
from termprune.log.scope import Scope
from termprune.log.stored_calls import StoredCall, stored_calls
from termprune.rulefiles.decisions import standing
from termprune.rulefiles.ids import known_ids
from termprune.rulefiles.load import load_rulebook
from termprune.rulefiles.parse import parse_rule_file

MOST_CALLS, MOST_BYTES = 250, 2_000_000

Progress = Callable[[int, int], object]


def suggest(db: sqlite3.Connection, project: str = "", progress: Progress | None = None) -> list[Suggestion]:
    """Lists rules to retire first, and the rest by tokens saved. What is in force or was rejected is left out."""
    rejected = {decision.id for decision in standing() if decision.action == "reject"}
    scorer = Scorer(db, load_rulebook(project))
    calls = stored_calls(db, Scope())
    decided = _decided_packs(scorer.rulebook)
    switches = builtin.undecided(draw(db, calls, MOST_CALLS, MOST_BYTES), scorer.rulebook)
    jobs = [partial(retirements, scorer)]
    jobs += [partial(builtin.with_evidence, scorer, name, switches[name]) for name in switches.keys() - rejected]
    jobs += [partial(_learned, scorer, own, decided) for own in learned.programs_to_learn(calls, scorer.rulebook)]
    found: list[Suggestion] = []
    for done, job in enumerate(jobs, 1):
        found += [suggestion for suggestion in job() if suggestion.id not in rejected]
        if progress:
            progress(done, len(jobs))
    return sorted(found, key=lambda suggestion: (suggestion.kind != "retire", -suggestion.saved_tokens, suggestion.id))


def _learned(scorer: Scorer, calls: Sequence[StoredCall], decided: Sequence[Pack]) -> list[Suggestion]:
    return learned.worthwhile(learned.learn(scorer.db, calls, scorer.rulebook, decided), scorer)


def _decided_packs(rulebook: Rulebook) -> list[Pack]:
    """Returns the person's own packs and the rejected ones. More calls may widen a rejected rule and change its id."""
    rejected = (parse_rule_file(each.rule_text, each.id, "user") for each in standing() if each.action == "reject")
    return [file.pack for file in (*rulebook.files, *rejected) if file.pack and file.pack.origin != BUILTIN]


def find(db: sqlite3.Connection, ids: Sequence[str], project: str = "") -> list[Suggestion]:
    """Returns the suggestions with these ids, not replayed. Any pack or feature can be named, suggested or not."""
    rulebook = load_rulebook(project)
    known = {name: builtin.switch(name, rulebook) for name in known_ids(rulebook).keys() & ids}
    decided = (made for made in standing() if made.id in ids and made.action != "disable")
    known |= {made.id: Suggestion(made.id, "learned", made.id, "", made.rule_text) for made in decided}
    if {*ids} - {*known}:
        known |= {suggestion.id: suggestion for suggestion in map(retiring, rules_to_retire(db))}
        packs = {name.partition("/")[0] for name in ids}
        for calls in learned.programs_to_learn(stored_calls(db, Scope()), rulebook):
            if learned.pack_name(calls[0].program) in packs:
                lesson = learned.learn(db, calls, rulebook, _decided_packs(rulebook))
                known |= {suggestion.id: suggestion for suggestion in (*lesson.each, lesson.together) if suggestion}
    if missing := next((name for name in ids if name not in known), None):
        raise TermpruneError(f"no suggestion has the id {missing!r}; `termprune suggest` lists the current ones")
    return [known[name] for name in dict.fromkeys(ids)]
