"""Judges which of a program's line types are noise."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Sequence

from profiler.clustering.logged import LineType, types_in
from profiler.clustering.sampling import Drawn
from profiler.clustering.templates import spread
from profiler.suggestions.evidence import fetched_lines, used_lines
from termprune.engine.rulebook import CORE, Rulebook
from termprune.engine.signals import ERROR, Signals, kinds_of

MOST_TYPES = 25  # of one program
LEAST_CALLS = 2
LEAST_LINES_A_CALL = 3  # what is printed once a run is more likely its result
LEAST_TOKENS = 150
_LINES_JUDGED = 200
_SLOT = re.compile(r"<[a-z]+>")
_WORD = re.compile(r"[^\W\d_]{2}|[#=.█▇━]{3}")
_RESULT = re.compile(r"(?i)(?:^|>)\W*(?:results?|summary|totals?|final|answer|overall|score)\b")
_JSON = re.compile(r'\W*\w+": ?')
_JSON_EVENT = re.compile(r'\s*\{.*"(?:event|level|severity|msg)": ?')
_RUNNING_COUNT = 20  # lines a call; a summary that comes so often is progress


def noisy_types(db: sqlite3.Connection, calls: Sequence[Drawn], rulebook: Rulebook) -> list[tuple[LineType, str]]:
    """Returns the line types of a program that the agent never used, each with the action that suits it."""
    frequent = [line_type for line_type in types_in(calls) if _is_frequent(line_type)][:MOST_TYPES]
    judged = [(line_type, action) for line_type in frequent if (action := _action_for(line_type, rulebook))]
    omitted: dict[str, set[int]] = defaultdict(set)
    for line_type, _ in judged:
        for drawn, numbers in line_type.places:
            omitted[drawn.id].update(numbers)
    needed = {
        drawn.id: used_lines(drawn, omitted[drawn.id]) | fetched_lines(db, drawn)
        for drawn in calls
        if drawn.id in omitted
    }
    return [
        (line_type, action)
        for line_type, action in judged
        if all(needed[drawn.id].isdisjoint(numbers) for drawn, numbers in line_type.places)
    ]


def _is_frequent(line_type: LineType) -> bool:
    counts = sorted(len(numbers) for _, numbers in line_type.places)
    return len(counts) >= LEAST_CALLS and counts[-2] >= LEAST_LINES_A_CALL and line_type.tokens >= LEAST_TOKENS


def _action_for(line_type: LineType, rulebook: Rulebook) -> str:
    """Returns no action for errors, results and data, `fold` for warnings and last lines, and else `drop`."""
    if _is_data(line_type.template):
        return ""
    lines = spread(line_type.lines(), _LINES_JUDGED)
    kinds = kinds_of(lines, rulebook)
    # The engine spares an odd error among them by itself.
    errors = max(kinds.count("error"), _errors_of_the_tool(lines, line_type.places[0][0], rulebook))
    summaries = kinds.count("summary") if line_type.count < _RUNNING_COUNT * line_type.calls else 0
    if errors + summaries > len(kinds) // 10:
        return ""
    endings = sum(numbers[-1] == len(drawn.lines) for drawn, numbers in line_type.places)
    return "fold" if "warning" in kinds or endings * 2 > len(line_type.places) else "drop"


def _is_data(template: str) -> bool:
    is_json_data = _JSON.match(template) and not _JSON_EVENT.match(template)
    return bool(is_json_data or _RESULT.search(template) or not _WORD.search(_SLOT.sub("", template)))


def _errors_of_the_tool(lines: Sequence[str], drawn: Drawn, rulebook: Rulebook) -> int:
    """Many compilers print errors without an error word. Their packs know them, whether approved or not."""
    packs = rulebook.packs_for(rulebook.classify(drawn.call["command"]), drawn.text)
    rules = [rule for pack in packs if pack.name != CORE for rule in pack.rules if rule.action == ERROR]
    return sum(rule.action == ERROR for rule in Signals(rules).deciders(lines))
