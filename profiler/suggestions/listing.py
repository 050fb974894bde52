"""The one list of suggestions."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from profiler.clustering.sampling import Candidate, candidates, draw
from profiler.health.retirement import rules_to_retire
from profiler.suggestions import builtin, learned
from profiler.suggestions.model import Suggestion
from profiler.suggestions.replay import Scorer
from profiler.suggestions.retiring import retirements, retiring
from termprune.engine.rulebook import Pack, Rulebook
from termprune.errors import TermpruneError
from termprune.rulefiles.decisions import Decision, known_ids, standing
from termprune.rulefiles.load import load_rulebook
from termprune.rulefiles.parse import parse_rule_file

MOST_CALLS, MOST_BYTES = 250, 2_000_000

Progress = Callable[[int, int], object]
_Job = Callable[[], Iterable[Suggestion | None]]


def suggest(db: sqlite3.Connection, project: str = "", progress: Progress | None = None) -> list[Suggestion]:
    """Best first: rules that do harm, then by tokens saved. What is in force or was rejected is left out."""
    rejections = [decision for decision in standing() if decision.action == "reject"]
    rejected = {decision.id for decision in rejections}
    scorer = Scorer(db, load_rulebook(project))
    calls = candidates(db)
    settled = _settled(scorer.rulebook, rejections)
    jobs: list[_Job] = [partial(retirements, scorer), *_builtin_jobs(scorer, calls, rejected)]
    jobs += [partial(_learned, scorer, own, settled) for own in learned.programs_to_learn(calls)]
    found: list[Suggestion] = []
    for done, job in enumerate(jobs, 1):
        found += [suggestion for suggestion in job() if suggestion and suggestion.id not in rejected]
        if progress:
            progress(done, len(jobs))
    return sorted(found, key=lambda suggestion: (suggestion.kind != "retire", -suggestion.saved_tokens, suggestion.id))


def _builtin_jobs(scorer: Scorer, calls: Sequence[Candidate], rejected: set[str]) -> list[_Job]:
    def is_open(name: str) -> bool:
        return name not in rejected and builtin.is_open(name, scorer.rulebook)

    drawn = draw(scorer.db, calls, MOST_CALLS, MOST_BYTES)
    by_pack = builtin.calls_by_pack(drawn, scorer.rulebook)
    switches = {"ranker": drawn, "content": drawn, "repeats": drawn} | by_pack

    def replayed(name: str) -> list[Suggestion]:
        suggestion = scorer.scored(builtin.switch(name, scorer.rulebook), switches[name])
        return [suggestion] if suggestion.saved_tokens > 0 else []

    def quiet(pack: str) -> list[Suggestion | None]:
        return [builtin.quiet_flags(scorer, pack, by_pack[pack])]

    jobs: list[_Job] = [partial(replayed, name) for name in switches if is_open(name)]
    jobs += [partial(quiet, pack) for pack in by_pack if scorer.rulebook.packs[pack].quiet and is_open(f"quiet/{pack}")]
    return [*jobs, lambda: [builtin.recap(scorer)]] if is_open("recap") else jobs


def _learned(scorer: Scorer, calls: Sequence[Candidate], settled: Sequence[Pack]) -> list[Suggestion]:
    return learned.worthwhile(learned.learn(scorer.db, calls, scorer.rulebook, settled), scorer)


def _settled(rulebook: Rulebook, rejections: Sequence[Decision]) -> list[Pack]:
    """A rejection is matched by its pattern, since more calls may widen the rule and so change its id."""
    rejected = (parse_rule_file(decision.rule_text, "the history", "user").pack for decision in rejections)
    return [*learned.own_packs(rulebook), *filter(None, rejected)]


def find(db: sqlite3.Connection, ids: Sequence[str], project: str = "") -> list[Suggestion]:
    """The suggestions with these ids, not replayed. Any pack or feature can be named, whether suggested or not."""
    rulebook = load_rulebook(project)
    decisions = standing()
    known = {name: builtin.switch(name, rulebook) for name in known_ids(rulebook) & {*ids}}
    decided = (made for made in decisions if made.id in ids and made.action != "disable")
    known |= {made.id: Suggestion(made.id, "learned", made.id, "", made.rule_text) for made in decided}
    if {*ids} - {*known}:
        known |= {suggestion.id: suggestion for suggestion in map(retiring, rules_to_retire(db))}
        settled = _settled(rulebook, [decision for decision in decisions if decision.action == "reject"])
        packs = {name.partition("/")[0] for name in ids}
        for calls in learned.programs_to_learn(candidates(db)):
            if learned.pack_name(calls[0].program) in packs:
                lesson = learned.learn(db, calls, rulebook, settled)
                known |= {suggestion.id: suggestion for suggestion in learned.candidates_of(lesson)}
    if missing := next((name for name in ids if name not in known), None):
        raise TermpruneError(f"no suggestion has the id {missing!r}; `termprune suggest` lists the current ones")
    return [known[name] for name in dict.fromkeys(ids)]
