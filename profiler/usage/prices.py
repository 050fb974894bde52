"""List prices of models: the user's own from the settings, or else those bundled with genai-prices. No network."""

from functools import cache
from typing import NamedTuple

from termprune.errors import TermpruneError
from termprune.settings import settings


class Price(NamedTuple):
    """Dollars per million tokens."""

    input: float
    output: float
    cache_read: float
    cache_write: float


class PriceList:
    def __init__(self) -> None:
        self._own = {str(model): _own_price(model, entry) for model, entry in settings()["prices"].items()}

    def of(self, model: str, context_tokens: int) -> Price | None:
        """What a request pays. Some models charge more once the context passes a size."""
        if model in self._own:
            return self._own[model]
        return next((price for start, price in _listed_tiers(model) if context_tokens > start), None)


def _own_price(model: str, entry: object) -> Price:
    if (
        not isinstance(entry, dict)
        or not {"input", "output"} <= entry.keys() <= set(Price._fields)
        or not all(isinstance(value, int | float) and 0 <= value < float("inf") for value in entry.values())
    ):
        raise TermpruneError(
            f"config.yaml: the price of {model} needs numbers for input and output, "
            "and may have them for cache_read and cache_write"
        )
    return Price(**{"cache_read": entry["input"], "cache_write": entry["input"], **entry})


@cache
def _listed_tiers(model: str) -> list[tuple[int, Price]]:
    """Returns each price with the size of context above which it applies, largest first."""
    from genai_prices import Usage, calc_price, types  # loading its data takes 0.2 s

    try:
        listed = calc_price(Usage(input_tokens=1), model.rpartition("/")[2]).model_price
    except LookupError:
        return []

    def rate(name: str, start: int) -> float:
        value = getattr(listed, f"{name}_mtok")
        if isinstance(value, types.TieredPrices):
            value = next((tier.price for tier in reversed(value.tiers) if tier.start <= start), value.base)
        return float(value) if value is not None else rate("input", start) if "cache" in name else 0.0

    starts = [*(tier.start for tier in reversed(getattr(listed.input_mtok, "tiers", []))), -1]
    tiers = [(start, Price(*(rate(name, start) for name in Price._fields))) for start in starts]
    return [] if listed.input_mtok is None else tiers
