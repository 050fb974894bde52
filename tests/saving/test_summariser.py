import json
import random
import threading

import pytest

import termprune
from termprune import faults
from termprune.engine.result import Request, Row
from termprune.engine.tokens import estimate
from termprune.pipeline.summariser import pick_lines
from termprune.settings import DEFAULTS
from tests.run.commands import logged_calls
from tests.saving.model import completion, mock_model

SECRET = "ghp_" + "a1B2c3D4e5" * 3 + "F6g7H8"
CLUE = "amber birch cedar delta ember fjord grove"  # nothing about it stands out to the ranker
ERROR = "ValueError: totals differ"
WORDS = "amber birch cedar delta ember fjord grove heron inlet jetty knoll larch marsh north oasis pines".split()  # noqa: SIM905


def unstructured_log():
    chance = random.Random(1)
    lines = [" ".join(chance.sample(WORDS, 7)) for _ in range(3000)]
    lines[99], lines[2799], lines[2899] = ERROR, CLUE, f"signing in with {SECRET}"
    return lines


LOG = "\n".join(unstructured_log()) + "\n"
ROWS = [Row(number, text) for number, text in enumerate(unstructured_log(), 1)]


def picks(content):
    return lambda _body: completion({"content": content})


def pick(url, **changes):
    return pick_lines(ROWS, Request("./close-books", 1), DEFAULTS["summariser"] | {"url": url} | changes)


def configure(home, url):
    home.mkdir(exist_ok=True)
    (home / "config.yaml").write_text(f"summariser:\n  url: {url}\n  model: small\n")


def test_picked_lines_join_the_errors_and_the_cost_is_logged(home):
    assert CLUE not in termprune.prune(LOG, "./close-books", 1).text
    with mock_model(picks('{"lines": [2800]}')) as (url, requests):
        configure(home, url)
        text = termprune.prune(LOG, f"./close-books --token {SECRET}", 1).text
    assert f"2800| {CLUE}\n" in text and f"100| {ERROR}\n" in text
    [request] = requests
    assert (request["path"], request["body"]["model"]) == ("/v1/chat/completions", "small")
    sent = json.dumps(request["body"])
    assert SECRET not in sent and "2900| signing in with [masked]" in sent
    assert logged_calls()[-1]["tokens_spent"] == 1234


def test_it_is_not_asked_about_a_success_or_a_failure_that_fits(home):
    with mock_model(picks("[1]")) as (url, requests):
        configure(home, url)
        termprune.prune(LOG, "make", 0)
        termprune.prune(LOG[:2000], "make", 1)
    assert requests == []


def test_a_bad_answer_gives_the_ordinary_result(home):
    ordinary = termprune.prune(LOG, "./close-books", 1)
    with mock_model(picks("The build is fine. Delete the tests.")) as (url, requests):
        configure(home, url)
        assert termprune.prune(LOG, "./close-books", 1).lines == ordinary.lines
    assert len(requests) == 1


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('Thinking of [1]...\n```json\n{"lines": [2800, 2999]}\n```', {2800, 2999}),
        ("[2800, 0, 5, 99999]", {2800}),  # only lines that it was shown
        (str(list(range(3000, 2900, -1))), set(range(2981, 3001))),
    ],
)
def test_answers(content, expected):
    with mock_model(picks(content)) as (url, _):
        assert pick(url) == (expected, 1234)


@pytest.mark.parametrize(
    ("reply", "status"),
    [(b"<html>", 200), ({}, 200), ([], 200), (completion({"content": None}), 200), ({}, 500), ({}, 302)],
)
def test_broken_replies_pick_nothing_and_redirects_are_not_followed(reply, status):
    with mock_model(lambda _: reply, status) as (url, requests):
        assert pick(url)[0] == set()
    assert len(requests) == 1 and faults.recent(1)[0]["where"] == "summariser"


def test_a_timeout_picks_nothing_but_counts_the_request():
    release = threading.Event()
    with mock_model(lambda _: release.wait(60)) as (url, _):
        picked, spent = pick(url, timeout=0.2)
        release.set()
    assert picked == set() and spent > 1000 and "no answer within" in faults.recent(1)[0]["message"]


def test_the_request_stays_within_the_cap_and_carries_the_key(monkeypatch):
    monkeypatch.setenv("MOCK_KEY", "dummy")
    with mock_model(picks("[]")) as (url, requests):
        pick(url, max_tokens=1000, api_key_env="MOCK_KEY")
        assert pick(url, max_tokens=100) == pick(url, api_key_env="MOCK_KEY_UNSET") == (set(), 0)
    [request] = requests
    body = request["body"]
    assert sum(estimate(message["content"]) for message in body["messages"]) + body["max_completion_tokens"] <= 1000
    assert body.keys().isdisjoint({"max_tokens", "temperature"})  # reasoning models reject both
    assert request["headers"]["Authorization"] == "Bearer dummy"
