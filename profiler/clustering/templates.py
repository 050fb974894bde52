"""Words a group of lines as a template that a person can read."""

import re
from collections.abc import Sequence
from typing import TypeVar

from profiler.clustering.slots import HEX, ID, LONGEST_LINE, NAME, PATH, SLOT_NAMES, SLOTS, TIME, URL, WORD

Group = dict[str, list[int]]  # each shape that a type takes, and the positions of the lines that have it
_Item = TypeVar("_Item")
_WORDS = re.compile(r"[^\W\d][\w$]*(?:[-./@]\w+)*")
_REPEATED_SLOT = re.compile(rf"([{TIME}{ID}{HEX}{PATH}{WORD}])(?: \1)+")
_NAMED = re.compile(f"[{ID}{NAME}{PATH}{URL}]")
_SLOT = re.compile(f"[{SLOTS}]")
_SPELLED = str.maketrans({slot: f"<{name}>" for slot, name in SLOT_NAMES.items()})


def template_of(group: Group, lines: Sequence[str]) -> str:
    """Returns the commonest shape, with a slot for each word that varies and the text of each that does not."""
    commonest = max(group, key=lambda shape: len(group[shape]))
    others = spread([shape for shape in group if shape != commonest], 12)
    shape = commonest
    if others:
        shared = set.intersection(*(set(_WORDS.findall(other)) for other in others))
        shape = _WORDS.sub(lambda word: word[0] if word[0] in shared else WORD, shape)
    positions = spread(group[commonest], 6) + [group[other][-1] for other in others]
    if len(positions) > 1 and _NAMED.search(shape):
        shape = _with_constants(shape, [lines[position][:LONGEST_LINE] for position in positions])
    return _REPEATED_SLOT.sub(r"\1", shape).translate(_SPELLED) or "<blank>"


def spread(items: Sequence[_Item], count: int) -> list[_Item]:
    """Returns at most `count` items, evenly spaced, with the first and the last among them."""
    if len(items) <= count:
        return list(items)
    return [items[(len(items) - 1) * n // (count - 1)] for n in range(count)]


def _with_constants(shape: str, samples: list[str]) -> str:
    tokens = samples[0].split()
    return " ".join(
        _SLOT.sub("?", token) if _NAMED.search(own) and all(token in sample for sample in samples) else own
        for own, token in zip(shape.split(" "), tokens, strict=True)
    )
