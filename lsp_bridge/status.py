"""Requests for an editor's status bar and its list of calls."""

from typing import Any

from lsp_bridge.base import Bridge, open_log
from lsp_bridge.params import Params
from lsp_bridge.views import ORIGINAL, PRUNED, uri_of
from termprune.errors import RuleError, TermpruneError
from termprune.hosts.install.changes import installed
from termprune.hosts.install.setups import HOSTS
from termprune.log.savings import total_saved
from termprune.log.stored_calls import latest_stored_calls
from termprune.rulefiles.load import load_rulebook, trust_project, untrusted_folder
from termprune.settings import is_paused, set_paused

LISTED_CALLS = 500


def status(server: Bridge, params: Params) -> dict[str, Any]:
    pruning, untrusted, problem = False, None, None
    try:
        pruning = load_rulebook(server.project()).prunes
        untrusted = next(filter(None, map(untrusted_folder, server.projects())), None)
    except RuleError as error:
        problem = str(error)
    with open_log() as db:
        saved = total_saved(db)
    state = {"pruning": pruning, "paused": is_paused(), "savedTokens": saved, "problem": problem}
    return state | {"untrusted": untrusted, "connected": _is_connected()}


def _is_connected() -> bool:
    try:
        return bool(installed(HOSTS["vscode"]))
    except TermpruneError:  # `doctor` explains a settings file that does not parse
        return False


def trust(server: Bridge, params: Params) -> dict[str, Any]:
    if not server.trusted:
        raise TermpruneError("a project's rules cannot be trusted in a workspace that is not")
    trust_project(params.required("folder", str))
    server.refresh_lenses()
    return status(server, params)


def pause(server: Bridge, params: Params) -> dict[str, Any]:
    set_paused(params.required("paused", bool))
    return status(server, params)


def calls(server: Bridge, params: Params) -> list[dict[str, Any]]:
    with open_log() as db:
        rows = latest_stored_calls(db, params.text("search"), params.positive("limit") or LISTED_CALLS)
    return [{**row, "prunedUri": uri_of(row["id"], PRUNED), "originalUri": uri_of(row["id"], ORIGINAL)} for row in rows]
