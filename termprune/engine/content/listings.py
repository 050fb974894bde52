"""Cuts large searches and listings: by file where every file can be named, else by folder."""

import re
from collections import Counter
from itertools import chain, groupby
from operator import itemgetter
from typing import TypeVar

from termprune.engine.content.sections import Section, counted, generated_end, least_size, omission, share
from termprune.engine.programs import Programs
from termprune.engine.result import Draft, Row

T = TypeVar("T")
_MAX_DEPTH = 12
_FOLDERS_NAMED = 20
_NAMES_OVERRUN = 2  # naming every file with a hit may take this many budgets


def listed_paths(rows: list[Row]) -> list[str]:
    """Returns for each row of `find`, `ls -R`, `tree` or the like the path that it stands for, or ""."""
    branch = re.compile(r"((?:[│| \xa0]{4})*)[├└|`][─-]{2} (.*)").match
    paths: list[str] = []
    folder = ""
    parents: list[str] = []
    for row in rows:
        last_word = row.text.rpartition(" ")[2].rpartition("\t")[2]
        if found := branch(row.text):
            parents[len(found[1]) // 4 :] = [found[2]]
            paths.append("/".join(parents))
        elif row.text.endswith(":") and (not paths or not rows[len(paths) - 1].text):
            folder = row.text[:-1].rstrip("/") + "/"
            paths.append(folder)
        else:
            paths.append(folder + last_word if folder or "/" in last_word or last_word == row.text else "")
    return paths


def cut_by_path(rows: list[Row], paths: list[str], budget: int, hits: bool, known: Programs) -> Draft:
    """`paths` has one entry for each row. With `hits`, the rows are lines in those files."""
    noun = "line" if hits else "path"
    if hits and least_size(files := _by_file(rows, paths, known)) <= budget * _NAMES_OVERRUN:
        return share(files, budget)
    folders = _runs([path[: path.rfind("/") + 1] for path in paths], rows)
    generated = [folder[: generated_end(folder, known)] for folder, _ in folders]
    names = [folder if all(generated) else top or folder for top, (folder, _) in zip(generated, folders, strict=True)]
    for depth in range(min(max(name.count("/") for name in names), _MAX_DEPTH), 0, -1):
        groups = _runs([_ancestor(name, depth) for name in names], [run for _, run in folders])
        sections = [_section(list(chain(*runs)), folder, noun, known) for folder, runs in groups]
        if least_size(sections) <= budget * 2 // 3:
            return share(sections, budget)
    draft = share([Section(rows, 1, lambda _: "")], budget * 2 // 3)
    kept = len(draft.rows)
    return draft._replace(omitted=[omission(rows[kept:], _totals(paths[kept:], noun))] if draft.omitted else [])


def _runs(keys: list[str], items: list[T]) -> list[tuple[str, list[T]]]:
    """Groups the neighbouring items that have the same key."""
    return [(key, [item for _, item in run]) for key, run in groupby(zip(keys, items, strict=True), itemgetter(0))]


def _by_file(rows: list[Row], paths: list[str], known: Programs) -> list[Section]:
    # A separator belongs to the file above it; other text, such as the search's own errors, stands alone.
    owners = [path or (paths[at - 1] if at and rows[at].text == "--" else "") for at, path in enumerate(paths)]
    return [
        Section(run, 1, lambda rest: f"{len(rest)} more in this file", bool(generated_end(path, known)), len(path))
        if path
        else _section(run, "", "line", known)
        for path, run in _runs(owners, rows)
    ]


def _ancestor(folder: str, depth: int) -> str:
    return "".join(part + "/" for part in folder.split("/")[:-1][:depth])


def _section(rows: list[Row], folder: str, noun: str, known: Programs) -> Section:
    def describe(rest: list[Row]) -> str:
        return counted(sum(1 for row in rest if row.text), f"more {noun}") + (f" under {folder}" if folder else "")

    return Section(rows, 1, describe, bool(generated_end(folder, known)))


def _totals(paths: list[str], noun: str) -> str:
    """Counts the paths by folder, at the deepest level that has few enough of them."""
    for depth in range(_MAX_DEPTH, 0, -1):
        totals = Counter(_ancestor(path, depth) for path in paths)
        if len(totals) <= _FOLDERS_NAMED:
            break
    named = ", ".join(f"{count} under {folder}" for folder, count in totals.most_common(_FOLDERS_NAMED) if folder)
    return counted(len(paths), f"more {noun}") + (f": {named}" if named else "")
