"""Chooses the results to shrink now. Changing one loses the prompt cache from there on, so they go in batches."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from termprune.engine.ageing.conversation import Conversation, purpose_of
from termprune.engine.programs import Programs

RECENT_TURNS = 10  # a result stays whole for this many turns
RECENT_TURNS_IF_SUPERSEDED = 2
EDITING_TURNS = 20  # a file counts as being edited for this many turns after an edit
MIN_CHARS = 600  # a short form could not save much of less
PAYBACK_TURNS = 12  # a batch must pay for the lost cache within this many turns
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
    old = _old_results(conversation, settled, known)
    for at in sorted(sources, reverse=True):
        if at not in old:
            old.difference_update(sources[at])
    batch = sorted(old)
    return batch if cache.has_expired else _most_profitable(batch, conversation, cache)


def _old_results(conversation: Conversation, settled: Collection[int], known: Programs) -> set[int]:
    """Returns the positions of the results that the agent is unlikely to need whole again."""
    old = set()
    later_subjects: set[str] = set()
    being_edited: set[str] = set()
    purposes = [purpose_of(result.tool, result.arguments, known) for result in conversation.results]
    for result, purpose in zip(conversation.results, purposes, strict=True):
        if purpose.edits and conversation.turns - result.turn < EDITING_TURNS:
            being_edited |= purpose.files
    for at in reversed(range(conversation.sealed, len(purposes))):
        result, purpose = conversation.results[at], purposes[at]
        age = conversation.turns - result.turn
        if purpose.subject in later_subjects:
            is_old = age >= RECENT_TURNS_IF_SUPERSEDED
        else:
            is_old = age >= RECENT_TURNS and being_edited.isdisjoint(purpose.files)
        if len(result.text) >= MIN_CHARS:  # a refusal or an empty poll takes the place of nothing
            later_subjects.add(purpose.subject)
            if is_old and result.may_shrink and not purpose.stays and at not in settled:
                old.add(at)
    return old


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
