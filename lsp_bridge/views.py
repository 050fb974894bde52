"""A logged call as two documents: its original output, and its pruned view."""

import re
from typing import NamedTuple

from lsp_bridge.base import SCHEME, Bridge, open_log
from termprune.engine.prune import prune_text
from termprune.engine.result import Draft, Omission, Request, Result
from termprune.engine.terminal import displayed, split_lines
from termprune.errors import TermpruneError
from termprune.log.outputs import read_output, read_view
from termprune.rulefiles.load import load_rulebook

PRUNED, ORIGINAL = "pruned", "original"
PREVIEW_NOTE = "[preview by the built-in and approved rules: the agent got this output unpruned]"
_URI = re.compile(rf"{SCHEME}://calls/(\w+)\.({PRUNED}|{ORIGINAL})\.log")
_MARKER = re.compile(r"\[(\d+)(?:-\d+)?: ")


class View(NamedTuple):
    call_id: str
    kind: str
    lines: list[str]
    numbers: dict[int, int]  # in a pruned view, index of a kept line -> its number in the original
    markers: dict[int, int]  # in a pruned view, index of a marker -> the first number that it stands for
    omitted: list[Omission]
    preview: bool
    project: str


def uri_of(call_id: str, kind: str) -> str:
    return f"{SCHEME}://calls/{call_id}.{kind}.log"


def read(server: Bridge, uri: str) -> View:
    named = _URI.fullmatch(uri)
    if not named:
        raise TermpruneError(f"{uri} is no call's address; those look like {uri_of('ID', PRUNED)}")
    call_id, kind = named.groups()
    with open_log() as db:
        output, delivered = read_output(db, call_id), read_view(db, call_id)
        call = db.execute("SELECT command, exit_code, project FROM calls WHERE id = ?", (call_id,)).fetchone()
    if output is None or call is None:
        raise TermpruneError(f"no stored output has the id {call_id!r}")
    command, exit_code, project = call
    result = delivered or _preview(call_id, output, Request(command, exit_code), server.project(project))
    view = View(call_id, kind, [], {}, {}, result.draft.omitted if result.draft else [], not delivered, project)
    if kind == ORIGINAL:
        return view._replace(lines=split_lines(output))
    if result.draft is None:
        lines = split_lines(output)
        return view._replace(lines=lines, numbers={index: index + 1 for index in range(len(lines))})
    return _traced(view._replace(lines=[PREVIEW_NOTE] * view.preview + split_lines(result.text)), result.draft)


def _preview(call_id: str, output: str, request: Request, project: str) -> Result:
    return prune_text(output, request, load_rulebook(project, explicit=True), call_id)


def _traced(view: View, draft: Draft) -> View:
    """Finds the draft's rows and markers in its text. Content is not numbered, so rows are told by their order."""
    starts = {gap.first for gap in draft.omitted if gap.marker}
    rows = iter(draft.rows)
    row = next(rows, None)
    for index, line in enumerate(view.lines):
        if row and (line.startswith(f"{row.number}|") if draft.numbered else line == displayed(row.text)):
            view.numbers[index] = row.number
            row = next(rows, None)
        elif (marker := _MARKER.match(line)) and int(marker[1]) in starts:
            view.markers[index] = int(marker[1])
    return view
