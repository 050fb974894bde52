"""What a person could change to lower the bill, each replayed over their own history. We change no host's settings."""

import sqlite3
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from profiler.bill.habits import COMPACT_AT_TOKENS, REREAD_REQUESTS, REREAD_TOKENS, SUMMARY_TOKENS
from termprune.log.bills import INSTRUCTIONS, MCP_SERVER, PLUGIN, SKILL, savings_by_agent, unused_loads
from termprune.log.scope import Scope

SMALLEST_USD = 0.005
NAMES_LISTED = 8
SHORT_INSTRUCTIONS_TOKENS = 2_000  # about 200 lines
_COMPACTION_COST = (
    f"A compaction writes {SUMMARY_TOKENS:,} tokens, and the agent then reads {REREAD_TOKENS:,} again"
    f" in {REREAD_REQUESTS} more requests and works as well as before."
)
_COMPACT_COMMANDS = dict.fromkeys(("claude-code", "codex", "copilot", "opencode", "pi", "vscode"), "/compact")
_COMPACT_COMMANDS["gemini"] = "/compress"
_HOW_TO_COMPACT = {
    "claude-code": f'Set "autoCompactWindow": {COMPACT_AT_TOKENS} in ~/.claude/settings.json',
    "codex": f"Set model_auto_compact_token_limit = {COMPACT_AT_TOKENS} in ~/.codex/config.toml",
    "gemini": 'Set "model": {"compressionThreshold": 0.1} in ~/.gemini/settings.json',
}
_HOW_TO_UNLOAD = {
    ("claude-code", MCP_SERVER): "Type /mcp and disable {first}",
    ("claude-code", SKILL): 'Set "skillOverrides": {{"{first}": "user-invocable-only"}} in ~/.claude/settings.json',
    ("claude-code", PLUGIN): "Type /plugin and disable {first}",
    ("codex", SKILL): 'Add [[skills.config]] with name = "{first}" and enabled = false to ~/.codex/config.toml',
}


class Lever(NamedTuple):
    title: str
    saved_usd: float
    how: str  # the command or setting
    assumes: str


def levers(db: sqlite3.Connection, scope: Scope) -> list[Lever]:
    """Returns the best first. Levers overlap, so do not add up."""
    found = [
        *(lever for sums in savings_by_agent(db, scope) for lever in _habits(sums)),
        *_unloading(unused_loads(db, scope)),
    ]
    return sorted((lever for lever in found if lever.saved_usd >= SMALLEST_USD), key=lambda lever: -lever.saved_usd)


def _habits(sums: sqlite3.Row) -> Iterator[Lever]:
    agent = sums["agent"]
    if not (compact := _COMPACT_COMMANDS.get(agent)):
        return
    yield Lever(
        f"Compact {agent} at {COMPACT_AT_TOKENS:,} tokens",
        sums["by_compacting"],
        _HOW_TO_COMPACT.get(agent, f"Type {compact} when the context passes {COMPACT_AT_TOKENS:,} tokens"),
        _COMPACTION_COST,
    )
    yield Lever(
        f"Do not resume a large {agent} session after its cache expired",
        sums["by_compacting_before_breaks"],
        f"Type {compact} before a break, or start a new session after it",
        f"Only the first request after each break is counted. {_COMPACTION_COST}",
    )
    if agent == "claude-code":
        yield Lever(
            f"Keep {agent}'s cache for an hour",
            sums["by_longer_cache"],
            'Set "promptCacheTtl": "1h" in ~/.claude/settings.json',
            "Every write costs the one-hour price, and the cache then outlasts breaks of up to an hour.",
        )


def _unloading(unused: list[sqlite3.Row]) -> Iterator[Lever]:
    for (agent, kind), group in groupby(
        sorted(unused, key=itemgetter("agent", "kind")), key=itemgetter("agent", "kind")
    ):
        rows = list(group)
        if kind == INSTRUCTIONS:
            yield from map(_shortening, rows)
            continue
        first, *others = (row["name"] for row in rows[:NAMES_LISTED])
        how = _HOW_TO_UNLOAD.get((agent, kind), "Turn off {first}").format(first=first)
        how += f"; likewise {', '.join(others)}" if others else ""
        how += f" and {len(rows) - NAMES_LISTED} smaller ones" if len(rows) > NAMES_LISTED else ""
        yield Lever(
            f"Turn off {len(rows)} unused {kind}{'s' if len(rows) > 1 else ''} in {agent}",
            sum(row["cost"] for row in rows),
            how,
            "No session in this report called their tools or skills, and you will not need them.",
        )


def _shortening(row: sqlite3.Row) -> Lever:
    return Lever(
        f"Shorten an instruction file of {row['tokens']:,} tokens in {row['agent']}",
        row["cost"] * (1 - SHORT_INSTRUCTIONS_TOKENS / max(row["tokens"], 1)),
        f"Move what few tasks need out of {row['name']}",
        f"{SHORT_INSTRUCTIONS_TOKENS:,} tokens of it stay. A history does not show which instructions were followed.",
    )
