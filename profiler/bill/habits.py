"""Replays a context window under other habits, and gives the dollars that each would have saved on every request."""

from profiler.bill.ledger import SHORT_CACHE_SECONDS, Charge
from termprune.log.turns import Turn
from termprune.prices import MILLION, Price

COMPACT_AT_TOKENS = 100_000  # the lowest that Claude Code accepts
SUMMARY_TOKENS = 4_000
REREAD_TOKENS = 20_000  # of files that the agent reads again after a compaction
REREAD_REQUESTS = 3
LONG_CACHE_SECONDS = 3600
KEPT_TOKENS = SUMMARY_TOKENS + REREAD_TOKENS


class Habits:
    def __init__(self) -> None:
        self._last: Turn | None = None
        self._compacted = 0.0  # tokens that compacting earlier would have taken out of the context by now

    def savings(self, turn: Turn, price: Price, charge: Charge, start: float) -> dict[str, float]:
        """Takes the window's requests in order."""
        pause = turn.time - self._last.time if self._last else 0
        self._last = turn
        return {
            "by_compacting": self._by_compacting(turn.usage.context, price, charge, start),
            "by_compacting_before_breaks": _by_compacting_before(pause, turn.usage.context, price, charge, start),
            "by_longer_cache": _by_longer_cache(pause, turn, price, charge),
        }

    def _by_compacting(self, context: int, price: Price, charge: Charge, start: float) -> float:
        removable = max(context - start - KEPT_TOKENS, 0)
        self._compacted = min(self._compacted, removable)
        saved = _cost_of_reading(self._compacted, price, charge)
        # Compacting again is pointless until there is as much to remove as would be kept.
        if context - self._compacted > COMPACT_AT_TOKENS and removable - self._compacted > KEPT_TOKENS:
            saved -= _cost_of_compacting(context - self._compacted, price, charge, start)
            self._compacted = removable
        return saved


def _by_compacting_before(pause: float, context: int, price: Price, charge: Charge, start: float) -> float:
    if pause < SHORT_CACHE_SECONDS or not charge.rewritten:
        return 0.0
    saved = _cost_of_reading(max(charge.rewritten - start, 0), price, charge)
    return max(saved - _cost_of_compacting(context, price, charge, start), 0.0)


def _by_longer_cache(pause: float, turn: Turn, price: Price, charge: Charge) -> float:
    short_writes = turn.usage.cache_write - turn.usage.cache_write_1h
    if not short_writes:
        return 0.0
    kept = min(charge.rewritten, short_writes) if SHORT_CACHE_SECONDS <= pause < LONG_CACHE_SECONDS else 0.0
    surcharge = (short_writes - kept) * (price.cache_write_1h - price.cache_write)
    return (kept * (price.cache_write - price.cache_read) - surcharge) / MILLION


def _cost_of_reading(old_tokens: float, price: Price, charge: Charge) -> float:
    return old_tokens * charge.old_rate + min(old_tokens, charge.rewritten) * (
        charge.fresh_rate - price.cache_read / MILLION
    )


def _cost_of_compacting(context: float, price: Price, charge: Charge, start: float) -> float:
    """One request writes the summary, and a few more read files again."""
    read = (context + REREAD_REQUESTS * (start + KEPT_TOKENS)) * charge.old_rate
    return read + SUMMARY_TOKENS * price.output / MILLION + KEPT_TOKENS * charge.fresh_rate
