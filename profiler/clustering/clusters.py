"""Groups the lines of one output by type."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from profiler.clustering.headers import message_start
from profiler.clustering.merging import generalise
from profiler.clustering.messages import Key, message_key, outcomes_in
from profiler.clustering.slots import shapes_of
from profiler.clustering.templates import Group, spread, template_of
from termprune.engine.tokens import estimate

_BATCH = 20_000  # lines; bounds the working memory


class Cluster(NamedTuple):
    template: str
    tokens: int
    lines: list[int]  # numbered from 1


def tokens_in(alike: Sequence[str]) -> int:
    """Estimates the tokens in lines of one type from a few of them, since they cost the same per character."""
    sample = "\n".join(spread(alike, 16)) + "\n"
    return estimate(sample) * (sum(map(len, alike)) + len(alike)) // len(sample)


def cluster(lines: Sequence[str]) -> list[Cluster]:
    """Every line is in exactly one cluster. The one with the most tokens comes first."""
    clusters = []
    for group in _groups(lines):
        positions = sorted(chain.from_iterable(group.values()))
        tokens = tokens_in([lines[position] for position in positions])
        clusters.append(Cluster(template_of(group, lines), tokens, [position + 1 for position in positions]))
    return sorted(clusters, key=lambda found: (-found.tokens, found.lines[0]))


def _groups(lines: Sequence[str]) -> list[Group]:
    positions: Group = defaultdict(list)
    for start in range(0, len(lines), _BATCH):
        for position, shape in enumerate(shapes_of(lines[start : start + _BATCH]), start):
            positions[shape].append(position)
    key_of, outcomes_of = cache(message_key), cache(outcomes_in)
    parts = {}
    for shape in positions:
        start = message_start(shape)
        parts[shape] = outcomes_of(shape[:start]), key_of(shape[start:])
    general = generalise({key for _, key in parts.values()})
    groups: dict[tuple[Key, Key], Group] = defaultdict(dict)
    for shape, (outcomes, key) in parts.items():
        groups[outcomes, general[key]][shape] = positions[shape]
    return list(groups.values())
