"""Follows what a context window holds from one request to the next, and charges each request to those parts.

The provider reports only the size of the input. We know what arrived since the last request, so we fit our estimates
of that to the growth. Growth that they cannot account for is unexplained, and a fall means that the host dropped text.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from termprune.log.sessions import Output, Window
from termprune.log.turns import Turn, Usage
from termprune.prices import MILLION, Price

FRAME_TOKENS = 25  # what a host and its provider put around a tool's result
ESTIMATE_ERROR = 0.25  # the share by which an estimate is stretched or shrunk to fit the provider's count
MIN_SAMPLE_TOKENS = 100
PLAUSIBLE_RATIOS = (0.7, 2.5)  # of the provider's tokens to ours
SHORT_CACHE_SECONDS = 300
CACHE_SLACK_TOKENS = 2048  # providers cache in blocks, so a little is paid for again on every request
_ESTIMATED = ("prompts", "results", "frames")
_COLUMNS = {"results": "tool_results", "frames": "tool_results", "thinking": "replies"}  # others keep their name


class Charge(NamedTuple):
    """What one request cost. Rates are dollars for one of the provider's tokens."""

    dollars: dict[str, float]  # by part of the bill
    rewritten: float = 0.0  # old tokens that were no longer cached
    old_rate: float = 0.0  # of what the last request had read too, without the surcharge for an expired cache
    fresh_rate: float = 0.0  # of what was not read from the cache
    start_rate: float = 0.0


@dataclass(slots=True)
class Carried:
    """A tool's result in the window. Its sums are complete once the ledger is closed."""

    output: Output
    tokens: float = 0.0  # still held
    token_reads: float = 0.0
    cost: float = 0.0
    shrunk: float = 0.0  # tokens that its short form leaves out
    spared: float = 0.0  # what reading those would have cost
    cache_gain: float = 0.0  # on caching them again after a break, less its share of the cache that shrinking lost


def token_ratio(windows: Iterable[Window]) -> float:
    """Returns the provider's tokens for each of ours, from the requests that grew mostly by text that we saw."""
    ratios = []
    for window in windows:
        for (before, turn), outputs in zip(pairwise(window.turns), window.arrivals()[1:], strict=False):
            added = turn.sizes.prompt + sum(output.tokens + FRAME_TOKENS for output in outputs)
            written = max(before.usage.output, before.sizes.reply + before.sizes.arguments)
            if added >= max(MIN_SAMPLE_TOKENS, 2 * written):
                ratios.append((turn.usage.context - before.usage.context - written) / added)
    return median([ratio for ratio in ratios if PLAUSIBLE_RATIOS[0] <= ratio <= PLAUSIBLE_RATIOS[1]] or [1.0])


def output_dollars(turn: Turn, price: Price, ratio: float) -> dict[str, float]:
    written = _written(turn, ratio)
    cost = turn.usage.output * price.output / MILLION
    tools = cost * written["tool_inputs"] / (sum(written.values()) or 1)
    return {"tool_inputs": tools, "replies": max(cost - tools, 0.0)}


def _written(turn: Turn, ratio: float) -> dict[str, float]:
    """Some hosts record the output's size before the response is complete, so what we saw of it may be more."""
    reply, arguments = turn.sizes.reply * ratio, turn.sizes.arguments * ratio
    return {"replies": reply, "tool_inputs": arguments, "thinking": max(turn.usage.output - reply - arguments, 0.0)}


class Ledger:
    """The contents of one window, in the provider's tokens."""

    def __init__(self, ratio: float, start: float | None, is_cached: bool) -> None:
        """`start` is the size of the fixed start, if an earlier window has shown it."""
        self.start = start
        self._ratio, self._is_cached = ratio, is_cached
        self._held: dict[str, float] = {}
        self._results: deque[Carried] = deque()  # oldest first
        self._last: Turn | None = None
        self._requests = 0
        self._rate_sum = 0.0  # what a token held from the beginning has cost so far
        self._surcharge_sum = 0.0  # and what expired caches have added to that, unless shrinking was the cause

    def request(self, turn: Turn, price: Price | None, results: Sequence[Carried], shrunk: Sequence[Carried]) -> Charge:
        """Takes the next request, the results that it is the first to read, and those that were shrunk for it."""
        removed = sum(map(self._shorten, shrunk))
        result_tokens = sum(result.output.tokens for result in results)
        estimates = (turn.sizes.prompt, result_tokens, FRAME_TOKENS * len(results))
        new = {part: tokens * self._ratio for part, tokens in zip(_ESTIMATED, estimates, strict=True)}
        if self._last:
            self._fit_growth(new, self._last, turn.usage, removed)
        else:
            self._fit_first(new, turn)
        charge, new_rate = self._charge(new, turn, price) if price else (Charge({}), 0.0)
        self._rate_sum += charge.old_rate
        if surcharge := charge.dollars.get("expired_cache"):
            if removed and self._last and turn.time - self._last.time < SHORT_CACHE_SECONDS:
                for result in shrunk:
                    result.cache_gain -= surcharge * result.shrunk / removed
            else:
                self._surcharge_sum += surcharge / turn.usage.context
        for result in results:
            # A result's sums are counted back from here, and `_drop_results` adds the running sums when it leaves.
            result.tokens = new["results"] * result.output.tokens / (result_tokens or 1)
            result.token_reads = -result.tokens * self._requests
            result.cost = result.tokens * (new_rate - self._rate_sum)
        self._results += results
        for part, tokens in new.items():
            self._held[part] = self._held.get(part, 0.0) + tokens
        self._last, self._requests = turn, self._requests + 1
        return charge

    def close(self) -> None:
        self._drop_results(float("inf"))

    def _shorten(self, result: Carried) -> float:
        """Takes out what a result's short form omits, and returns that number of tokens."""
        result.shrunk = result.tokens * min(result.output.tokens_shrunk / result.output.tokens, 1)
        result.spared, result.cache_gain = -result.shrunk * self._rate_sum, -result.shrunk * self._surcharge_sum
        self._release(result, result.shrunk)
        return result.shrunk

    def _release(self, result: Carried, tokens: float) -> None:
        result.token_reads += tokens * self._requests
        result.cost += tokens * self._rate_sum
        result.tokens -= tokens
        self._held["results"] = max(self._held.get("results", 0.0) - tokens, 0.0)

    def _fit_first(self, new: dict[str, float], turn: Turn) -> None:
        context = turn.usage.context
        _shrink(new, _ESTIMATED, sum(new.values()) - context)
        rest = max(context - sum(new.values()), 0.0)
        if self.start is None:
            self.start = min(rest, turn.sizes.first_context or rest)
        new["start"] = min(self.start, rest)
        new["summaries"] = rest - new["start"]

    def _fit_growth(self, new: dict[str, float], last: Turn, usage: Usage, removed: float) -> None:
        new |= _written(last, self._ratio)
        estimated = [part for part in new if part != "thinking"]
        size = sum(new[part] for part in estimated)
        gap = usage.context + removed - last.usage.context - size - new["thinking"]
        fitted = max(-size * ESTIMATE_ERROR, min(gap, size * ESTIMATE_ERROR))
        _shrink(new, estimated, -fitted, may_grow=True)
        if gap >= fitted:
            new["unexplained"] = gap - fitted
            return
        # Providers drop thinking first. A host that trims old results has changed what was cached.
        excess = _shrink(self._held, ["thinking"], _shrink(new, ["thinking"], fitted - gap))
        if usage.cache_read >= last.usage.context - CACHE_SLACK_TOKENS > 0:
            excess = _shrink(new, estimated, excess)
        excess = _shrink(self._held, [part for part in self._held if part != "start"], self._drop_results(excess))
        _shrink(self._held, ["start"], _shrink(new, estimated, excess))

    def _drop_results(self, tokens: float) -> float:
        """Takes tokens from the oldest results, and returns how many more would have to go."""
        while self._results and tokens > 0:
            result = self._results[0]
            dropped = min(result.tokens, tokens)
            self._release(result, dropped)
            tokens -= dropped
            if not result.tokens:
                result.spared += result.shrunk * self._rate_sum
                result.cache_gain += result.shrunk * self._surcharge_sum
                self._results.popleft()
        return tokens

    def _charge(self, new: dict[str, float], turn: Turn, price: Price) -> tuple[Charge, float]:
        """Returns the charge and the rate of the new tokens, which are the first that miss the cache."""
        usage, new_tokens = turn.usage, sum(new.values())
        fresh, old_tokens = usage.context - usage.cache_read, sum(self._held.values())
        read_rate = price.cache_read / MILLION
        fresh_rate = price.of_fresh_input(usage) / fresh if fresh else price.cache_write / MILLION
        surcharge = fresh_rate - read_rate
        new_rate = read_rate + surcharge * (min(fresh / new_tokens, 1) if new_tokens else 0)
        missed = max(fresh - new_tokens, 0.0)
        rewritten = missed if self._is_cached and missed > CACHE_SLACK_TOKENS and surcharge > 0 else 0.0
        old_rate = read_rate + surcharge * (min((missed - rewritten) / old_tokens, 1) if old_tokens else 0)
        dollars = output_dollars(turn, price, self._ratio) | {"expired_cache": rewritten * surcharge}
        for parts, rate in ((new, new_rate), (self._held, old_rate)):
            for part, tokens in parts.items():
                column = _COLUMNS.get(part, part)
                dollars[column] = dollars.get(column, 0.0) + tokens * rate
        return Charge(dollars, rewritten, old_rate, fresh_rate, old_rate if self._last else new_rate), new_rate


def _shrink(parts: dict[str, float], names: Sequence[str], tokens: float, may_grow: bool = False) -> float:
    """Takes tokens from the named parts in proportion to their sizes, and returns how many more would have to go."""
    size = sum(parts.get(name, 0.0) for name in names)
    if not size or (tokens <= 0 and not may_grow):
        return tokens
    taken = min(tokens, size)
    for name in parts.keys() & names:
        parts[name] *= 1 - taken / size
    return tokens - taken
