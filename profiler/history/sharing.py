"""Writes the log's figures as JSON lines that are safe to hand to a team. `readers/exported.py` reads them."""

import hashlib
import heapq
import json
import os
import re
import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from termprune.engine.tools import tool_kind
from termprune.home import in_home, write_private
from termprune.log.sharing import SHARED_PREFIX, own_figures
from termprune.log.turns import USAGE_COLUMNS, Usage
from termprune.prices import PriceList
from termprune.rulefiles.load import builtin_rulebook

FORMAT = 1
_RANDOM_SESSION = re.compile(r"[0-9a-f-]{36}|ses_\w{26}")
_PLAIN_NAME = re.compile(r"[\w.:@\[\]-]{0,80}")


def exported_lines(db: sqlite3.Connection, since: float = 0) -> Iterator[str]:
    if not _key():
        write_private(in_home("export-key"), os.urandom(16).hex())
    key, prices = _key(), PriceList()
    head = {"termprune_export": FORMAT, "origin": own_origin()}
    for row in heapq.merge(*own_figures(db, since), key=lambda row: row["time"]):
        line = head | dict(row) | _without_names(row, key)
        if row["type"] == "request":
            usage = Usage(*(row[column] for column in USAGE_COLUMNS))
            price = prices.of(row["model"], usage.context // row["requests"], row["time"])
            line |= {"model": _model_name(row["model"]), "cost_usd": price and round(price.of_request(usage), 8)}
        yield json.dumps(line) + "\n"


def own_origin() -> str:
    """Marks this home's exports, so that importing one of them here adds nothing."""
    return _digest("origin", _key())


def _key() -> str:
    try:
        with open(in_home("export-key"), encoding="utf-8") as file:
            return file.read()
    except FileNotFoundError:
        return ""


def _without_names(row: sqlite3.Row, key: str) -> dict[str, Any]:
    """A random id gets the same digest in any home, so one history counts once. Any other is hidden by the key."""
    session, host_id = row["session"], row["id"]
    secret = "" if _RANDOM_SESSION.fullmatch(session) else key
    names = {
        "id": _digest(session, host_id, secret),
        "session": session and SHARED_PREFIX + _digest(session, secret),
        "subagent": row["subagent"] and _digest(session, row["subagent"], secret),
        "time": datetime.fromtimestamp(row["time"], UTC).isoformat(timespec="microseconds"),
        "agent": _plain(row["agent"]),
    }
    return names | ({"tool": _tool_name(row["tool"])} if row["type"] == "call" else {})


def _digest(*parts: str) -> str:
    return hashlib.blake2s("\0".join(parts).encode(), digest_size=10).hexdigest()


def _plain(name: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name) else "other"


def _tool_name(tool: str) -> str:
    """The hosts' own tools keep their names. An MCP server can be named after a customer or a product."""
    if tool.startswith("mcp__"):
        return "mcp__other"
    return "other" if tool_kind(tool, builtin_rulebook().programs) == "data" else _plain(tool)


def _model_name(model: str) -> str:
    """A vendor's prefix stays. A local model's folder and a cloud account do not."""
    return model if re.fullmatch(r"[a-z][\w-]*/[\w.:-]+", model) else _plain(re.split(r"[/\\]", model)[-1])
