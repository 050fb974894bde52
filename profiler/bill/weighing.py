"""Works out what each call and each part of a session cost, and stores that in the log."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import chain, groupby
from pathlib import Path

from profiler.bill.habits import Habits
from profiler.bill.ledger import Carried, Ledger, output_dollars, token_ratio
from profiler.worker_process import Progress
from termprune.hosts.routes import can_prune
from termprune.log.bills import BillRow
from termprune.log.savings import QUARTER_HOUR
from termprune.log.sessions import Output, Window, session_project, session_windows
from termprune.log.turns import Turn
from termprune.log.weights import CallWeight, WeighedSession, store_weights, unweighed_sessions
from termprune.prices import Price, PriceList
from termprune.settings import settings

SESSIONS_A_TRANSACTION = 20


def weigh(db: sqlite3.Connection, progress: Progress = lambda done, total: None) -> int:
    """Weighs the sessions that have changed, and returns their number. With none, it takes about a millisecond."""
    prices, waiting = PriceList(), list(unweighed_sessions(db, _method()).items())
    for done in range(0, len(waiting), SESSIONS_A_TRANSACTION):
        progress(done, len(waiting))
        batch = waiting[done : done + SESSIONS_A_TRANSACTION]
        store_weights(db, [_SessionWeigher(prices).weigh(db, session, changes) for session, changes in batch])
    return len(waiting)


def _method() -> str:
    """Returns a checksum that changes with the person's prices, with the price list, and with this package's code."""
    price_list = Path(getattr(find_spec("genai_prices"), "origin", "")).with_name("data.py")
    code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return f"{zlib.crc32(json.dumps([settings()['prices'], price_list.stat().st_size]).encode() + code):x}"


class _SessionWeigher:
    def __init__(self, prices: PriceList) -> None:
        self._prices, self._project = prices, ""
        self._agent = ""
        self._calls: list[CallWeight] = []
        self._bills: dict[tuple[str, str, float], BillRow] = {}

    def weigh(self, db: sqlite3.Connection, session: str, changes: int) -> WeighedSession:
        self._project = session_project(db, session)
        windows = sorted(session_windows(db, session).items())
        for (agent, _), items in groupby(windows, key=lambda item: (item[0].agent, item[0].subagent)):
            self._agent = agent
            self._weigh_context([window for _, window in items])
        return WeighedSession(session, changes, self._calls, list(self._bills.values()))

    def _weigh_context(self, windows: list[Window]) -> None:
        ratio, start = token_ratio(windows), None
        is_cached = any(turn.usage.cache_read or turn.usage.cache_write for window in windows for turn in window.turns)
        for window in windows:
            ledger = Ledger(ratio, start, is_cached)
            self._weigh_window(window, ledger, ratio)
            start = ledger.start
            for turn in window.sums:
                price = self._price(turn)
                self._add(turn, price, output_dollars(turn, price, ratio) if price else {})

    def _weigh_window(self, window: Window, ledger: Ledger, ratio: float) -> None:
        arrivals = [list(map(Carried, outputs)) for outputs in window.arrivals()]
        batches, habits, priced = _shrunk_by_request(window, arrivals), Habits(), []
        for number, (turn, results) in enumerate(zip(window.turns, arrivals, strict=False)):
            price = self._price(turn)
            charge = ledger.request(turn, price, results, batches.get(number, ()))
            others = habits.savings(turn, price, charge, ledger.start or 0) if price else {}
            self._add(turn, price, charge.dollars, others | {"start_token_cost": charge.start_rate * ratio})
            priced.append(price is not None)
        ledger.close()
        repeats = _repeats(window.outputs)
        for results, has_price in zip(arrivals, [*priced, any(priced[-1:])], strict=True):
            for result in results:
                output, carried = result.output, round(result.token_reads) if window.turns else None
                cost = max(result.cost, 0.0) if has_price else None
                token_cost = cost and (cost + result.spared) / output.tokens
                shrunk_usd = result.spared + result.cache_gain if has_price and result.shrunk else None
                reachable = can_prune(self._agent, output.tool, output.terminal, bool(output.exit_code))
                self._calls.append(
                    CallWeight(output.seq, carried, cost, token_cost, next(repeats), reachable, shrunk_usd)
                )

    def _price(self, turn: Turn) -> Price | None:
        return self._prices.of(turn.model, turn.usage.context // turn.requests, turn.time)

    def _add(
        self, turn: Turn, price: Price | None, parts: dict[str, float], others: dict[str, float] | None = None
    ) -> None:
        """Whatever `parts` leave of the request's cost is unexplained. `others` are columns that are no part of it."""
        place, usage = turn.place, turn.usage
        key = place.agent, turn.model, turn.time // QUARTER_HOUR
        if key not in self._bills:
            self._bills[key] = BillRow(place.session, place.agent, self._project or place.project, turn.model)
        row = self._bills[key]
        row.time, row.requests = max(row.time, turn.time), row.requests + turn.requests
        row.input += usage.context
        row.cache_read += usage.cache_read
        row.output += usage.output
        if price is None:
            return
        cost = price.of_request(usage)
        rest = parts.get("unexplained", 0.0) + max(cost - sum(parts.values()), 0.0)
        dollars = {"subagents": cost} if place.subagent else parts | {"unexplained": rest} | (others or {})
        for column, amount in (dollars | {"cost": cost}).items():
            row.dollars[column] = row.dollars.get(column, 0.0) + amount


def _shrunk_by_request(window: Window, arrivals: list[list[Carried]]) -> dict[int, list[Carried]]:
    """Groups the results that were shrunk by the first request that read their short forms."""
    batches: dict[int, list[Carried]] = {}
    for result in chain.from_iterable(arrivals):
        if (output := result.output).tokens_shrunk and output.tokens:
            first = window.first_request_after(output.time + output.shrunk_after_ms / 1000)
            batches.setdefault(first, []).append(result)
    return batches


def _repeats(outputs: list[Output]) -> Iterator[str]:
    """Yields for each output whether it repeats an earlier one: "re-read", "re-run" or ""."""
    seen: set[tuple[str, str, str]] = set()
    for output in outputs:
        identity = (output.tool, output.command, output.hash)
        yield _kind_of_repeat(output) if identity in seen and output.tokens and output.hash else ""
        seen.add(identity)


def _kind_of_repeat(output: Output) -> str:
    """Two edits of one file get the same answer too, so of the other tools only those that read count."""
    if output.terminal:
        return "re-read" if output.family == "read" else "re-run"
    name = output.tool.lower()
    return "re-read" if name == "view" or "read" in name else ""
