"""Shows what is wrong with an open rule file, and what its rules have saved."""

import os
import re
from collections.abc import Iterator
from typing import Any

from lsprotocol import types
from pygls.uris import to_fs_path

from lsp_bridge.base import Bridge, open_log
from termprune.engine.rulebook import BUILTIN
from termprune.errors import RuleError
from termprune.log.savings import RuleSaving, rule_savings
from termprune.rulefiles.load import (
    PROJECT_FOLDER,
    builtin_folder,
    untrusted_folder,
    user_folder,
)
from termprune.rulefiles.parse import parse_rule_file
from termprune.rulefiles.problems import problems_in


class OpenRuleFile:
    def __init__(self, text: str, path: str, origin: str) -> None:
        self.text, self.path, self.origin = text.removeprefix("\ufeff"), path, origin
        self.lines = re.split(r"\r\n|\r|\n", self.text)


def open_rule_file(server: Bridge, uri: str) -> OpenRuleFile | None:
    """Returns None for any other document, since an editor may send us all its YAML."""
    document, path = server.workspace.text_documents.get(uri), to_fs_path(uri)
    if document is None or not path or not path.lower().endswith((".yaml", ".yml")):
        return None
    folder = os.path.realpath(os.path.dirname(path))
    origins = {os.path.realpath(builtin_folder()): BUILTIN, os.path.realpath(user_folder()): "user"}
    if os.path.basename(os.path.dirname(path)) == PROJECT_FOLDER:
        return OpenRuleFile(document.source, path, "project")
    if folder in origins or re.search(r"(?m)^pack:", document.source):
        return OpenRuleFile(document.source, path, origins.get(folder, "user"))
    return None


def publish_diagnostics(server: Bridge, params: Any) -> None:
    uri = params.text_document.uri
    file = open_rule_file(server, uri)
    problems = problems_in(file.text, file.path, file.origin, server.rules()) if file else []
    diagnostics = [_diagnostic(server, file, problem) for problem in problems] if file else []
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics))


def _diagnostic(server: Bridge, file: OpenRuleFile, problem: RuleError) -> types.Diagnostic:
    index = min(problem.line, len(file.lines)) - 1
    line = file.lines[index]
    where = server.span(index, line, len(line) - len(line.lstrip()))
    return types.Diagnostic(where, problem.message, types.DiagnosticSeverity.Error, source="termprune")


def code_lenses(server: Bridge, params: types.CodeLensParams) -> list[types.CodeLens] | None:
    file = open_rule_file(server, params.text_document.uri)
    if file is None:
        return None
    with open_log() as db:
        savings = rule_savings(db)
    lenses = [(index, types.Command(title, "")) for index, title in _lens_titles(file, savings)]
    if file.origin == "project" and (folder := untrusted_folder(server.project(os.path.dirname(file.path)))):
        title = "These rules are off until you trust them"
        lenses.insert(0, (0, types.Command(title, "termprune.trustRules", arguments=[folder])))
    return [types.CodeLens(server.span(index, ""), command) for index, command in lenses]


def _lens_titles(file: OpenRuleFile, savings: dict[str, RuleSaving]) -> Iterator[tuple[int, str]]:
    """Yields a lens for each rule that removes lines, and for each id that the file turns on."""
    try:
        pack, enabled, *_ = parse_rule_file(file.text, file.path, file.origin)
    except RuleError:
        return
    for rule in pack.rules if pack else ():
        if rule.action in ("drop", "fold", "library"):
            yield rule.line - 1, _saved(savings.get(rule.id))
    index = next((index for index, line in enumerate(file.lines) if line.lower().startswith("enable")), 0)
    for name in enabled:
        tokens = sum(saving.tokens for rule, saving in savings.items() if name in (BUILTIN, rule, rule.split("/")[0]))
        yield index, f"{name}: saved about {tokens:,} tokens"


def _saved(saving: RuleSaving | None) -> str:
    if saving is None:
        return "saved nothing yet"
    return f"saved about {saving.tokens:,} tokens in {saving.calls:,} call{'s' * (saving.calls != 1)}"
