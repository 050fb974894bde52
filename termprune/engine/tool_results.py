"""Shortens the result of a tool other than the terminal, as the content of a command that does the same would be."""

import shlex
from itertools import count

from termprune.engine.content import compact
from termprune.engine.content.tidy import unpad_numbers
from termprune.engine.render import render
from termprune.engine.repeats import fold
from termprune.engine.result import Draft, Request, Result, Row
from termprune.engine.rulebook import TOOLS, Rulebook
from termprune.engine.terminal import written_lines
from termprune.engine.tokens import estimate, is_gain
from termprune.engine.tools import LEFT_ALONE, ON_FILES, tool_kind

HOST_NUMBER_TOKENS = 2  # for each line that the host numbers after us
_LIKE_COMMAND = {"search": "grep -r {} .", "list": "find", "data": ""}


def prune_tool_result(text: str, request: Request, rulebook: Rulebook, call_id: str) -> Result:
    kind, lines = tool_kind(request.tool, rulebook.programs), written_lines(text)
    tokens_raw = _tokens(text, request)
    whole = Result(call_id, text, None, tokens_raw, tokens_raw, {}, "")
    if kind in LEFT_ALONE or not rulebook.is_on(TOOLS):
        return whole
    draft = Draft(list(map(Row, count(1), lines)), [], numbered=False)
    if "content" not in rulebook.disabled and not request.numbered_from:
        if kind in _LIKE_COMMAND:
            command = rulebook.classify(_LIKE_COMMAND[kind].format(shlex.quote(request.command)))
            draft = compact(draft, command, rulebook, request.budget, is_data=kind == "data")
        elif sum(row.text.lstrip(" ")[:1].isdigit() for row in draft.rows) * 2 > len(lines):
            draft = draft._replace(rows=unpad_numbers(draft.rows))
    if "repeats" not in rulebook.disabled:
        draft = fold(draft, request, is_read=kind in ON_FILES)
    shortened = any("…" in row.text and row.text not in lines[row.number - 1] for row in draft.rows)
    view = render(draft, len(lines), None, call_id, shortened)
    tokens = _tokens(view, request)
    if not is_gain(tokens_raw, tokens) or len(view) > (request.limit or len(view)):
        return whole
    return whole._replace(text=view, draft=draft, tokens=tokens, rules={TOOLS: tokens_raw - tokens})


def _tokens(text: str, request: Request) -> int:
    return estimate(text) + (text.count("\n") * HOST_NUMBER_TOKENS if request.numbered_from else 0)
