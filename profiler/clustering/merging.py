"""Finds the variables that look like ordinary words, by seeing many different words in one place."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, groupby

from profiler.clustering.messages import Key
from profiler.clustering.slots import WORD
from profiler.clustering.vocabulary import ATTEMPTS, NAMING, NEGATIONS, PREPOSITIONS, could_be_name, is_outcome

_ROUNDS = 6
_CERTAIN_NAMES = 8  # so many names at one position that a verb among them is a name too
_LEAST_KEYS = 4  # to look for variables that change together

Merged = dict[Key, list[Key]]  # a key as it stands now, and the original keys that it covers
Finding = tuple[Key, int]  # this word of this key is a variable


def generalise(keys: Iterable[Key]) -> dict[Key, Key]:
    """Maps each key to its type's key. Words that proved to be values in one message help to judge the others."""
    by_length: dict[int, Merged] = defaultdict(dict)
    for key in keys:
        by_length[len(key)][key] = [key]
    groups = [_merged_fully(group, set()) for group in by_length.values()]
    if values := {word for group in groups for word in _sure_values(group)}:
        groups = [_merged_fully(group, values) if _holds_any(group, values) else group for group in groups]
    general = {}
    for merged in groups:
        for key, originals in merged.items():
            general.update(dict.fromkeys(originals, _tidied(key)))
    return general


def _sure_values(keys: Merged) -> Iterator[str]:
    """Yields the words that were merged on more than the least evidence, so that one mistake does not spread."""
    for key, originals in keys.items():
        for position, words in enumerate(map(set, zip(*originals, strict=True)) if len(originals) > 2 else ()):
            if len(words) > 2 and len(words) > _names_needed(key, position):
                yield from words - {WORD}


def _holds_any(keys: Merged, words: set[str]) -> bool:
    return sum(not words.isdisjoint(key) for key in keys) > 1


def _merged_fully(keys: Merged, values: set[str]) -> Merged:
    for _ in range(_ROUNDS):
        findings = len(keys) > 1 and (list(_varying_alone(keys, values)) or list(_varying_together(keys, values)))
        if not findings:
            break
        variables: dict[Key, set[int]] = defaultdict(set)
        for key, position in findings:
            variables[key].add(position)
        merged: Merged = defaultdict(list)
        for key, originals in keys.items():
            merged[_masked(key, variables[key]) if key in variables else key] += originals
        keys = merged
    return keys


def _varying_alone(keys: Merged, values: set[str]) -> Iterator[Finding]:
    """Looks at keys that differ in one position. Such keys agree in one half, which rules out most at a glance."""
    length = len(next(iter(keys)))
    middle = length // 2
    for same, positions in ((slice(middle), range(middle, length)), (slice(middle, None), range(middle))):
        halves: dict[Key, list[Key]] = defaultdict(list)
        for key in keys:
            halves[key[same]].append(key)
        for alike in halves.values():
            for position in positions if len(alike) > 1 else ():
                for family in _differing_at(alike, position):
                    yield from _variables(keys, family, position, _names_needed(family[0], position), values)


def _differing_at(keys: list[Key], position: int) -> list[list[Key]]:
    if len({key[position] for key in keys}) == 1:
        return []
    families: dict[Key, list[Key]] = defaultdict(list)
    for key in keys:
        families[key[:position] + key[position + 1 :]].append(key)
    return [family for family in families.values() if len(family) > 1]


def _varying_together(keys: Merged, values: set[str]) -> Iterator[Finding]:
    """Looks at keys that share their commoner words, for variables that never change one at a time."""
    if len(keys) < _LEAST_KEYS:
        return
    counts = Counter(chain.from_iterable(map(enumerate, keys)))
    families: dict[Key, list[Key]] = defaultdict(list)
    for key in keys:
        own = list(map(counts.__getitem__, enumerate(key)))
        common = sorted(own)[len(own) // 2] * 0.6
        if common > 2:
            families[_masked(key, {position for position, count in enumerate(own) if count < common})].append(key)
    for shared, family in families.items():
        varying = [at for at, word in enumerate(shared) if word == WORD and len({key[at] for key in family}) > 1]
        found = [list(_variables(keys, family, at, _names_needed(shared, at) + 2, values)) for at in varying]
        if all(found):
            yield from (finding for findings in found for finding in findings)


def _names_needed(key: Key, position: int) -> int:
    """Returns how many different names it takes to show that a position is a variable."""
    others = len(key) - key.count(WORD) - (key[position] != WORD)
    before = key[position - 1].lower() if position else ""
    if others == 0:
        return 1 << 30
    if before in NEGATIONS or (before == "to" and position > 1 and key[position - 2].lower() in ATTEMPTS):
        return 2 * _CERTAIN_NAMES
    if before in NAMING:
        return 2 if others > 1 else 3
    if others == 1 or position == 0:
        return 5 if others < 4 else 4
    return 3 if before in PREPOSITIONS or others > 4 else 4


def _variables(keys: Merged, family: list[Key], position: int, needed: int, values: set[str]) -> Iterator[Finding]:
    words = {original[position] for key in family for original in keys[key]}
    names = set(filter(could_be_name, words))
    # What is already a slot here, is spelled like an identifier or is a value elsewhere, counts twice.
    identifiers = position and any(not name.isalpha() for name in names)
    evidence = len(names) + bool(WORD in names or identifiers) + len(names & values)
    if len(names) > 1 and evidence >= needed and len(names) * 2 >= len(words):
        certain = len(names) >= _CERTAIN_NAMES or (position and family[0][position - 1].lower() in NAMING)
        for key in family:
            word = key[position]
            if word != WORD and (word in names or (certain and not is_outcome(word))):
                yield key, position


def _masked(key: Key, positions: Collection[int]) -> Key:
    return tuple(WORD if position in positions else word for position, word in enumerate(key))


def _tidied(key: Key) -> Key:
    """Joins each run of slots into one, and removes a leading slot, which may belong to a header."""
    words = tuple(word for word, _ in groupby(key))
    return words[1:] if words[0] == WORD else words
