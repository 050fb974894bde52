"""Tells the editor when a lens or an open view is out of date. Hooks and the profiler write the log without us."""

import asyncio
import os
from contextlib import suppress

from lsprotocol import types

from lsp_bridge.base import Bridge
from lsp_bridge.tracing import Tracing
from termprune import faults
from termprune.log.database import log_path

POLL_SECONDS = 1


async def keep_fresh(server: Bridge, tracing: Tracing) -> None:
    workspace = server.client_capabilities.workspace or types.WorkspaceClientCapabilities()
    seen = _log_stamp()
    while True:
        await asyncio.sleep(POLL_SECONDS)
        before, seen = seen, _log_stamp()
        if seen == before:
            continue
        with faults.recorded("bridge refresh"):
            server.refresh_lenses()
            for uri in tracing.take_outdated() if workspace.text_document_content else ():
                server.workspace_text_document_content_refresh(types.TextDocumentContentRefreshParams(uri))


def _log_stamp() -> list[tuple[int, int]]:
    stamp = []
    for path in (log_path(), f"{log_path()}-wal"):
        with suppress(OSError):
            if (status := os.stat(path)).st_size:  # our own reading makes an empty side file
                stamp.append((status.st_mtime_ns, status.st_size))
    return stamp
