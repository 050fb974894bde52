"""A logged call as two documents: its original output, and its pruned view."""

import re
from typing import NamedTuple

from lsp_bridge.base import SCHEME, Bridge, open_log
from termprune.engine.render import shown_lines
from termprune.engine.result import Omission
from termprune.engine.terminal import displayed, split_lines
from termprune.errors import TermpruneError
from termprune.log.outputs import read_view
from termprune.pipeline.replay import Replay
from termprune.rulefiles.load import load_rulebook

PRUNED, ORIGINAL = "pruned", "original"
PREVIEW_NOTE = "[preview by the built-in and approved rules: the agent got this output unpruned]"
_URI = re.compile(rf"{SCHEME}://calls/(\w+)\.({PRUNED}|{ORIGINAL})\.log")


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
        replay, delivered = Replay.from_log(db, call_id), read_view(db, call_id)
        project = replay.call.project
        result = delivered or replay.pruned(load_rulebook(server.project(project), explicit=True))
    view = View(call_id, kind, [], {}, {}, result.draft.omitted if result.draft else [], not delivered, project)
    if kind == ORIGINAL:
        return view._replace(lines=split_lines(replay.text))
    note = [PREVIEW_NOTE] if view.preview and result.changed else []
    shown = dict(enumerate(shown_lines(result), len(note)))
    return view._replace(
        lines=note + [displayed(line.text) for line in shown.values()],
        numbers={index: line.number for index, line in shown.items() if line.kind == "kept"},
        markers={index: line.number for index, line in shown.items() if line.kind == "marker"},
    )
