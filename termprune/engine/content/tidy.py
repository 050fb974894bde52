"""Removes what content says twice, and its padding. Nothing here loses information or changes a line of source."""

import re

from termprune.engine.commands import Command, Step
from termprune.engine.content.hits import group_hits
from termprune.engine.content.sections import RULE
from termprune.engine.result import Draft, Omission, Row

_NUMBER_PADDING = r"(?=.{6}[\t→]) +\d+[\t→]"
_LONG_LISTING = r"^[-bcdlps][-rwxsStT]{9}[@+.]?(?: +\S+){7}"  # up to the name, whose spaces are its own
_DIFFSTAT = r" (\S(?:.{0,300}?\S)?) +\| +(\d+ ?[+-]*|Bin.*)"
_BLAME = r"(\^?[0-9a-f]{7,40} (?:\S+ +)?\(.{1,80}? \d{4}-\d\d-\d\d(?: [\d:]+ [+-]\d+)?) +(?=\d+\))"


def tidy(draft: Draft, command: Command, is_data: bool) -> Draft:
    steps, known, rows = command.steps, command.known, draft.rows
    if is_data or any(step.family == "search" and _runs(step, known.searchers) for step in steps):
        rows = group_hits(rows, command)
    if is_data or any(_runs(step, known.numbering) for step in steps) or "%6d" in command.text:
        rows = unpad_numbers(rows)
    if "git blame" in command.programs:
        rows = _group_blame(rows)
    if any(map(_prints_files, steps)):  # a file may hold anything, a patch or a listing too
        return draft._replace(rows=rows)
    if "ls" in command.programs:
        rows = [row._replace(text=re.sub(_LONG_LISTING, lambda at: " ".join(at[0].split()), row.text)) for row in rows]
    if steps and all(step.program in known.tables for step in steps):
        rows = [row._replace(text=re.sub(r"   +", "  ", row.text.strip())) for row in rows]
    if is_data or any(step.family == "vcs" for step in steps):
        return _drop_repeated_file_names(draft._replace(rows=_unpad_diffstat(rows)))
    return draft._replace(rows=rows)


def prints_data(command: Command) -> bool:
    """Returns whether any JSON in the output is a program's answer, rather than the text of a file."""
    steps, queries = command.steps, command.known.queries
    return bool(steps) and all(
        _runs(step, queries) or not (_prints_files(step) or step.family == "search") for step in steps
    )


def unpad_numbers(rows: list[Row]) -> list[Row]:
    padding = re.compile(_NUMBER_PADDING).match
    return [row._replace(text=row.text.lstrip(" ")) if padding(row.text) else row for row in rows]


def _runs(step: Step, names: frozenset[str]) -> bool:
    """Returns whether the step's program, or one that it starts or pipes into, has one of these names."""
    piped = (" ".join(words[:count]) for words in step.filters for count in (1, 2))
    return not names.isdisjoint([*step.names, *piped, *step.arguments])


def _prints_files(step: Step) -> bool:
    shows_blob = step.program == "git show" and any(":" in word and word[0] != "-" for word in step.arguments)
    return step.family == "read" or shows_blob


def _group_blame(rows: list[Row]) -> list[Row]:
    result: list[Row] = []
    previous = ""
    for row in rows:
        found = re.match(_BLAME, row.text)
        commit = " ".join(found[1].split()) + ")" if found else ""
        result.append(Row(row.number, row.text[found.end() :], "" if commit == previous else commit) if found else row)
        previous = commit
    return result


def _unpad_diffstat(rows: list[Row]) -> list[Row]:
    """Unpads only a block that ends in git's totals, since a diff's context line can look the same."""
    result: list[Row] = []
    in_block = False
    for row in reversed(rows):
        found = re.fullmatch(_DIFFSTAT, row.text) if in_block and len(row.text) < 1000 else None
        result.append(row._replace(text=f" {found[1]} | {found[2]}") if found else row)
        in_block = bool(found or (" changed" in row.text and re.match(r" \d+ files? changed", row.text)))
    return result[::-1]


def _drop_repeated_file_names(draft: Draft) -> Draft:
    """Drops `--- a/x` and `+++ b/x` where `diff --git a/x b/x` has just said the same."""
    rows: list[Row] = []
    omitted = list(draft.omitted)
    header = ""
    for row in draft.rows:
        header = row.text if row.text.startswith(("diff --git ", "@@")) else header
        is_pair = row.text.startswith("+++ ") and rows and rows[-1].text.startswith("--- ")
        if is_pair and header == f"diff --git {rows[-1].text[4:]} {row.text[4:]}" and rows[-1].number + 1 == row.number:
            omitted.append(Omission(rows.pop().number, row.number, "file names repeated from the header", RULE))
        else:
            rows.append(row)
    return draft._replace(rows=rows, omitted=sorted(omitted))
