"""A history to try the profiler on.

The commands' output was recorded from real tools by scripts/demo/record.py. The rest is composed here: the times, the
models' usage, an MCP server, a compaction, three approvals, some fetches and the outcomes.
Pruning is done by the real engine.
"""

import gzip
import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from importlib.resources import files
from itertools import groupby
from typing import Any

from profiler.bill.weighing import weigh
from profiler.history.events import SHELL, Compaction, Event, Load, ToolCall
from profiler.history.writer import Writer
from termprune.engine.result import Result
from termprune.engine.tokens import estimate
from termprune.log.bills import MCP_SERVER, Loaded
from termprune.log.calls import Call
from termprune.log.database import connect
from termprune.log.fetches import record_fetch
from termprune.log.outcomes import record_outcome
from termprune.log.show import show
from termprune.log.turns import Place, Sizes, Turn, Usage
from termprune.pipeline.service import handle
from termprune.rulefiles.decisions import approve, switch_text

MODELS = {
    "claude-code": "claude-sonnet-4-5",
    "codex": "gpt-5-codex",
    "gemini": "gemini-2.5-pro",
    "opencode": "claude-sonnet-4-5",
}
HOURS_BETWEEN_SESSIONS = 13
THINKING_SECONDS = 9
PROMPT_TOKENS, ANSWER_TOKENS, SUMMARY_TOKENS = 14_000, 160, 2_500
TASK_TOKENS, REPLY_TOKENS = 300, 40
BREAK_SECONDS = 900  # before a session's last call, and long enough for the cache to expire
UNUSED_SERVER = Loaded(MCP_SERVER, "tracker", 3_200)
COMPACT_AT = 42_000  # tokens of context; low, so that these short sessions show a compaction
LIVE_FROM = "ledger-3"  # the earlier sessions were imported; from here on, hooks prune what is approved
OWN_RULES = ("seed/batches", "diff/context")  # the second is a rash one, whose lines the agent fetches back
FAILED = ("storefront-2", "rowpack-3")


def load_demo() -> None:
    """Fills the current home, which should be an empty one: this also approves rules in it."""
    recorded = gzip.decompress(files(__name__).joinpath("history.jsonl.gz").read_bytes())
    rows = map(json.loads, recorded.splitlines())
    sessions = [(name, list(calls)) for name, calls in groupby(rows, key=lambda row: row["session"])]
    live = False
    with closing(connect()) as db, Writer(db) as writer:
        for index, (name, calls) in enumerate(sessions, 1):
            if name == LIVE_FROM:
                approve("pytest", switch_text("enable", "pytest", "Passing tests and the header of pytest."))
                for rule in OWN_RULES:
                    approve(rule, files(__name__).joinpath(f"{rule.partition('/')[0]}.yaml").read_text())
                live = True
            start = time.time() - 1800 - (len(sessions) - index) * HOURS_BETWEEN_SESSIONS * 3600
            writer.write(_play(db, calls, start, live))
            writer.flush()
            record_outcome(db, name, "failure" if name in FAILED else "success", start + 900)
        weigh(db)


def _play(db: sqlite3.Connection, rows: list[dict[str, Any]], clock: float, live: bool) -> Iterator[Event]:
    """Each call is one response, whose context is all that the agent has read before."""
    place = Place(rows[0]["agent"], rows[0]["session"], "", rows[0]["project"])
    cached, fresh = 0, PROMPT_TOKENS
    if place.agent == "claude-code":
        yield Load(place, UNUSED_SERVER, clock)
    for number, row in enumerate(rows):
        if cached + fresh > COMPACT_AT:
            yield Compaction(place, clock + 1)
            cached, fresh = PROMPT_TOKENS, SUMMARY_TOKENS
        clock += THINKING_SECONDS
        if row is rows[-1] and place.agent == "claude-code":
            clock, cached, fresh = clock + BREAK_SECONDS, 0, cached + fresh
        model = MODELS[place.agent]
        written = fresh if model.startswith("claude") else 0  # only this provider charges for writing its cache
        usage = Usage(fresh - written, cached, written, ANSWER_TOKENS)
        sizes = Sizes(0 if number else TASK_TOKENS, REPLY_TOKENS, min(estimate(row["command"]), REPLY_TOKENS))
        yield Turn(place, f"turn-{number}", clock, model, usage, sizes)
        call = ToolCall(place, f"call-{number}", "", row["tool"], row["command"], clock, output=row["output"])
        call.exit_code, call.duration_ms = row.get("exit_code"), row.get("duration_ms", 5)
        clock = call.time = clock + row.get("duration_ms", 5) / 1000
        if live and call.terminal:
            tokens = _through_hook(db, call)
        else:
            tokens = estimate(call.output)
            yield call
        cached, fresh = cached + fresh, tokens + ANSWER_TOKENS


def _through_hook(db: sqlite3.Connection, call: ToolCall) -> int:
    """Returns the tokens that the agent read."""
    logged = Call("hook", *call.place, SHELL, call.command, call.exit_code, call.duration_ms, call.time, call.host_id)
    result = handle(logged, call.output)
    return result.tokens + _fetch_context(db, result, call.time + 3)


def _fetch_context(db: sqlite3.Connection, result: Result, when: float) -> int:
    """The agent wants back what the rash rule dropped."""
    gaps = [gap for gap in result.omitted if gap["rule"] == "diff/context"]
    if not gaps:
        return 0
    first, last = gaps[0]["from"], gaps[-1]["to"]
    tokens = estimate(show(result.id, first, last, record=False).text)
    record_fetch(db, result.id, first, last, "", tokens, when)
    return tokens
