"""A session's commands and how they ended, short enough to hand to an agent whose context was compacted."""

import re
import sqlite3
from typing import NamedTuple

from termprune.engine.result import Row
from termprune.engine.signals import kinds_of
from termprune.engine.terminal import split_lines
from termprune.engine.tokens import estimate
from termprune.errors import TermpruneError
from termprune.log.outputs import read_output, read_view
from termprune.rulefiles.load import builtin_rulebook

BUDGET = 300
MAX_FAILING = 4
MAX_COMMAND_CHARS = 70
MAX_EVIDENCE_CHARS = 110
MAX_SCANNED_BYTES = 2_000_000
CHECKS = ("test", "build", "install")
_COUNTS_FAILURES = r"(?i)\b[1-9]\d* (?:failed|failing|failures?|errors?)\b|\b(?:fail|failed|failures|errors)[:=] ?[1-9]"
# A final `grep` exits 1 when it finds none of the errors that it was looking for.
_ENDS_IN_GREP = r"""\|\s*(?:e?grep|rg)\b(?:'[^']*'|"[^"]*"|[^|;&'"])*$"""


class Runs(NamedTuple):
    """Every run of one command, oldest first."""

    calls: list[sqlite3.Row]

    @property
    def last(self) -> sqlite3.Row:
        return self.calls[-1]


def recap(db: sqlite3.Connection, session: str) -> str:
    """The recap, or "" for a session that ran no command. Sub-agents' commands are part of it."""
    calls = db.execute(
        "SELECT id, project, command, family, exit_code, byte_count FROM calls"
        " WHERE session = ? AND terminal AND command != '' AND program NOT LIKE 'termprune%' ORDER BY time, seq",
        [session],
    ).fetchall()
    if not calls:
        return ""
    failing, others = [], []
    for runs in _newest_first(calls):
        if runs.last["family"] in CHECKS and (evidence := _failure(db, runs.last)) is not None:
            failing.append([_entry(runs), *evidence])
        else:
            others.append(runs)
    others.sort(key=lambda runs: runs.last["family"] in ("read", "search"))  # looking around matters least

    lines = [f"[Commands so far: {len(calls)}, newest first. Output of any: termprune show ID FROM-TO]"]
    if failing:
        lines.append("Failed when last run:")
    for entry in failing[:MAX_FAILING]:
        lines += entry
    if len(failing) > MAX_FAILING:
        lines.append(f"[{len(failing) - MAX_FAILING} more failing]")
    if failing and others:
        lines.append("Others:")
    for count, runs in enumerate(others):
        if count and estimate("\n".join([*lines, _entry(runs)])) > BUDGET:
            lines.append(f"[{len(others) - count} more]")
            break
        lines.append(_entry(runs))
    return "\n".join(lines) + "\n"


def latest_session(db: sqlite3.Connection) -> str:
    row = db.execute("SELECT session FROM calls WHERE terminal AND session != '' ORDER BY time DESC").fetchone()
    if row is None:
        raise TermpruneError("no session has been logged yet")
    return str(row["session"])


def _newest_first(calls: list[sqlite3.Row]) -> list[Runs]:
    commands: dict[object, Runs] = {}
    for call in calls:
        key = _identity(call)
        runs = commands.pop(key, Runs([]))
        runs.calls.append(call)
        commands[key] = runs
    return list(reversed(commands.values()))


def _identity(call: sqlite3.Row) -> object:
    """`pytest -q | tail` checks what `pytest` does; `pytest -k x` and `cd api && pytest` do not."""
    if call["family"] not in CHECKS:
        return call["command"]
    steps = [step for step in builtin_rulebook().classify(call["command"]).steps if step.family in CHECKS]
    checks = [(step.program, *(word for word in step.arguments if not _only_changes_output(word))) for step in steps]
    folders = re.findall(r"\bcd +([^\s;&]+)", call["command"])
    return (call["project"], *folders, *checks) if checks else call["command"]


def _only_changes_output(word: str) -> bool:
    return bool(re.fullmatch(r"-[qvxs]+|--(quiet|verbose|silent|(no-)?colou?r(=.*)?|tb=.*|reporter=.*)", word))


def _entry(runs: Runs) -> str:
    call = runs.last
    facts = [] if call["exit_code"] is None else [f"exit {call['exit_code']}"]
    if len(runs.calls) > 1:
        facts.append(f"{len(runs.calls)} runs")
    command = _shortened(re.sub(r"^cd /\S+ && ", "", call["command"]), MAX_COMMAND_CHARS)
    return f"{call['id']} {command}" + (f" [{', '.join(facts)}]" if facts else "")


def _failure(db: sqlite3.Connection, call: sqlite3.Row) -> list[str] | None:
    """None if the check passed. Else its own words: a summary that counts failures, or its first error."""
    command, exit_code = call["command"].strip(), call["exit_code"]
    if exit_code == 0 and not re.search(r"[|;\n]", command):  # else the 0 may be a filter's, or from `|| true`
        return None
    rows = [row for row in _rows(db, call) if row.text.strip()]
    kinds = list(zip(rows, kinds_of([row.text for row in rows], builtin_rulebook()), strict=True))
    counts = [row for row, kind in kinds if kind and re.search(_COUNTS_FAILURES, row.text)]
    errors = [row for row, kind in kinds if kind == "error"]
    if exit_code and not (exit_code == 1 and re.search(_ENDS_IN_GREP, command)):
        chosen = counts[-1:] or errors[:1] or rows[-1:]
    else:
        # Tests that pass may log errors on purpose, so their summary has the last word.
        has_summary = call["family"] == "test" and any(kind == "summary" for _, kind in kinds)
        chosen = counts[-1:] or ([] if has_summary else errors[:1])
        if not chosen:
            return None
    return [f"  {row.number}| {_shortened(row.text.strip('= '), MAX_EVIDENCE_CHARS)}" for row in chosen]


def _rows(db: sqlite3.Connection, call: sqlite3.Row) -> list[Row]:
    if call["byte_count"] > MAX_SCANNED_BYTES:
        view = read_view(db, call["id"])
        return view.draft.rows if view and view.draft else []
    return [Row(number, text) for number, text in enumerate(split_lines(read_output(db, call["id"]) or ""), 1)]


def _shortened(text: str, limit: int) -> str:
    line = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text[: limit * 10]).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"
