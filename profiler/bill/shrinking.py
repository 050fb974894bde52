"""Works out what shrinking old results has saved, which the provider's usage does not show."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from profiler.bill.habits import SHORT_CACHE_SECONDS
from profiler.bill.ledger import Charge
from termprune.log.sessions import Output, Window


def shrinking_savings(
    window: Window, charges: Sequence[Charge], shrunk_at: Mapping[str, float], ratio: float
) -> dict[str, float]:
    """Returns dollars by call id: the reads that were spared, less the call's share of the cache that was lost.

    `charges` are those of the window's requests, and `ratio` is the provider's tokens for each of ours.
    """
    batches: dict[int, list[Output]] = {}  # by the first request that read their short forms
    for output in window.outputs:
        if output.tokens_shrunk and output.id in shrunk_at:
            batches.setdefault(window.first_request_after(shrunk_at[output.id]), []).append(output)
    rates_to_end = [*accumulate((charge.old_rate for charge in reversed(charges)), initial=0.0)][::-1]
    savings = {}
    for first, batch in batches.items():
        tokens = sum(output.tokens_shrunk for output in batch)
        dollars = tokens * ratio * rates_to_end[first]
        # After a break, the cache may have been lost in any case.
        if 0 < first < len(charges) and window.turns[first].time - window.turns[first - 1].time < SHORT_CACHE_SECONDS:
            dollars -= charges[first].dollars.get("expired_cache", 0.0)
        savings |= {output.id: dollars * output.tokens_shrunk / tokens for output in batch}
    return savings
