"""Puts the server together from its groups of features."""

import logging

from lsprotocol import types

from lsp_bridge import pruning, rule_files, rule_help, running, status
from lsp_bridge.base import Bridge
from lsp_bridge.tracing import Tracing


def serve() -> None:
    # pygls logs the parameters of a failed request, which hold unmasked output. Clients get the errors themselves.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server, tracing = Bridge(), Tracing()

    def hover(server: Bridge, params: types.HoverParams) -> types.Hover | None:
        return tracing.hover(server, params) or rule_help.hover(server, params)

    server.on(types.INITIALIZE, initialize)
    server.on(types.TEXT_DOCUMENT_HOVER, hover)
    for register in (pruning.register, running.register, status.register, tracing.register):
        register(server)
    rule_files.register(server)
    rule_help.register(server)
    try:
        server.start_io()
    finally:
        pruning.end_all(server)


def initialize(server: Bridge, params: types.InitializeParams) -> None:
    options = params.initialization_options
    server.trusted = not isinstance(options, dict) or options.get("trusted", True) is True
