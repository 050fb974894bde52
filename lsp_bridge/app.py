"""Starts the server, and lists every method that it answers."""

import logging

from lsprotocol import types

from lsp_bridge import pruning, rule_files, rule_help, status
from lsp_bridge.base import Bridge
from lsp_bridge.refreshing import keep_fresh
from lsp_bridge.tracing import Tracing

OWN_METHODS = {
    "termprune/prune": pruning.prune,
    "termprune/reread": pruning.reread,
    "termprune/show": pruning.show_lines,
    "termprune/start": pruning.start,
    "termprune/chunk": pruning.chunk,
    "termprune/update": pruning.update,
    "termprune/end": pruning.end,
    "termprune/quieten": pruning.add_quiet_flags,
    "termprune/prompt": pruning.find_prompt,
    "termprune/status": status.status,
    "termprune/pause": status.pause,
    "termprune/trust": status.trust,
    "termprune/calls": status.calls,
}


def serve() -> None:
    # pygls logs the parameters of a failed request, which hold unmasked output. Clients get the errors themselves.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server, tracing = Bridge(), Tracing()

    def hover(server: Bridge, params: types.HoverParams) -> types.Hover | None:
        return tracing.hover(server, params) or rule_help.hover(server, params)

    @server.feature(types.INITIALIZED)
    async def initialized(params: types.InitializedParams) -> None:
        await keep_fresh(server, tracing)

    for method, handler in OWN_METHODS.items():
        server.on(method, handler)
    server.on(types.INITIALIZE, initialize)
    server.on(types.WORKSPACE_TEXT_DOCUMENT_CONTENT, tracing.content)
    server.on(types.TEXT_DOCUMENT_DEFINITION, tracing.definition)
    server.on(types.TEXT_DOCUMENT_FOLDING_RANGE, tracing.folds)
    server.on(types.TEXT_DOCUMENT_DOCUMENT_LINK, tracing.links)
    server.on(types.TEXT_DOCUMENT_HOVER, hover)
    for event in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE):
        server.on(event, rule_files.publish_diagnostics)
    server.on(types.TEXT_DOCUMENT_DID_SAVE, lambda server, params: server.refresh_lenses())  # saving ends the trust
    server.on(types.TEXT_DOCUMENT_CODE_LENS, rule_files.code_lenses)
    server.on(types.TEXT_DOCUMENT_COMPLETION, rule_help.completion, types.CompletionOptions(trigger_characters=["/"]))
    try:
        server.start_io()
    finally:
        pruning.end_all(server)


def initialize(server: Bridge, params: types.InitializeParams) -> None:
    options = params.initialization_options
    server.trusted = not isinstance(options, dict) or options.get("trusted", True) is True
