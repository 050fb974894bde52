"""Warns when a command's pruning rate falls, and names the likely cause."""

import json
import sqlite3
from collections import Counter, defaultdict
from typing import NamedTuple

from profiler.health.in_force import is_in_force
from termprune.settings import is_paused, settings

MIN_TOKENS = 200  # smaller outputs pass through, and say nothing about the rules
MIN_CALLS = 3
MAX_CALLS = 20_000  # the newest that are looked at
HISTORY = 30  # calls that make a command's usual rate
STALE_AFTER = 14 * 86400
FALL = 0.25
GROWTH = 1.5  # in what the agent reads of a call; without it, a lower rate only means that outputs got smaller
MANY_ERRORS = 5  # lines a call
NEW_COMMAND_TOKENS = 5000
CONTENT = ("read", "search", "vcs")  # meant to stay whole

_CALLS = f"""
SELECT program, id, time, project, tokens_host, tokens_shown, error_lines, pruned, rules FROM calls
WHERE terminal AND source != 'import' AND program != '' AND program NOT LIKE 'termprune %'
    AND tokens_host >= {MIN_TOKENS} AND family NOT IN {CONTENT}
    AND session NOT IN (SELECT session FROM holdout WHERE held_out)
ORDER BY seq DESC LIMIT {MAX_CALLS}
"""


class RateWarning(NamedTuple):
    program: str
    cause: str  # "new command", "changed format", "many errors" or "low rate"
    rate: float
    usual: float | None
    call_id: str  # the latest example
    message: str


class _Call(NamedTuple):
    id: str
    time: float
    project: str
    tokens: int
    shown: int
    errors: int
    pruned: bool
    rules: str

    @property
    def rate(self) -> float:
        return 1 - self.shown / self.tokens


def warnings(db: sqlite3.Connection) -> list[RateWarning]:
    """The costliest first. There are none until something has been pruned, or while pruning is paused."""
    if is_paused():
        return []
    live = [(row[0], _Call(*row[1:])) for row in reversed(db.execute(_CALLS).fetchall())]
    began = next((index for index, (_, call) in enumerate(live) if call.pruned), None)
    if began is None:
        return []
    before = db.execute("SELECT DISTINCT program FROM calls WHERE time < ?", (live[began][1].time,))
    older = {program for (program,) in before}
    by_program: defaultdict[str, list[_Call]] = defaultdict(list)
    for program, call in live[began:]:
        by_program[program].append(call)
    found = []
    for program, calls in by_program.items():
        if len(calls) >= MIN_CALLS and calls[-1].time > live[-1][1].time - STALE_AFTER:
            is_new = program not in older and not any(call.pruned for call in calls)
            if warning := _fall(program, calls) or _low(program, calls, is_new):
                found.append((sum(call.shown for call in calls[-MIN_CALLS:]), warning))
    return [warning for _, warning in sorted(found, key=lambda pair: -pair[0])]


def _fall(program: str, calls: list[_Call]) -> RateWarning | None:
    """Compares the latest run of poorly pruned calls with those before it, however long that run has become."""
    first = next((index for index, call in enumerate(calls) if call.pruned), len(calls))
    calls = calls[first:]
    best = sorted((call.rate for call in calls), reverse=True)[:MIN_CALLS]
    good = [index for index, call in enumerate(calls) if call.rate > best[-1] - FALL]
    before, recent = (calls[: good[-1] + 1][-HISTORY:], calls[good[-1] + 1 :]) if good else ([], [])
    if min(len(before), len(recent)) < MIN_CALLS:
        return None
    rate, usual = _rate(recent), _rate(before)
    if rate > usual - FALL or _mean_shown(recent) < GROWTH * _mean_shown(before):
        return None
    fell = f"{program}: pruning fell from {usual:.0%} to {rate:.0%} over its last {len(recent)} calls."
    if _mean_errors(recent) >= max(MANY_ERRORS, 3 * _mean_errors(before)):
        return _warning(program, "many errors", recent, usual, f"{fell} {_errors_remark(recent)}")
    then, now = _savings(before), _savings(recent)
    faded = [rule for rule, share in then.most_common() if now[rule] < share / 2]
    stopped = [rule for rule in faded if is_in_force(rule, recent[-1].project)]
    if not stopped:  # the person paused pruning, or turned those rules off
        return None
    remark = f"Likely cause: a changed format, which {', '.join(stopped[:3])} no longer matches."
    return _warning(program, "changed format", recent, usual, f"{fell} {remark}")


def _low(program: str, calls: list[_Call], is_new: bool) -> RateWarning | None:
    recent, threshold = calls[-MIN_CALLS:], settings()["health"]["min_rate"]
    rate = _rate(recent)
    if rate < threshold:
        low = f"{program}: {rate:.0%} of its last {len(recent)} calls was pruned, under the {threshold:.0%} you set."
    elif is_new and sum(call.shown for call in recent) >= NEW_COMMAND_TOKENS:
        low = f"{program}: none of {sum(call.shown for call in calls):,} tokens in {len(calls)} calls was pruned."
    else:
        return None
    if is_new:
        remark = "Likely cause: a new command that no approved rule covers; see `termprune suggest`."
        return _warning(program, "new command", recent, None, f"{low} {remark}")
    if _mean_errors(recent) >= MANY_ERRORS:
        return _warning(program, "many errors", recent, None, f"{low} {_errors_remark(recent)}")
    return _warning(program, "low rate", recent, None, f"{low} The rules cover little of it; see `termprune suggest`.")


def _warning(program: str, cause: str, recent: list[_Call], usual: float | None, message: str) -> RateWarning:
    return RateWarning(program, cause, _rate(recent), usual, recent[-1].id, message)


def _errors_remark(calls: list[_Call]) -> str:
    return f"Likely cause: many errors ({_mean_errors(calls):.0f} error lines a call), which no rule drops."


def _savings(calls: list[_Call]) -> Counter[str]:
    """The percentage of the tokens that each rule saved, or would have saved."""
    saved: Counter[str] = Counter()
    for call in calls:
        saved.update(json.loads(call.rules))
    tokens = sum(call.tokens for call in calls)
    return Counter({rule: 100 * amount // tokens for rule, amount in saved.items()})


def _rate(calls: list[_Call]) -> float:
    return 1 - sum(call.shown for call in calls) / sum(call.tokens for call in calls)


def _mean_shown(calls: list[_Call]) -> float:
    return sum(call.shown for call in calls) / len(calls)


def _mean_errors(calls: list[_Call]) -> float:
    return sum(call.errors for call in calls) / len(calls)
