"""What an editor shows around the work: the state, the pause switch, and the latest calls."""

from typing import Any

from lsp_bridge.base import Bridge, open_log
from lsp_bridge.params import Params
from lsp_bridge.views import ORIGINAL, PRUNED, uri_of
from termprune.errors import RuleError
from termprune.log.savings import total_saved
from termprune.rulefiles.load import load_rulebook
from termprune.settings import is_paused, set_paused

LISTED_CALLS = 500


def register(server: Bridge) -> None:
    server.on("termprune/status", status)
    server.on("termprune/pause", pause)
    server.on("termprune/calls", calls)


def status(server: Bridge, given: Any) -> dict[str, Any]:
    try:
        pruning, problem = load_rulebook(server.project()).prunes, None
    except RuleError as error:
        pruning, problem = False, str(error)
    with open_log() as db:
        return {"pruning": pruning, "paused": is_paused(), "savedTokens": total_saved(db), "problem": problem}


def pause(server: Bridge, given: Any) -> dict[str, Any]:
    set_paused(Params(given).required("paused", bool))
    return status(server, None)


def calls(server: Bridge, given: Any) -> list[dict[str, Any]]:
    query = """
        SELECT id, time, command, exit_code AS exitCode, tokens_raw AS tokensRaw, tokens_shown AS tokensShown
        FROM calls WHERE instr(lower(id || ' ' || command), lower(?))
        AND EXISTS (SELECT 1 FROM outputs WHERE call_id = calls.id) ORDER BY seq DESC LIMIT ?"""
    params = Params(given)
    with open_log() as db:
        rows = db.execute(query, (params.text("search"), params.positive("limit") or LISTED_CALLS))
        return [
            {**row, "prunedUri": uri_of(row["id"], PRUNED), "originalUri": uri_of(row["id"], ORIGINAL)} for row in rows
        ]
