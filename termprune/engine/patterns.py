"""Rules' patterns, on RE2: matching takes linear time whatever a person writes."""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from termprune.errors import TermpruneError

MAX_PROGRAM_BYTES = 64 << 20
SCANNED_BYTES = 48_000
_scanned: Counter[str] = Counter()


def is_worth_compiling(job: str, size: int) -> bool:
    """Looking for literals one by one beats compiling a set only until a process has read this much."""
    _scanned[job] += size
    return _scanned[job] > SCANNED_BYTES


def _options(within_lines: bool) -> Any:
    import re2  # a small output needs no pattern, so its hook skips the import

    options = re2.Options()
    options.log_errors = False
    options.max_mem = MAX_PROGRAM_BYTES
    options.never_nl = options.never_capture = within_lines
    return options


@lru_cache(maxsize=1024)
def compiled(pattern: str | bytes, within_lines: bool = False) -> Any:
    """With `within_lines`, no match spans a line break, and groups do not capture."""
    import re2

    try:
        return re2.compile(pattern, _options(within_lines))
    except re2.error as error:
        cause = error.args[0]
        raise TermpruneError(f"bad pattern: {cause.decode() if isinstance(cause, bytes) else cause}") from None


@lru_cache(maxsize=64)
def either(patterns: frozenset[str]) -> Any:
    """Returns one compiled pattern that finds what any of these finds."""
    return compiled("|".join(f"(?:{pattern})" for pattern in sorted(patterns)))


@lru_cache(maxsize=64)
def in_any_line(patterns: tuple[str, ...]) -> Any:
    """Returns one pattern for a buffer of many lines, which finds what any of these would find in one of them."""
    either = "|".join(f"(?:{pattern})" for pattern in patterns) or r"[^\s\S]"
    by_line = re.sub(r"\\.", lambda escape: {r"\A": "^", r"\z": "$"}.get(escape[0], escape[0]), either)
    return compiled(f"(?m){by_line}".encode(), within_lines=True)


@lru_cache(maxsize=256)
def any_of(patterns: tuple[str, ...]) -> Callable[[bytes], list[int] | None]:
    """Returns a function that gives the indexes of the patterns found in a text, in one pass."""
    import re2

    found = re2.Set.SearchSet(_options(within_lines=False))
    for pattern in patterns:
        found.Add(pattern)
    found.Compile()
    match: Callable[[bytes], list[int] | None] = found.Match
    return match


def fits_glob(text: str, pattern: str) -> bool:
    """Says whether the pattern, in which `*` stands for any text, matches all of the text. It compiles nothing."""
    first, *parts = pattern.split("*")
    if not parts or not text.startswith(first):
        return text == pattern
    at = len(first)
    for part in parts[:-1]:
        if (at := text.find(part, at)) < 0:
            return False
        at += len(part)
    return text[at:].endswith(parts[-1])
