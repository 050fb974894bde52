"""Warns when a command's pruning rate falls, and names the likely cause."""

import json
import sqlite3
from collections import Counter, defaultdict
from statistics import fmean
from typing import NamedTuple

from profiler.health.retirement import is_in_force
from termprune.log.harm import LiveCall, live_calls
from termprune.log.scope import Scope, names_in
from termprune.settings import is_paused, settings

MIN_TOKENS = 200  # smaller outputs pass through, and say nothing about the rules
MIN_CALLS = 3
MAX_CALLS = 20_000  # the newest that are looked at
USUAL_CALLS = 30  # calls that make a command's usual rate
STALE_SECONDS = 14 * 86400
MIN_FALL = 0.25  # in the rate
MIN_GROWTH = 1.5  # in what the agent reads of a call; without it, a lower rate only means that outputs got smaller
MANY_ERRORS = 5  # lines a call
NEW_COMMAND_TOKENS = 5000


class RateWarning(NamedTuple):
    program: str
    cause: str  # "new command", "changed format", "many errors" or "low rate"
    call_id: str  # the latest example
    message: str
    line: int = 1


def rate_warnings(db: sqlite3.Connection) -> list[RateWarning]:
    """Returns the costliest first. There are none until something has been pruned, or while pruning is paused."""
    if is_paused():
        return []
    live = live_calls(db, MIN_TOKENS, MAX_CALLS)
    began = next((index for index, call in enumerate(live) if call.pruned), None)
    if began is None:
        return []
    older = set(names_in(db, "command", Scope(terminal_only=True, until=live[began].time)))
    by_program: defaultdict[str, list[LiveCall]] = defaultdict(list)
    for call in live[began:]:
        by_program[call.program].append(call)
    found = []
    for program, calls in by_program.items():
        if len(calls) >= MIN_CALLS and calls[-1].time > live[-1].time - STALE_SECONDS:
            is_new = program not in older and not any(call.pruned for call in calls)
            if warning := _fallen_rate(program, calls) or _low_rate(program, calls, is_new):
                found.append((sum(call.shown for call in calls[-MIN_CALLS:]), warning))
    return [warning for _, warning in sorted(found, key=lambda pair: -pair[0])]


def _fallen_rate(program: str, calls: list[LiveCall]) -> RateWarning | None:
    """Compares the latest run of poorly pruned calls with those before it, however long that run has become."""
    first = next((index for index, call in enumerate(calls) if call.pruned), len(calls))
    calls = calls[first:]
    best = sorted((_rate([call]) for call in calls), reverse=True)[:MIN_CALLS]
    good = [index for index, call in enumerate(calls) if _rate([call]) > best[-1] - MIN_FALL]
    before, recent = (calls[: good[-1] + 1][-USUAL_CALLS:], calls[good[-1] + 1 :]) if good else ([], [])
    if min(len(before), len(recent)) < MIN_CALLS:
        return None
    rate, usual = _rate(recent), _rate(before)
    has_grown = fmean(call.shown for call in recent) >= MIN_GROWTH * fmean(call.shown for call in before)
    if rate > usual - MIN_FALL or not has_grown:
        return None
    fell = f"{program}: pruning fell from {usual:.0%} to {rate:.0%} over its last {len(recent)} calls."
    if _mean_errors(recent) >= max(MANY_ERRORS, 3 * _mean_errors(before)):
        return RateWarning(program, "many errors", recent[-1].id, f"{fell} {_errors_remark(recent)}")
    then, now = _savings(before), _savings(recent)
    faded = [rule for rule, share in then.most_common() if now[rule] < share / 2]
    stopped = [rule for rule in faded if is_in_force(rule, recent[-1].project)]
    if not stopped:  # the person paused pruning, or turned those rules off
        return None
    remark = f"Likely cause: a changed format, which {', '.join(stopped[:3])} no longer matches."
    return RateWarning(program, "changed format", recent[-1].id, f"{fell} {remark}")


def _low_rate(program: str, calls: list[LiveCall], is_new: bool) -> RateWarning | None:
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
        return RateWarning(program, "new command", recent[-1].id, f"{low} {remark}")
    if _mean_errors(recent) >= MANY_ERRORS:
        return RateWarning(program, "many errors", recent[-1].id, f"{low} {_errors_remark(recent)}")
    remark = "The rules cover little of it; see `termprune suggest`."
    return RateWarning(program, "low rate", recent[-1].id, f"{low} {remark}")


def _errors_remark(calls: list[LiveCall]) -> str:
    return f"Likely cause: many errors ({_mean_errors(calls):.0f} error lines a call), which no rule drops."


def _savings(calls: list[LiveCall]) -> Counter[str]:
    """The percentage of the tokens that each rule saved, or would have saved."""
    saved: Counter[str] = Counter()
    for call in calls:
        saved.update(json.loads(call.rules))
    tokens = sum(call.tokens for call in calls)
    return Counter({rule: 100 * amount // tokens for rule, amount in saved.items()})


def _rate(calls: list[LiveCall]) -> float:
    return 1 - sum(call.shown for call in calls) / sum(call.tokens for call in calls)


def _mean_errors(calls: list[LiveCall]) -> float:
    return fmean(call.errors for call in calls)
