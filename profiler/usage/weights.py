"""Works out how often the model read each call's output, what that cost, and whether it was a repeat."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from itertools import accumulate

from profiler.usage.prices import Price, PriceList
from profiler.worker_process import Progress
from termprune.log.sessions import Output, Turn, Window, session_windows
from termprune.log.weights import CallWeight, TurnBill, Weights

MILLION = 1_000_000


def weigh(db: sqlite3.Connection, progress: Progress = lambda done, total: None, *, sessions: Sequence[str]) -> Weights:
    """Weighs the given sessions. Calls outside a session share no context, and have no weight."""
    prices = PriceList()
    calls: list[CallWeight] = []
    turns: list[TurnBill] = []
    for done, session in enumerate(filter(None, sessions)):
        progress(done, len(sessions))
        for key, window in session_windows(db, session).items():
            priced = [(turn, prices.of(turn.model, turn.context)) for turn in window.turns]
            calls.extend(_weigh_calls(window, priced))
            turns.extend(
                TurnBill(session, key.agent, turn.time, turn.context, _bill(turn, price) if price else None)
                for turn, price in priced
            )
    return Weights(json.dumps(sessions), json.dumps(calls), json.dumps(turns))


def _weigh_calls(window: Window, priced: list[tuple[Turn, Price | None]]) -> Iterator[CallWeight]:
    token_costs = _token_costs(priced)
    seen: set[tuple[str, str, str]] = set()
    for output in window.outputs:
        identity = (output.tool, output.command, output.hash)
        repeat = _kind_of_repeat(output) if identity in seen and output.tokens and output.hash else ""
        seen.add(identity)
        if not window.turns:
            yield CallWeight(output.seq, None, None, repeat)
            continue
        first = window.first_reader(output)
        token_cost = token_costs[first]
        cost = None if token_cost is None else output.tokens * token_cost / MILLION
        yield CallWeight(output.seq, output.tokens * (len(window.turns) - first), cost, repeat)


def _token_costs(priced: list[tuple[Turn, Price | None]]) -> list[float | None]:
    """Returns, for each turn, what a million tokens that it reads first cost by the end of the window."""
    fresh: list[float] = []
    again: list[float] = []
    previous_context = 0
    for turn, price in priced:
        fresh.append(_fresh_rate(turn, price) if price else 0.0)
        # When the cache has expired, a turn pays for old tokens as if they were new.
        cached = min(1.0, turn.cache_read / previous_context) if previous_context else 0.0
        again.append(cached * price.cache_read + (1 - cached) * fresh[-1] if price else 0.0)
        previous_context = turn.context
    later = [*accumulate(reversed(again), initial=0.0)][::-1]
    last_unpriced = max((index for index, (_, price) in enumerate(priced) if price is None), default=-1)
    costs = [None if index <= last_unpriced else rate + later[index + 1] for index, rate in enumerate(fresh)]
    return [*costs, costs[-1] and 0.0] if costs else []  # what no turn has read yet has cost nothing


def _fresh_rate(turn: Turn, price: Price) -> float:
    written = turn.cache_write / (turn.cache_write + turn.uncached) if turn.cache_write else 0.0
    return written * price.cache_write + (1 - written) * price.input


def _bill(turn: Turn, price: Price) -> float:
    cache = turn.cache_read * price.cache_read + turn.cache_write * price.cache_write
    return (turn.uncached * price.input + cache + turn.output * price.output) / MILLION


def _kind_of_repeat(output: Output) -> str:
    """Two edits of one file get the same answer too, so of the other tools only those that read count."""
    if output.terminal:
        return "re-read" if output.family == "read" else "re-run"
    name = output.tool.lower()
    return "re-read" if name == "view" or "read" in name else ""
