"""Cuts large searches and listings: by file where every file can be named, else by folder."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby, repeat
from operator import itemgetter

from termprune.engine.content.sections import Section, counted, generated_end, least_size, omission, share
from termprune.engine.programs import Programs
from termprune.engine.result import Draft, Row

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
        if last_word != row.text and (found := branch(row.text)):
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
    if hits and (sections := _if_they_fit(_by_file(rows, paths, known), budget * _NAMES_OVERRUN)):
        return share(sections, budget)
    only_generated = all(generated_end(_folder(path, _MAX_DEPTH), known) for path in paths[:: len(paths) // 100 + 1])

    @cache
    def outside_generated(folder: str) -> str:
        return folder if only_generated else folder[: generated_end(folder, known) or None]

    deepest = min(max(map(str.count, paths, repeat("/"))), _MAX_DEPTH)
    for depth in range(deepest, 0, -1):
        folders = map(outside_generated, map(_folder, paths, repeat(depth)))
        by_folder = (_section(run, folder, noun, known) for folder, run in _runs(folders, rows))
        if sections := _if_they_fit(by_folder, budget * 2 // 3):
            return share(sections, budget)
    draft = share([Section(rows, 1, lambda _: "")], budget * 2 // 3)
    kept = len(draft.rows)
    return draft._replace(
        omitted=[omission(rows[kept:], _totals(paths[kept:], deepest, noun))] if draft.omitted else []
    )


def _if_they_fit(sections: Iterable[Section], budget: int) -> list[Section]:
    """Returns the sections, or none as soon as it is clear that even their first rows are over the budget."""
    fitting = []
    for section in sections:
        if (budget := budget - least_size([section])) < 0:
            return []
        fitting.append(section)
    return fitting


def _runs(keys: Iterable[str], rows: list[Row]) -> Iterator[tuple[str, list[Row]]]:
    """Groups the neighbouring rows that have the same key."""
    for key, run in groupby(zip(keys, rows, strict=True), itemgetter(0)):
        yield key, list(map(itemgetter(1), run))


def _by_file(rows: list[Row], paths: list[str], known: Programs) -> Iterator[Section]:
    # A separator belongs to the file above it; other text, such as the search's own errors, stands alone.
    owners = (path or (paths[at - 1] if at and rows[at].text == "--" else "") for at, path in enumerate(paths))
    for path, run in _runs(owners, rows):
        if path:
            minor = bool(generated_end(path, known))
            yield Section(run, 1, lambda rest: f"{len(rest)} more in this file", minor, len(path))
        else:
            yield _section(run, "", "line", known)


def _folder(path: str, depth: int) -> str:
    """Returns the folder that holds the path, or the one above it that is no deeper than `depth`."""
    return path[: len(path) - len(path.split("/", depth)[-1])]


def _section(rows: list[Row], folder: str, noun: str, known: Programs) -> Section:
    def describe(rest: list[Row]) -> str:
        return counted(sum(1 for row in rest if row.text), f"more {noun}") + (f" under {folder}" if folder else "")

    return Section(rows, 1, describe, bool(generated_end(folder, known)))


def _totals(paths: list[str], deepest: int, noun: str) -> str:
    """Counts the paths by folder, at the deepest level that has few enough of them."""
    totals: Counter[str] = Counter()
    for depth in range(deepest, 0, -1):
        if depth == 1 or len({_folder(path, depth) for path in paths[:: len(paths) // 500 + 1]}) <= _FOLDERS_NAMED:
            totals = Counter(map(_folder, paths, repeat(depth)))
            break
    named = ", ".join(f"{count} under {folder}" for folder, count in totals.most_common(_FOLDERS_NAMED) if folder)
    return counted(len(paths), f"more {noun}") + (f": {named}" if named else "")
