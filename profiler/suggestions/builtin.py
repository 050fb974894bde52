"""Suggestions to turn on what ships with termprune."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from profiler.clustering.sampling import Drawn
from profiler.suggestions.model import Kind, Suggestion
from profiler.suggestions.replay import Scorer
from termprune.engine.commands import classify
from termprune.engine.rulebook import BUILTIN, Pack, Rulebook
from termprune.pipeline.quiet import quieten
from termprune.rulefiles.decisions import switch_text

FEATURES = {
    "ranker": ("Cut long logs to a budget", "Keeps a log's errors, their context and its summary, and marks each gap."),
    "content": ("Compact diffs, searches and listings", "Removes padding and repeated paths, and cuts only huge text."),
    "repeats": ("Fold what the agent has just seen", "Lines shown in a recent call become a pointer to that call."),
    "recap": ("Recap after a compaction", "Reminds the agent of its commands and failing checks, in about 300 tokens."),
}


def switch(name: str, rulebook: Rulebook) -> Suggestion:
    """The suggestion to turn on a feature, a pack, a rule or a pack's quiet flags, not yet replayed."""
    owner, _, part = name.partition("/")
    if name in FEATURES:
        return _enabling(name, "feature", *FEATURES[name])
    if owner == "quiet":
        instruction = " ".join(_instructions(rulebook.packs[part]))
        reason = " ".join(str(entry.get("reason", "")) for entry in rulebook.packs[part].quiet).strip()
        return replace(_enabling(name, "quiet", f"Add quiet flags to {part}", reason), instruction=instruction)
    return _enabling(name, "pack", f"Turn on the {name} {'rule' if part else 'pack'}", rulebook.packs[owner].reason)


def _enabling(name: str, kind: Kind, title: str, reason: str) -> Suggestion:
    return Suggestion(name, kind, title, reason, switch_text("enable", name, f"{title}. {reason}"))


def _instructions(pack: Pack) -> Iterator[str]:
    for entry in pack.quiet:
        yield f"Run `{entry['command']}` as `{entry['command']} {shlex.join(entry['flags'])}`."


def is_open(name: str, rulebook: Rulebook) -> bool:
    """Neither approved nor turned off."""
    return not rulebook.is_on(name) and rulebook.plus(enable=[name]).is_on(name)


def calls_by_pack(calls: Sequence[Drawn], rulebook: Rulebook) -> dict[str, list[Drawn]]:
    found = defaultdict(list)
    for drawn in calls:
        for pack in rulebook.packs_for(classify(drawn.call["command"]), drawn.text):
            if pack.origin == BUILTIN:
                found[pack.name].append(drawn)
    return found


def quiet_flags(scorer: Scorer, pack: str, calls: Sequence[Drawn]) -> Suggestion | None:
    """Flags cannot be replayed over old output, so no saving is claimed for them."""
    suggestion = switch(f"quiet/{pack}", scorer.rulebook)
    proposed = scorer.rulebook.plus(enable=[suggestion.id])
    commands = {drawn.call["command"] for drawn in calls}
    changed = {command for command in commands if quieten(command, proposed) != quieten(command, scorer.rulebook)}
    touched = [drawn for drawn in calls if drawn.call["command"] in changed]
    if not touched:
        return None
    return replace(
        suggestion,
        calls=round(sum(drawn.weight for drawn in touched)),
        risk="medium",
        risk_reason="It changes the command, so its saving cannot be replayed, nor an unprinted line fetched back.",
    )


def recap(scorer: Scorer) -> Suggestion | None:
    compactions = scorer.db.execute("SELECT count(*) FROM compactions").fetchone()[0]
    if not compactions:
        return None
    risk_reason = (
        f"It omits nothing. It adds tokens, in the hope of saving re-runs; the log has {compactions} compactions."
    )
    return replace(switch("recap", scorer.rulebook), risk_reason=risk_reason)
