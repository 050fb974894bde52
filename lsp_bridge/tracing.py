"""Standard LSP features on a call's documents: from what the agent read back to the original and the source."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from lsprotocol import types

from lsp_bridge import views
from lsp_bridge.base import SCHEME, Bridge, open_log
from lsp_bridge.links import Reference, references
from lsp_bridge.markdown import escaped, hover_of
from lsp_bridge.views import ORIGINAL, PRUNED, View, uri_of
from termprune.engine.result import Omission
from termprune.errors import TermpruneError
from termprune.log.stored_calls import call_row

MAX_LINKS = 2000
MAX_GAPS_IN_HOVER = 8
MAX_REMEMBERED_VIEWS = 8


class Tracing:
    def __init__(self) -> None:
        # Answers must fit the text that the editor was given, even if a rule is approved or the command goes on.
        self._served: dict[str, View] = {}
        self._progress: dict[str, tuple[str, object]] = {}  # for each document sent, its call and how far that had got

    def content(self, server: Bridge, params: types.TextDocumentContentParams) -> types.TextDocumentContentResult:
        self._served.pop(params.uri, None)
        call_id, _ = views.named_by(params.uri)
        self._progress[params.uri] = call_id, _progress_of(call_id)
        return types.TextDocumentContentResult("".join(f"{line}\n" for line in self._load(server, params.uri).lines))

    def take_outdated(self) -> list[str]:
        """Returns the documents whose command has gone on since they were sent, each only once."""
        outdated = [uri for uri, (call_id, then) in self._progress.items() if _progress_of(call_id) not in (then, None)]
        for uri in outdated:
            del self._progress[uri]
        return outdated

    def definition(self, server: Bridge, params: types.DefinitionParams) -> types.Location | None:
        """Goes to the source from a `file:line`, and to the original from anywhere else in a pruned view."""
        view, index = self._view(server, params.text_document.uri), params.position.line
        if view is None or index >= len(view.lines):
            return None
        column = server.column(view.lines[index], params.position)
        for reference in references(view.lines[index], view.folders):
            if reference.start <= column < reference.end:
                return _location(Path(reference.path).as_uri(), reference.line, reference.column)
        if view.kind == ORIGINAL:
            return None
        return _location(uri_of(view.call_id, ORIGINAL), view.numbers.get(index) or view.markers.get(index, 1))

    def folds(self, server: Bridge, params: types.FoldingRangeParams) -> list[types.FoldingRange] | None:
        view = self._view(server, params.text_document.uri)
        if view is None or view.kind == PRUNED:
            return None
        return [
            types.FoldingRange(start, gap.last - 1, kind=types.FoldingRangeKind.Region, collapsed_text=gap.rule)
            for gap in view.omitted
            if (start := _fold_start(view, gap)) < gap.last - 1
        ]

    def links(self, server: Bridge, params: types.DocumentLinkParams) -> list[types.DocumentLink] | None:
        view = self._view(server, params.text_document.uri)
        if view is None:
            return None
        found = (
            types.DocumentLink(server.span(index, line, reference.start, reference.end), _target(reference))
            for index, line in enumerate(view.lines)
            for reference in references(line, view.folders)
        )
        return list(islice(found, MAX_LINKS))

    def hover(self, server: Bridge, params: types.HoverParams) -> types.Hover | None:
        """Says why the line is kept or omitted, and names the rules behind the omitted ranges there."""
        view, index = self._view(server, params.text_document.uri), params.position.line
        if view is None or index >= len(view.lines):
            return None
        number, gaps = index + 1 if view.kind == ORIGINAL else view.numbers.get(index), _gaps_at(view, index)
        reason = view.reasons().get(number) if number else None
        more = len(gaps) - MAX_GAPS_IN_HOVER
        paragraphs = [f"Line {number}: {escaped(reason)}"] if reason else []
        paragraphs += [_describe(gap, view.preview) for gap in gaps[:MAX_GAPS_IN_HOVER]]
        return hover_of(*paragraphs, f"And {more} more ranges." if more > 0 else "") if paragraphs else None

    def _view(self, server: Bridge, uri: str) -> View | None:
        """Returns None for other documents, such as rule files."""
        return self._load(server, uri) if uri.startswith(f"{SCHEME}:") else None

    def _load(self, server: Bridge, uri: str) -> View:
        self._served[uri] = view = self._served.pop(uri, None) or views.read(server, uri)
        if len(self._served) > MAX_REMEMBERED_VIEWS:
            del self._served[next(iter(self._served))]
        return view


def _progress_of(call_id: str) -> tuple[object, ...] | None:
    with suppress(TermpruneError), open_log() as db:  # the call may have been forgotten
        call = call_row(db, call_id)
        return call["byte_count"], call["duration_ms"], call["exit_code"]
    return None


def _fold_start(view: View, gap: Omission) -> int:
    """A closed fold shows its first line, so that should not be a blank one."""
    indexes = range(gap.first - 1, min(gap.last, len(view.lines)))
    return next((index for index in indexes if view.lines[index].strip()), gap.first - 1)


def _gaps_at(view: View, index: int) -> list[Omission]:
    """Returns the omitted ranges that hold a line of the original, or that a line of a pruned view follows or marks."""
    if view.kind == ORIGINAL:
        return [gap for gap in view.omitted if gap.first <= index + 1 <= gap.last]
    if index in view.markers:
        return [gap for gap in view.omitted if gap.first == view.markers[index]]
    previous = max((number for at, number in view.numbers.items() if at < index), default=0)
    return [gap for gap in view.omitted if previous < gap.first <= view.numbers.get(index, 0)]


def _describe(gap: Omission, preview: bool) -> str:
    lines = f"Line {gap.first}" if gap.first == gap.last else f"Lines {gap.first}-{gap.last}"
    return f"{lines} {'would be ' * preview}omitted by `{gap.rule}`: {escaped(gap.reason)}"


def _location(uri: str, line: int, column: int = 1) -> types.Location:
    position = types.Position(line - 1, column - 1)
    return types.Location(uri, types.Range(position, position))


def _target(reference: Reference) -> str:
    return f"{Path(reference.path).as_uri()}#L{reference.line},{reference.column}"
