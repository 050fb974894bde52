"""List prices of models: the person's own from the settings, or else those bundled with genai-prices. No network."""

import re
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple

from termprune.errors import TermpruneError
from termprune.log.turns import Usage
from termprune.settings import settings

FAST = "-fast"  # ends the name of a model that ran in its provider's fast mode
DAY_SECONDS = 86_400
MILLION = 1_000_000


class Price(NamedTuple):
    """These are dollars per million tokens."""

    input: float
    output: float
    cache_read: float
    cache_write: float
    cache_write_1h: float

    def of_fresh_input(self, usage: Usage) -> float:
        """Returns the dollars for the input that was not read from the cache."""
        short_writes = (usage.cache_write - usage.cache_write_1h) * self.cache_write
        return (usage.uncached * self.input + short_writes + usage.cache_write_1h * self.cache_write_1h) / MILLION

    def of_request(self, usage: Usage) -> float:
        return self.of_fresh_input(usage) + (usage.cache_read * self.cache_read + usage.output * self.output) / MILLION


USUAL_PROPORTIONS = Price(input=1, output=5, cache_read=0.1, cache_write=1, cache_write_1h=2)


class PriceList:
    """Reads the person's prices once. The first look-up of a listed model loads the list, which takes 0.2 s."""

    def __init__(self) -> None:
        self._own = {str(model).lower(): _checked(model, entry) for model, entry in settings()["prices"].items()}

    def of(self, model: str, context_tokens: int = 0, time: float | None = None) -> Price | None:
        """Returns what a request pays, or None for an unknown model. Prices change with time and with the context."""
        model = model.lower()
        day = None if time is None else int(time // DAY_SECONDS)
        listed = next((price for start, price in _listed_tiers(model, day) if context_tokens > start), None)
        own = self._own.get(model) or self._own.get(model.rpartition("/")[2])
        if own is None:
            return listed
        # A cache price that is left out keeps its proportion to the input's.
        like = listed if listed and listed.input else USUAL_PROPORTIONS
        return Price(*(rate * own["input"] / like.input for rate in like))._replace(**own)


def _checked(model: str, entry: object) -> dict[str, float]:
    if (
        not isinstance(entry, dict)
        or not {"input", "output"} <= entry.keys() <= set(Price._fields)
        or not all(isinstance(value, int | float) and 0 <= value < float("inf") for value in entry.values())
    ):
        raise TermpruneError(
            f"config.yaml: the price of {model} needs numbers for input and output, "
            "and may have them for cache_read, cache_write and cache_write_1h"
        )
    return entry


@cache
def _listed_tiers(model: str, day: int | None) -> list[tuple[int, Price]]:
    """Returns each price with the size of context above which it applies, largest first."""
    when = None if day is None else datetime.fromtimestamp((day + 0.5) * DAY_SECONDS, UTC)
    name = model.rpartition("/")[2]
    if name.endswith(FAST) and re.search("claude|gpt-", name):
        listed = _listed_fast(name.removesuffix(FAST))
    else:
        listed = _listed(name, when) or _listed(name, when, "aws") or _listed(model, when, "openrouter")
    if listed is None:
        return []
    starts = [*(tier.start for tier in reversed(getattr(listed.input_mtok, "tiers", []))), -1]
    return [(start, _price_above(listed, start)) for start in starts]


def _listed_fast(name: str) -> Any:
    fast = _listed(name, speed="fast", service_tier="fast")
    if fast != _listed(name):
        return fast
    # For models that no longer have a fast mode, only a reseller's list keeps its price.
    return _listed("anthropic/" + re.sub(r"(\d)-(\d)\b", r"\1.\2", name) + FAST, provider="openrouter")


def _listed(model: str, when: datetime | None = None, provider: str | None = None, **variant: str) -> Any:
    import genai_prices

    try:
        found = genai_prices.calc_price(
            genai_prices.Usage(), model, provider_id=provider, genai_request_timestamp=when, price_context=variant
        )
    except LookupError:
        return None
    return None if found.model_price.input_mtok is None else found.model_price


def _price_above(listed: Any, start: int) -> Price:
    def rate(name: str, otherwise: float = 0.0) -> float:
        value = getattr(listed, f"{name}_mtok")
        if hasattr(value, "tiers"):
            value = next((tier.price for tier in reversed(value.tiers) if tier.start <= start), value.base)
        return otherwise if value is None else float(value)

    uncached = rate("input")
    cache = rate("cache_read", uncached), rate("cache_write", uncached)
    return Price(uncached, rate("output"), *cache, rate("cache_write_1h", uncached * USUAL_PROPORTIONS.cache_write_1h))
