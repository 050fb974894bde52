"""The work of `termprune show`, kept apart from click because an agent waits for it."""

import json
import re
import sys

from termprune.cli.printing import printable, write
from termprune.engine.terminal import to_bytes
from termprune.errors import TermpruneError
from termprune.log.show import show


def show_lines(
    call_id: str,
    lines: str = "",
    grep: str | None = None,
    like: int | None = None,
    column: int = 1,
    as_json: bool = False,
) -> int:
    page = show(call_id, *_range(lines), grep, like=like, column=max(column, 1))
    # A file keeps its control characters, which must not drive a person's terminal.
    text = "\n".join(map(printable, page.text.split("\n"))) if sys.stdout.isatty() else page.text
    write(json.dumps(page.to_json()).encode() + b"\n" if as_json else to_bytes(text))
    return 0


def _range(lines: str) -> tuple[int | None, int | None]:
    if not lines:
        return None, None
    found = re.fullmatch(r"(\d{1,15})(?:([-,:])(\d{1,15})?)?", lines, re.ASCII)
    if not found:
        raise TermpruneError(f"{lines!r} is no range: give line numbers, such as 40-60, 40- or 40")
    first, dash, last = found.groups()
    return int(first), int(last) if last else None if dash else int(first)
