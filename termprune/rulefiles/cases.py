"""Regression cases: a logged output, and the lines of it that must survive pruning."""

import os
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

import yaml

from termprune.engine.prune import prune_text
from termprune.engine.result import Request, Result, Row
from termprune.engine.rulebook import BUILTIN, Rulebook
from termprune.engine.terminal import split_lines
from termprune.errors import TermpruneError
from termprune.home import in_home
from termprune.log.outputs import read_output
from termprune.log.stored_calls import EXPLICIT_SOURCES, call_row
from termprune.rulefiles.document import MAX_NODES, Document, read_text
from termprune.rulefiles.load import project_folder, rule_paths
from termprune.rulefiles.saving import folder_for_project, to_yaml, write_new
from termprune.settings import settings

MAX_CASE_BYTES = 20_000_000
MAX_CASE_LINES = MAX_NODES // 2 - 10  # each line is a value in `output`, and may be one in `keep`
_KEYS = ("command", "exit_code", "builtin", "keep", "output")
_COMMENT = "# A regression case: `termprune rules test` fails if pruning loses a line that `keep` numbers.\n"


class Case(NamedTuple):
    id: str
    path: str
    command: str
    exit_code: int | None
    builtin: bool  # the call was one to which the built-in rules apply without approval
    keep: list[int]
    text: str


class CaseResult(NamedTuple):
    lost: list[Row]
    tokens_raw: int
    tokens: int
    causes: dict[int, str]  # for each lost line, the rule that took it


def pin(
    db: sqlite3.Connection, call_id: str, numbers: Iterable[int], project: str = "", for_project: bool = False
) -> Case:
    """Saves the call's masked output in a file of its own, which outlives the log."""
    call = call_row(db, call_id)
    text = read_output(db, call_id) if call["byte_count"] <= MAX_CASE_BYTES else ""
    if text is None:
        raise TermpruneError(f"the output of {call_id} is not stored")
    lines = text.removesuffix("\n").split("\n")
    builtin = call["source"] in EXPLICIT_SOURCES
    fields = {"command": call["command"], "exit_code": call["exit_code"], "builtin": builtin}
    content = _COMMENT + to_yaml(fields | {"keep": _within(numbers, call["line_count"]), "output": lines})
    if len(lines) > MAX_CASE_LINES or max(len(content.encode()), call["byte_count"]) > MAX_CASE_BYTES:
        raise TermpruneError(f"a case holds at most {MAX_CASE_LINES:,} lines and {MAX_CASE_BYTES:,} bytes")
    folder = os.path.join(folder_for_project(project), "cases") if for_project else in_home("cases")
    return _read_case(write_new(folder, call_id, content))


def _within(numbers: Iterable[int], line_count: int) -> list[int]:
    chosen = set()
    for number in numbers:
        if not 1 <= number <= line_count:
            raise TermpruneError(f"there is no line {number}: the output has {line_count} lines")
        chosen.add(number)
    if not chosen:
        raise TermpruneError("name at least one line that must survive")
    return sorted(chosen)


def read_cases(project: str = "") -> list[Case]:
    """Returns the person's own cases and the project's. Cases change no output, so they need no trust."""
    return [_read_case(path) for path in _case_paths(project)]


def pinned_ids(project: str = "") -> set[str]:
    return {_case_id(path).partition("-")[0] for path in _case_paths(project)}


def _case_paths(project: str) -> list[str]:
    own = project_folder(project)
    return rule_paths(in_home("cases")) + (rule_paths(os.path.join(own, "cases")) if own else [])


def _case_id(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _read_case(path: str) -> Case:
    document = Document(read_text(path, MAX_CASE_BYTES), path)
    entries = document.mapping(document.root, _KEYS)

    def whole_number(node: yaml.Node, what: str) -> int:
        try:
            return int(document.text(node, what))
        except ValueError:
            raise document.error(node, f"{what} must be a whole number") from None

    text = "".join(line.removesuffix("\n") + "\n" for line in document.texts(entries.get("output"), "a line"))
    numbers = [whole_number(node, "a line to keep") for node in document.items(entries.get("keep"))]
    try:
        keep = _within(numbers, text.count("\n"))
    except TermpruneError as error:
        raise document.error(entries.get("keep"), str(error)) from None
    return Case(
        id=_case_id(path),
        path=path,
        command=document.text(entries.get("command"), "command"),
        exit_code=whole_number(entries["exit_code"], "exit_code") if "exit_code" in entries else None,
        builtin=document.text(entries.get("builtin"), "builtin").lower() in ("true", "yes"),
        keep=keep,
        text=text,
    )


def check(case: Case, rulebook: Rulebook) -> CaseResult:
    """Prunes the case as its call would be pruned. A line that is shortened counts as lost."""
    rules = rulebook.plus(enable=[BUILTIN]) if case.builtin else rulebook
    request = Request(case.command, case.exit_code, budgets=settings()["budgets"])
    result = prune_text(case.text, request, rules, case.id)
    lost = []
    if result.draft:
        lines = split_lines(case.text)
        whole = {row.number for row in result.draft.rows if row.text.count("…") <= lines[row.number - 1].count("…")}
        lost = [Row(number, lines[number - 1]) for number in case.keep if number not in whole]
    lost = [row for row in lost if row.text.strip()]
    causes = {row.number: _cause(result, row.number) for row in lost}
    return CaseResult(lost, result.tokens_raw, result.tokens, causes)


def _cause(result: Result, number: int) -> str:
    gaps = result.draft.omitted if result.draft else []
    return next((gap.rule for gap in gaps if gap.first <= number <= gap.last), "shortening")


def refuse_new_losses(before: Rulebook, after: Rulebook, project: str) -> None:
    """Raises an error if a change of rules loses a pinned line, be it through a hook or through `run`."""
    for pinned in read_cases(project):
        for case in (pinned._replace(builtin=builtin) for builtin in {False, pinned.builtin}):
            lost = set(check(case, after).lost)
            if lost and (new := lost - set(check(case, before).lost)):
                number, text = min(new).number, min(new).text[:200]
                raise TermpruneError(f"that would lose line {number} of the pinned case {case.path}: {text!r}")
