"""Suggestions to turn on what ships with termprune."""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from profiler.clustering.sampling import Drawn
from profiler.suggestions import ageing
from profiler.suggestions.model import Kind, Suggestion
from profiler.suggestions.replay import Scorer
from termprune.engine.rulebook import AGEING, BUILTIN, TOOLS, Rulebook
from termprune.log.savings import possible_in_other_tools
from termprune.log.stored_calls import count_compactions, size_of_other_tools
from termprune.pipeline.quiet import quieten
from termprune.rulefiles.decisions import switch_text
from termprune.rulefiles.ids import FEATURES


def switch(name: str, rulebook: Rulebook) -> Suggestion:
    """Returns the suggestion to turn on a feature, a pack, a rule or a pack's quiet flags, not yet replayed."""
    owner, _, part = name.partition("/")
    if name in FEATURES:
        return _enabling(name, "feature", *FEATURES[name])
    if owner == "quiet":
        quiet = rulebook.packs[part].quiet
        instruction = " ".join(f"Run `{q['command']}` as `{q['command']} {shlex.join(q['flags'])}`." for q in quiet)
        reason = " ".join(str(entry.get("reason", "")) for entry in quiet).strip()
        return replace(_enabling(name, "quiet", f"Add quiet flags to {part}", reason), instruction=instruction)
    return _enabling(name, "pack", f"Turn on the {name} {'rule' if part else 'pack'}", rulebook.packs[owner].reason)


def _enabling(name: str, kind: Kind, title: str, reason: str) -> Suggestion:
    return Suggestion(name, kind, title, reason, switch_text("enable", name, f"{title}. {reason}"))


def undecided(calls: Sequence[Drawn], rulebook: Rulebook) -> dict[str, list[Drawn]]:
    """Maps each built-in id that is neither approved nor turned off to the calls that it may change."""
    found = defaultdict(list, {name: list(calls) for name in FEATURES})
    for drawn in calls:
        for pack in rulebook.packs_for(rulebook.classify(drawn.call["command"]), drawn.text):
            if pack.origin == BUILTIN:
                found[pack.name].append(drawn)
    found |= {f"quiet/{name}": found[name] for name, pack in rulebook.packs.items() if pack.quiet and name in found}
    off = (name for name in found if not rulebook.is_on(name))
    return {name: found[name] for name in off if rulebook.plus(enable=[name]).is_on(name)}


def with_evidence(scorer: Scorer, name: str, calls: Sequence[Drawn]) -> list[Suggestion]:
    """Returns the suggestion to turn this on, or nothing if the log gives no cause to."""
    suggestion = switch(name, scorer.rulebook)
    if suggestion.kind == "quiet":
        return _quiet_flags(scorer, suggestion, calls)
    if name == AGEING:
        return ageing.with_evidence(scorer.db, suggestion, scorer.rulebook)
    if name == "recap":
        compactions = count_compactions(scorer.db)
        reason = f"It omits nothing, and adds tokens to save re-runs. The log has {compactions} compactions."
        return [replace(suggestion, risk_reason=reason)] if compactions else []
    if name == TOOLS:
        return _other_tools(scorer, suggestion)
    scored = scorer.scored(suggestion, calls)
    return [scored] if scored.saved_tokens >= scorer.least_tokens else []


def _other_tools(scorer: Scorer, suggestion: Suggestion) -> list[Suggestion]:
    """Their text is not stored, so the saving is what imports measured, and there is nothing to preview."""
    count, given = size_of_other_tools(scorer.db)
    calls, tokens, dollars = possible_in_other_tools(scorer.db)
    reason = f"Other tools gave {given:,} tokens. Their text is not stored, so there is no preview."
    proposal = replace(suggestion, calls=calls or count, risk="medium", risk_reason=reason)
    if tokens:
        reason += " The saving counts unchanged re-reads and imported results, with the built-in rules approved."
        proposal = replace(proposal, saved_tokens=tokens, saved_usd=dollars, estimated=True, risk_reason=reason)
    return [proposal] if given >= scorer.least_tokens else []


def _quiet_flags(scorer: Scorer, suggestion: Suggestion, calls: Sequence[Drawn]) -> list[Suggestion]:
    """Flags cannot be replayed over old output, so no saving is claimed for them."""
    proposed = scorer.rulebook.plus(enable=[suggestion.id])
    commands = {drawn.call["command"] for drawn in calls}
    changed = {command for command in commands if quieten(command, proposed) != quieten(command, scorer.rulebook)}
    touched = [drawn for drawn in calls if drawn.call["command"] in changed]
    if sum(drawn.weight * drawn.call["tokens_host"] for drawn in touched) < scorer.least_tokens:
        return []
    reason = "It changes the command, so its saving cannot be replayed, nor an unprinted line fetched back."
    return [replace(suggestion, calls=round(sum(drawn.weight for drawn in touched)), risk="medium", risk_reason=reason)]
