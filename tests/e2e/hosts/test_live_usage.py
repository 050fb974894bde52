"""With hooks installed, a report has the provider's usage, though nobody ran an import."""

import json

import pytest

from tests.e2e.hosts.agents import RETRIED, SETUPS

pytestmark = [RETRIED, pytest.mark.parametrize("host", SETUPS)]


def test_a_report_has_the_usage_and_each_call_once_and_nothing_forgotten(agent, host):
    agent.approve()
    agent.play("./pytest 150 0", "./pytest 150 3")
    report = json.loads(agent.termprune("report", "--json"))
    assert (report["calls"], agent.query("SELECT sum(requests) FROM bills")) == (2, [(3,)])
    assert report["reported_input_tokens"] > report["carried_tokens"] > 0

    agent.termprune("forget", "--all", "--yes")
    assert "Nothing new" in agent.termprune("import")
