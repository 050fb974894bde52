"""Reads search hits, and writes a path once above them."""

import re
from itertools import groupby

from termprune.engine.commands import Command
from termprune.engine.result import Row

_MAX_PATH = 500
_DRIVE_OR_REVISION = r"(?:(?:[A-Za-z]|[0-9a-f]{7,40}|HEAD[~^\d]*|(?:\w+/)?(?:main|master)):)?"
_PATH = r"[\w.~/\\@][^\s:\"'=]*+(?<!\d\d)(?<!^\d)"  # what ends in two digits is rather the start of a time
_NUMBERED = _DRIVE_OR_REVISION + _PATH + r"(?=:\d+:)"
_UNNUMBERED = _PATH + r"(?=:(?!/|:))"


def search_words(command: Command) -> list[str]:
    """Returns the words of the command's search patterns, in lower case."""
    patterns = []
    for words in (words for step in command.steps for words in ([step.program, *step.arguments], *step.filters)):
        at = words.index("grep") if "grep" in words else 0  # as in `git grep` and `find -exec grep`
        if words[at] in command.known.searchers:
            patterns += [word for word in words[at + 1 :] if not word.startswith("-") and not word.isdigit()][:1]
    return re.findall(r"\w{2,}", re.sub(r"\\\w", " ", " ".join(patterns)).lower())


def hit_paths(rows: list[Row], command: Command) -> list[str]:
    """Returns for each row the path that the search put before it, or ""."""
    numbered, unnumbered = re.compile(_NUMBERED).match, re.compile(_UNNUMBERED).match
    paths = [found[0] if (found := numbered(row.text, 0, _MAX_PATH)) else "" for row in rows]
    if all(paths):
        return paths
    _spread_to_context(rows, paths)
    if all(step.family == "search" for step in command.steps):
        named = {word for step in command.steps for word in step.arguments}
        for at, row in enumerate(rows):
            found = None if paths[at] or ":" not in row.text else unnumbered(row.text, 0, _MAX_PATH)
            if found and ("/" in found[0] or found[0] in named) and row.text[found.end() + 1 :]:
                paths[at] = found[0]
        _spread_to_context(rows, paths)
    return paths


def _spread_to_context(rows: list[Row], paths: list[str]) -> None:
    """`path-12-text` cannot be split by itself, so it takes the path of the hit beside it."""
    if not any(paths):
        return
    for order in (range(len(rows)), range(len(rows) - 1, -1, -1)):
        path = ""
        for at in order:
            # `run-all:3:x` is a hit in another file than `run`; `a.py-3-else:` is context in `a.py`.
            is_sibling = paths[at] and "." not in path.rpartition("/")[2]
            if path and rows[at].text.startswith(path + "-") and not is_sibling:
                paths[at] = path
            path = paths[at]
    for at in range(1, len(rows) - 1):
        if rows[at].text == "--" and paths[at - 1] == paths[at + 1]:
            paths[at] = paths[at - 1]


def group_hits(rows: list[Row], command: Command) -> list[Row]:
    # Beside other commands' output, only a line with a searched word is surely a hit.
    proof = [""] if all(step.family == "search" for step in command.steps) else search_words(command)
    paths = hit_paths(rows, command)
    result: list[Row] = []
    for path, run in groupby(zip(paths, rows, strict=True), lambda pair: pair[0]):
        hits = [row for _, row in run]
        after = len(result) + len(hits)
        closing = []
        if path and after < len(rows) and not paths[after] and _could_pass_for_hit(rows[after].text, hits[-1], path):
            closing = [hits.pop()]
        if path and len(hits) > 1 and any(word in hit.text[len(path) :].lower() for hit in hits for word in proof):
            hits = [Row(hit.number, hit.text if hit.text == "--" else hit.text[len(path) + 1 :]) for hit in hits]
            hits[0] = hits[0]._replace(above=path + ":")
        result += hits + closing
    return result


def _could_pass_for_hit(text: str, hit: Row, path: str) -> bool:
    """Returns whether `text` would seem to be under the path. If so, the hit before it keeps its path."""
    return text not in ("", "--") and (text.lstrip()[:1].isdigit() or not hit.text[len(path) + 1 :][:1].isdigit())
