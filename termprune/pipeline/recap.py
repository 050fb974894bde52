"""A session's commands and how they ended, short enough to hand to an agent whose context was compacted."""

import re
import sqlite3
from collections import defaultdict

from termprune.engine.checks import FAMILIES, Check, check_of
from termprune.engine.patterns import either
from termprune.engine.result import Row
from termprune.engine.rulebook import BUILTIN, Rulebook
from termprune.engine.signals import ERROR, EXIT, SUMMARY, signals_for
from termprune.engine.terminal import split_lines
from termprune.engine.tokens import estimate
from termprune.log.outputs import read_output, read_view
from termprune.log.recap import commands_of
from termprune.rulefiles.load import builtin_rulebook

BUDGET = 300
MAX_FAILING = 4
MAX_COMMAND_CHARS = 70
MAX_EVIDENCE_CHARS = 110
MAX_SCANNED_BYTES = 2_000_000


def recap(db: sqlite3.Connection, session: str) -> str:
    """Returns the recap, or "" for a session that ran no command. Sub-agents' commands are part of it."""
    calls, rulebook = commands_of(db, session), builtin_rulebook().plus(enable=[BUILTIN])
    runs: dict[tuple[str, tuple[Check, ...], str], list[sqlite3.Row]] = {}
    for call in reversed(calls):
        checks = check_of(rulebook.classify(call["command"]), call["project"]) if call["family"] in FAMILIES else ()
        runs.setdefault((call["project"], checks, "" if checks else call["command"]), []).append(call)
    failing: list[str] = []
    others: list[str] = []
    lookups: list[str] = []
    passed: defaultdict[str, list[Check]] = defaultdict(list)
    for (project, checks, _), (last, *before) in runs.items():
        entry = _entry(last, checks, len(before) + 1)
        evidence = _failure(db, last, rulebook) if checks else None
        if evidence is None:
            passed[project] += checks
            (lookups if last["family"] in ("read", "search") else others).append(entry)
        elif all(any(later.covers(check, rulebook.programs) for later in passed[project]) for check in checks):
            others.append(f"{entry} [passed since]")
        else:
            failing.append("\n".join([entry, *evidence]))
    others += lookups  # looking around matters least

    lines = [f"[Commands so far: {len(calls)}, newest first. Output of any: termprune show ID FROM-TO]"]
    if failing:
        lines += ["Failed when last run:", *failing[:MAX_FAILING]]
    if len(failing) > MAX_FAILING:
        lines.append(f"[{len(failing) - MAX_FAILING} more failing]")
    if failing and others:
        lines.append("Others:")
    for count, entry in enumerate(others):
        if count and estimate("\n".join([*lines, entry])) > BUDGET:
            lines.append(f"[{len(others) - count} more]")
            break
        lines.append(entry)
    return "\n".join(lines) + "\n" if calls else ""


def _entry(call: sqlite3.Row, checks: tuple[Check, ...], runs: int) -> str:
    facts = [f"exit {call['exit_code']}"] * (call["exit_code"] is not None) + [f"{runs} runs"] * (runs > 1)
    command = re.sub(r"^cd /\S+ && ", "", call["command"])
    if checks and len(command) > MAX_COMMAND_CHARS:  # an edit before the check would crowd it out
        command = "… " + "; ".join(" ".join([each.program.split()[0], *each.arguments]) for each in checks)
    return f"{call['id']} {_shortened(command, MAX_COMMAND_CHARS)}" + (f" [{', '.join(facts)}]" if facts else "")


def _failure(db: sqlite3.Connection, call: sqlite3.Row, rulebook: Rulebook) -> list[str] | None:
    """Returns None if the check passed, or else its own words: a summary that counts failures, or its first error."""
    command, exit_code = rulebook.classify(call["command"]), call["exit_code"]
    if exit_code == 0 and not re.search(r"[|;\n]", command.text.strip()):  # else it may be from a filter or `|| true`
        return None
    rows = [row for row in _rows(db, call) if row.text.strip()]
    texts = [row.text for row in rows]
    rules = signals_for(rulebook.packs_for(command, "\n".join(texts)), rulebook).deciders(texts)
    marked = [(row, rule.action) for row, rule in zip(rows, rules, strict=True) if rule.action not in ("", "harmless")]
    counts = [row for row, _ in marked if either(command.known.failure_counts).search(row.text)]
    errors = [row for row, action in marked if action in (ERROR, EXIT)]
    # A final `grep` exits 1 when it finds none of the errors that it was looking for.
    ends_in_search = any(
        words[0] in command.known.searchers for step in command.steps[-1:] for words in step.filters[-1:]
    )
    failed = exit_code and not (exit_code == 1 and ends_in_search)
    # Tests that pass may log errors on purpose, so their summary has the last word.
    if not failed and call["family"] == "test" and any(action == SUMMARY for _, action in marked):
        errors = []
    if not (failed or counts or errors):
        return None
    chosen = counts[-1:] or errors[:1] or rows[-1:]
    view = read_view(db, call["id"])
    change = [f"  {view.draft.opening}"] if view and view.draft and view.draft.since else []
    return change + [f"  {row.number}| {_shortened(row.text.strip('= '), MAX_EVIDENCE_CHARS)}" for row in chosen]


def _rows(db: sqlite3.Connection, call: sqlite3.Row) -> list[Row]:
    if call["byte_count"] > MAX_SCANNED_BYTES:
        view = read_view(db, call["id"])
        return view.draft.rows if view and view.draft else []
    return [Row(number, text) for number, text in enumerate(split_lines(read_output(db, call["id"]) or ""), 1)]


def _shortened(text: str, limit: int) -> str:
    line = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text[: limit * 10]).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"
