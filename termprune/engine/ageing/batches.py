"""Chooses the results to shrink now. Changing one loses the prompt cache from there on, so they go in batches."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from termprune.engine.ageing.conversation import Conversation, Purpose, purpose_of
from termprune.engine.programs import Programs

RECENT_TURNS = 4  # every result stays whole for this many turns
RECENT_TURNS_IF_SUPERSEDED = 2
# Agents copy from source long after they read it, and as often from a short excerpt as from a long one. So source stays
# until its characters times its age in turns reach this: 20 turns for 2 KB, and 4 for 10 KB.
SOURCE_CHAR_TURNS = 40_000
QUOTED_CHAR_TURNS = 13_000  # they copy far less often from search hits and diffs
JOINING_SHARE = 0.5  # of those limits, at which a result joins a batch that rewrites its part of the cache anyway
EDITING_TURNS = 30  # a file counts as being edited for this many turns after an edit
MIN_CHARS = 600  # a short form could not save much of less
PAYBACK_TURNS = 10  # a batch must pay for the lost cache within this many turns
EXPECTED_SAVING = 0.75  # the share of a result that its short form usually leaves out


class Cache(NamedTuple):
    """The price of a token that is read from the prompt cache, and of one that is written to it."""

    read: float
    write: float
    has_expired: bool = False


def choose_batch(
    conversation: Conversation,
    settled: Collection[int],
    sources: Mapping[int, Collection[int]],
    cache: Cache,
    known: Programs,
) -> list[int]:
    """Returns the positions of the results to shrink now, which on most turns is none.

    `settled` are those that were shrunk before, or that must stay. `sources` gives, for a result that still stands
    whole, the earlier results to which its folds point.
    """
    due = _without_sources(_old_results(conversation, settled, known), sources)
    due = due if cache.has_expired else _most_profitable(due, conversation, cache)
    if not due:
        return []
    joining = _old_results(conversation, settled, known, JOINING_SHARE)
    return _without_sources({at for at in joining if at >= due[0]}, sources)


def _without_sources(old: set[int], sources: Mapping[int, Collection[int]]) -> list[int]:
    """Leaves out the results to which one that stays whole points."""
    for at in sorted(sources, reverse=True):
        if at not in old:
            old.difference_update(sources[at])
    return sorted(old)


def _old_results(conversation: Conversation, settled: Collection[int], known: Programs, share: float = 1) -> set[int]:
    """Returns the positions of the results that the agent is unlikely to need whole again."""
    old = set()
    later_subjects: set[str] = set()
    purposes = [purpose_of(result.tool, result.arguments, known) for result in conversation.results]
    being_edited = _files_being_edited(conversation, purposes)
    for at in reversed(range(conversation.sealed, len(purposes))):
        result, purpose = conversation.results[at], purposes[at]
        if len(result.text) < MIN_CHARS or not result.may_shrink or purpose.stays or at in settled:
            continue
        age = conversation.turns - result.turn
        if purpose.subject in later_subjects:
            is_old = age >= RECENT_TURNS_IF_SUPERSEDED
        elif purpose.reads_source and not being_edited.isdisjoint(purpose.files):
            is_old = False
        else:
            limit = SOURCE_CHAR_TURNS if purpose.reads_source else QUOTED_CHAR_TURNS if purpose.quotes_source else 0
            is_old = age >= RECENT_TURNS and age * len(result.text) >= limit * share
        later_subjects.add(purpose.subject)
        if is_old:
            old.add(at)
    return old


def _files_being_edited(conversation: Conversation, purposes: list[Purpose]) -> set[str]:
    pairs = zip(conversation.results, purposes, strict=True)
    recent = (purpose for result, purpose in pairs if conversation.turns - result.turn < EDITING_TURNS)
    return {file for purpose in recent if purpose.edits for file in purpose.files}


def _most_profitable(batch: list[int], conversation: Conversation, cache: Cache) -> list[int]:
    """Returns the end of the batch that gains most. One early result may not be worth rewriting all that follows it."""
    best_gain, best_start, saved = 0.0, len(batch), 0.0
    for start in reversed(range(len(batch))):
        result = conversation.results[batch[start]]
        saved += len(result.text) * EXPECTED_SAVING
        rewritten = conversation.length - result.start - saved
        gain = saved * cache.read * PAYBACK_TURNS - rewritten * (cache.write - cache.read)
        if gain > best_gain:
            best_gain, best_start = gain, start
    return batch[best_start:]
