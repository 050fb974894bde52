"""A logged call as two documents: its original output, and its pruned view."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from lsp_bridge.base import SCHEME, Bridge, open_log
from lsp_bridge.links import working_folders
from termprune.engine.render import shown_lines
from termprune.engine.result import Omission
from termprune.engine.rulebook import BUILTIN
from termprune.engine.terminal import displayed, split_lines
from termprune.errors import TermpruneError
from termprune.log.outputs import read_view
from termprune.pipeline.replay import Replay

PRUNED, ORIGINAL = "pruned", "original"
PREVIEW_NOTE = "[preview by the built-in and approved rules: the agent got this output unpruned]"
_URI = re.compile(rf"{SCHEME}://calls/(\w+)\.({PRUNED}|{ORIGINAL})\.log")


class View(NamedTuple):
    call_id: str
    kind: str
    omitted: list[Omission]
    preview: bool
    folders: list[str]  # where the command's relative paths may start
    reasons: Callable[[], dict[int, str]]  # by number in the original; worked out at the first hover
    lines: Sequence[str] = ()
    numbers: Mapping[int, int] = {}  # in a pruned view, index of a kept line -> its number in the original
    markers: Mapping[int, int] = {}  # in a pruned view, index of a marker -> the first number that it stands for


def uri_of(call_id: str, kind: str) -> str:
    return f"{SCHEME}://calls/{call_id}.{kind}.log"


def named_by(uri: str) -> tuple[str, str]:
    """Returns the call's id and the kind of view."""
    named = _URI.fullmatch(uri)
    if not named:
        raise TermpruneError(f"{uri} is no call's address; those look like {uri_of('ID', PRUNED)}")
    return named[1], named[2]


def read(server: Bridge, uri: str) -> View:
    call_id, kind = named_by(uri)
    with open_log() as db:
        replay, delivered = Replay.from_log(db, call_id), read_view(db, call_id)
        rulebook = server.rules(replay.call.project).plus(enable=[BUILTIN])
        result = delivered or replay.pruned(rulebook)

    @cache
    def reasons() -> dict[int, str]:
        with open_log() as db:
            return Replay.from_log(db, call_id, replay.text).reasons(rulebook, delivered)

    folders = working_folders(replay.call.command, replay.call.project or server.project())
    view = View(call_id, kind, result.draft.omitted if result.draft else [], not delivered, folders, reasons)
    if kind == ORIGINAL:
        return view._replace(lines=split_lines(replay.text))
    note = [PREVIEW_NOTE] if view.preview and result.changed else []
    shown = dict(enumerate(shown_lines(result), len(note)))
    return view._replace(
        lines=note + [displayed(line.text) for line in shown.values()],
        numbers={index: line.number for index, line in shown.items() if line.kind == "kept"},
        markers={index: line.number for index, line in shown.items() if line.kind == "marker"},
    )
