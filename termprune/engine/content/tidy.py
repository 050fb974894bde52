"""Removes what content says twice, and its padding. Nothing here loses information or changes a line of source."""

import re

from termprune.engine.commands import Command
from termprune.engine.content.hits import group_hits
from termprune.engine.result import Draft, Omission, Row

RULE = "content"

_LONG_LISTING = r"[-bcdlps][-rwxsStT]{9}[@+.]?(?: +\S+){7}"  # up to the name, whose spaces are its own
_DIFFSTAT = r" (\S(?:.{0,300}?\S)?) +\| +(\d+ ?[+-]*|Bin.*)"
_BLAME = r"(\^?[0-9a-f]{7,40} (?:\S+ +)?\(.{1,80}? \d{4}-\d\d-\d\d(?: [\d:]+ [+-]\d+)?) +(?=\d+\))"


def tidy(draft: Draft, command: Command) -> Draft:
    programs = {*command.programs, *(words[0] for step in command.steps for words in step.filters)}
    rows = draft.rows
    if any(step.family == "search" for step in command.steps) and (
        programs & command.known.searchers or "grep" in command.text
    ):
        rows = group_hits(rows, command)
    if (
        "nl" in programs
        or ("cat" in programs and " -n" in command.text)
        or ("awk" in programs and "%6d" in command.text)
    ):
        rows = _unpad_line_numbers(rows)
    if "git blame" in programs:
        rows = _group_blame(rows)
    if _prints_files(command):
        return draft._replace(rows=rows)
    if "ls" in programs:
        rows = _unpad_listing(rows)
    if programs <= command.known.tables | command.known.narrowing and programs & command.known.tables:
        rows = [row._replace(text=re.sub(r"   +", "  ", row.text.strip())) for row in rows]
    if any(step.family == "vcs" for step in command.steps):
        return _drop_repeated_file_names(draft._replace(rows=_unpad_diffstat(rows)))
    return draft._replace(rows=rows)


def _prints_files(command: Command) -> bool:
    """A file may hold anything, a patch or a listing too, and must stay as it is."""
    return any(
        step.family == "read"
        or (step.program == "git show" and any(":" in word and word[0] != "-" for word in step.arguments))
        for step in command.steps
    )


def _unpad_line_numbers(rows: list[Row]) -> list[Row]:
    def is_numbered(text: str) -> bool:
        return text[6:7] == "\t" and text[:6].lstrip(" ").isdigit()

    return [row._replace(text=row.text.lstrip(" ")) if is_numbered(row.text) else row for row in rows]


def _group_blame(rows: list[Row]) -> list[Row]:
    blame = re.compile(_BLAME).match
    result: list[Row] = []
    previous = ""
    for row in rows:
        found = blame(row.text)
        commit = " ".join(found[1].split()) + ")" if found else ""
        result.append(Row(row.number, row.text[found.end() :], "" if commit == previous else commit) if found else row)
        previous = commit
    return result


def _unpad_listing(rows: list[Row]) -> list[Row]:
    entry = re.compile(_LONG_LISTING).match
    return [
        row._replace(text=" ".join(found[0].split()) + row.text[found.end() :]) if (found := entry(row.text)) else row
        for row in rows
    ]


def _unpad_diffstat(rows: list[Row]) -> list[Row]:
    """Only in a block that ends in git's totals, since a diff's context line can look the same."""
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
        if row.text.startswith(("diff --git ", "@@")):
            header = row.text
        elif row.text.startswith("+++ ") and rows and rows[-1].text.startswith("--- "):
            old, new = rows[-1].text[4:], row.text[4:]
            names = (
                new.replace("b/", "a/", 1) if old == "/dev/null" else old,
                old.replace("a/", "b/", 1) if new == "/dev/null" else new,
            )
            if header == "diff --git " + " ".join(names) and rows[-1].number + 1 == row.number:
                omitted.append(Omission(rows.pop().number, row.number, "file names repeated from the header", RULE))
                continue
        rows.append(row)
    return Draft(rows, sorted(omitted), draft.numbered)
