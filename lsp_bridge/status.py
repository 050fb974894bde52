"""Requests for an editor's status bar and its list of calls."""

from typing import Any

from lsp_bridge.base import Bridge, open_log
from lsp_bridge.params import Params
from lsp_bridge.views import ORIGINAL, PRUNED, uri_of
from termprune.errors import RuleError
from termprune.log.savings import total_saved
from termprune.log.stored_calls import latest_stored_calls
from termprune.rulefiles.load import load_rulebook
from termprune.settings import is_paused, set_paused

LISTED_CALLS = 500


def status(server: Bridge, params: Params) -> dict[str, Any]:
    try:
        pruning, problem = load_rulebook(server.project()).prunes, None
    except RuleError as error:
        pruning, problem = False, str(error)
    with open_log() as db:
        return {"pruning": pruning, "paused": is_paused(), "savedTokens": total_saved(db), "problem": problem}


def pause(server: Bridge, params: Params) -> dict[str, Any]:
    set_paused(params.required("paused", bool))
    return status(server, params)


def calls(server: Bridge, params: Params) -> list[dict[str, Any]]:
    with open_log() as db:
        rows = latest_stored_calls(db, params.text("search"), params.positive("limit") or LISTED_CALLS)
    return [{**row, "prunedUri": uri_of(row["id"], PRUNED), "originalUri": uri_of(row["id"], ORIGINAL)} for row in rows]
