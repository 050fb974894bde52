"""Cuts large diffs and histories: generated files go first, every file stays named, the newest commits stay."""

import re
from itertools import pairwise

from termprune.engine.content import sections
from termprune.engine.content.sections import Section, counted, fitting, more_lines, omission, size
from termprune.engine.programs import Programs
from termprune.engine.result import Draft, Row

_COMMIT = r"(?:\* [| ]*)?commit [0-9a-f]{7,64}\b"
_FILE_NAMES = ("+++ b/", "--- a/", "+++ /dev/null", "--- /dev/null")
_NAMES_OVERRUN = 3  # naming every file may take this many budgets


def starts_file(text: str) -> bool:
    return text.startswith("diff -")


def commit_starts(rows: list[Row]) -> list[int]:
    return [at for at, row in enumerate(rows) if re.match(_COMMIT, row.text)]


def cut_history(rows: list[Row], budget: int, every_commit: bool, known: Programs) -> Draft:
    """Keeps whole commits from the top. With `every_commit`, it keeps the start of each instead."""
    starts = commit_starts(rows)
    sizes = [size(rows[start:end]) for start, end in pairwise([0, *starts[1:], len(rows)])]
    kept = len(starts) if every_commit else max(fitting(sizes, budget), 1)
    if kept >= len(starts):
        return cut_diff(rows, budget, known)
    newest = rows[: starts[kept]]
    draft = cut_diff(newest, budget, known) if sizes[0] > budget else Draft(newest, [], False)
    draft.omitted.append(omission(rows[starts[kept] :], f"{len(starts) - kept} more of {len(starts)} commits"))
    return draft


def cut_diff(rows: list[Row], budget: int, known: Programs) -> Draft:
    starts = sorted({0, *commit_starts(rows), *(at for at, row in enumerate(rows) if starts_file(row.text))})
    parts = [_section(rows[start:end], known) for start, end in pairwise([*starts, len(rows)])]
    named = max(fitting([sections.least_size([part]) for part in parts], budget * _NAMES_OVERRUN), 1)
    draft = sections.share(parts[:named], budget)
    if named < len(parts):
        rest = rows[starts[named] :]
        files = sum(starts_file(row.text) for row in rest)
        marker = f"{counted(files, 'more file')}, {_changes(rest)}" if files else more_lines(rest)
        draft.omitted.append(omission(rest, marker))
    return draft


def _section(rows: list[Row], known: Programs) -> Section:
    if not starts_file(rows[0].text):
        subject = next((at for at, row in enumerate(rows[:8]) if row.text.startswith("    ")), 0)
        return Section(rows, subject + 1, more_lines)
    generated = bool(sections.generated_end(rows[0].text.rpartition(" ")[2], known))
    label = "generated file" if generated else "rest of this file"
    return Section(rows, 1, lambda rest: f"{label}, {_changes(rest)}", generated)


def _changes(rows: list[Row]) -> str:
    signs = [row.text[:1] for row in rows if not row.text.startswith(_FILE_NAMES)]
    return f"+{signs.count('+')} -{signs.count('-')}"
