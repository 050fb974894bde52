import pytest

from termprune.errors import TermpruneError
from termprune.log.turns import Usage
from termprune.prices import PriceList


def own(home, text):
    home.mkdir(exist_ok=True)
    (home / "config.yaml").write_text(f"prices:\n  {text}\n")
    return PriceList()


def test_listed_prices_know_caches_tiers_and_provider_prefixes():
    prices = PriceList()
    short, long = (prices.of("claude-sonnet-4-5", size) for size in (200_000, 200_001))
    assert short == (3, 15, 0.3, 3.75, 6)
    assert long.input == 6
    assert prices.of("Anthropic/Claude-Sonnet-4.5") == short
    assert prices.of("no-such-model") is prices.of("") is None


def test_a_write_kept_for_an_hour_costs_twice_the_input():
    usage = Usage(cache_write=150_000, cache_write_1h=100_000)
    assert PriceList().of("claude-sonnet-4-5").of_request(usage) == pytest.approx(0.6 + 0.1875)


@pytest.mark.parametrize(
    ("model", "dollars"),
    [
        ("us.anthropic.claude-sonnet-4-5-20250929-v1:0", 3.3),
        ("arn:aws:bedrock:us-east-1:1:inference-profile/global.anthropic.claude-opus-4-6-v1", 5),
        ("claude-sonnet-4-5@20250929", 3),
        ("claude-opus-4-6-fast", 30),
        ("claude-opus-4-8-fast", 10),
        ("claude-opus-4.8-fast", 10),
        ("gpt-5.5-fast", 12.5),
        ("grok-4-fast", 0.2),
    ],
)
def test_bedrock_vertex_and_fast_mode(model, dollars):
    assert PriceList().of(model).input == dollars


def test_a_fast_mode_without_a_known_price_is_not_given_the_standard_one():
    assert PriceList().of("claude-haiku-4-5-fast") is None


def test_a_request_pays_the_price_of_its_day():
    may_2025, august_2025 = 1_747_000_000, 1_755_000_000
    assert [PriceList().of("o3", time=time).input for time in (may_2025, august_2025)] == [10, 2]


def test_an_own_price_matches_in_any_case_and_keeps_the_caches_proportions(home):
    prices = own(home, "Mine: {input: 10, output: 20}\n  CLAUDE-SONNET-4-5: {input: 6, output: 20, cache_read: 1}")
    assert prices.of("gateway/mINE") == (10, 20, 1, 10, 20)
    assert prices.of("claude-sonnet-4-5") == (6, 20, 1, 7.5, 12)


@pytest.mark.parametrize("price", ["3", "{input: 3}", "{input: cheap, output: 1}", "{input: 1, output: 1, cached: 1}"])
def test_a_bad_price_is_named(home, price):
    with pytest.raises(TermpruneError, match="price of mine"):
        own(home, f"mine: {price}")
