"""In a long session of real OpenCode, old results shrink in batches and can be fetched back."""

import json
import re
from itertools import pairwise

import pytest

from tests.e2e.hosts.agents import RETRIED

pytestmark = [pytest.mark.parametrize("host", ["opencode"]), RETRIED]

TURNS = 40


def module(number):
    body = (
        "    total = ledger.sum({0}, {1})\n    total -= ledger.fees({1}, {0})\n    ledger.check(total, {0}, {1})\n" * 3
    )
    return "".join(f"def rule_{number}_{each}(ledger):\n{body.format(number, each)}" for each in range(12))


def test_requests_shrink_keep_their_prefix_between_batches_and_an_old_line_comes_back(agent):
    agent.approve()
    agent.termprune("approve", "ageing")
    for number in range(TURNS):
        agent.write(f"project/m{number}.py", module(number))
    reads = [{"tool": "read", "input": {"filePath": str(agent.project / f"m{number}.py")}} for number in range(TURNS)]
    session = agent.play(*reads, "termprune show <ID> --grep 'fees.7, '")
    conversations = [request["messages"] for request in session.requests if request.get("tools")]
    assert len(conversations) == TURNS + 2

    batches = [later[: len(earlier)] != earlier for earlier, later in pairwise(conversations)]
    assert 1 <= sum(batches) <= TURNS // 6
    sent = [message["content"] for message in conversations[-1] if message["role"] == "tool"]
    assert len("".join(sent)) < 0.6 * len("".join(session.results))
    assert sent[-10:] == session.results[-10:]
    assert "71: def rule_0_7" in sent[0]
    assert "ledger.fees(7, 0)" not in sent[0]

    number = re.search(r"total -= ledger\.fees\(7, (\d+)\)", session.results[-1])[1]
    assert f"ledger.fees(7, {number})" not in json.dumps(conversations[-2])
