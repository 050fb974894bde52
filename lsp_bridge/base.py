"""The server's state, and the guarantee that every request gets an answer."""

import sqlite3
from collections.abc import Callable, Generator
from contextlib import closing
from functools import wraps
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.exceptions import FeatureRequestError, JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.protocol import JsonRPCNotification, JsonRPCRequestMessage, LanguageServerProtocol, lsp_method
from pygls.uris import to_fs_path
from pygls.workspace import ServerTextPosition

from lsp_bridge.params import Params
from termprune import faults
from termprune.engine.rulebook import Rulebook
from termprune.errors import RuleError, TermpruneError
from termprune.log.database import connect_readonly
from termprune.pipeline.capture import Capture
from termprune.rulefiles.load import builtin_rulebook, load_rulebook

SCHEME = "termprune"


class StrictProtocol(LanguageServerProtocol):
    @lsp_method(types.INITIALIZE)
    def lsp_initialize(self, params: types.InitializeParams) -> Generator[Any, Any, types.InitializeResult]:
        result: types.InitializeResult = yield from super().lsp_initialize(params)
        # pygls does not announce this capability of LSP 3.18 by itself.
        assert result.capabilities.workspace
        result.capabilities.workspace.text_document_content = types.TextDocumentContentOptions(schemes=[SCHEME])
        return result

    def structure_message(self, data: dict[str, Any]) -> Any:
        method = data.get("method")
        if "jsonrpc" in data and isinstance(method, str) and self.get_message_type(method) is None:
            # pygls would turn these parameters into named tuples, and rename `from`.
            fields = {"method": method, "jsonrpc": data["jsonrpc"], "params": data.get("params")}
            return JsonRPCRequestMessage(id=data["id"], **fields) if "id" in data else JsonRPCNotification(**fields)
        try:
            return super().structure_message(data)  # type: ignore[no-untyped-call, unused-ignore]
        except JsonRpcException:
            # pygls would leave the client waiting for ever.
            if "id" in data and method is not None:
                refusal = JsonRpcInvalidParams(f"{method}: malformed parameters")
                self._send_response(data["id"], error=refusal.to_response_error())
            raise


class Bridge(LanguageServer):
    """Handlers run one at a time on the event loop, which keeps a stream's chunks in order."""

    def __init__(self) -> None:
        super().__init__("termprune", version("termprune"), protocol_cls=StrictProtocol)
        self.trusted = True
        self.streams: dict[str, Capture] = {}

    def on(self, method: str, handler: Callable[["Bridge", Any], Any], options: object = None) -> None:
        """Registers a handler. Its TermpruneError reaches the client as one line; anything else is also a fault."""

        @wraps(handler)
        def guarded(server: Bridge, params: Any) -> Any:
            try:
                return handler(server, Params(params) if method.startswith("termprune/") else params)
            except TermpruneError as error:
                raise JsonRpcInvalidParams(str(error)) from None
            except Exception as error:
                faults.record(f"bridge {method}", error)
                raise

        self.feature(method, options)(guarded)

    def report_server_error(self, error: Exception, source: Any) -> None:
        """Writes the error to the client's log, where pygls would open a pop-up."""
        if source is not FeatureRequestError:
            self.window_log_message(types.LogMessageParams(types.MessageType.Error, str(error)))

    def refresh_lenses(self) -> None:
        workspace = self.client_capabilities.workspace
        if workspace and workspace.code_lens and workspace.code_lens.refresh_support:
            self.workspace_code_lens_refresh(None)

    def projects(self) -> list[str]:
        """Returns the workspace's folders, or none if it is not trusted."""
        folders = [*map(to_fs_path, self.workspace.folders), self.workspace.root_path]
        return list(dict.fromkeys(filter(None, folders))) if self.trusted else []

    def project(self, cwd: str | None = None) -> str:
        """Returns the folder whose rules apply, which is empty in an untrusted workspace."""
        return cwd if cwd and self.trusted else next(iter(self.projects()), "")

    def rules(self, cwd: str | None = None) -> Rulebook:
        """Returns the rules of a folder, or the built-in ones while a file is broken, as one being edited may be."""
        try:
            return load_rulebook(self.project(cwd))
        except RuleError:
            return builtin_rulebook()

    def span(self, line: int, text: str, start: int = 0, end: int | None = None) -> types.Range:
        """Returns the range of part of a line, in the units that the client counts in."""
        units = self.workspace.position_codec.client_num_units
        return types.Range(types.Position(line, units(text[:start])), types.Position(line, units(text[:end])))

    def column(self, text: str, position: types.Position) -> int:
        """Converts the client's position to an index into the line's text."""
        on_line = types.Position(0, position.character)
        found: ServerTextPosition = self.workspace.position_codec.position_from_client_units([text], on_line)
        return found.character


def open_log() -> closing[sqlite3.Connection]:
    """Opens a connection for one request, since the log may be created or replaced while we run."""
    return closing(connect_readonly())
