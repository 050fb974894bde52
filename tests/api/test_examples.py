import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage

from examples.langchain_middleware import Termprune, show
from examples.langchain_tools import make_tools
from tests.ageing.conversations import results_of, source
from tests.run.commands import CAUSE, FAILING, call_id
from tests.saving.model import completion, mock_model


def tool_call(name, **arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    return completion({"content": None, "tool_calls": [{"id": name, "type": "function", "function": function}]})


def runs_then_fetches(body):
    results = [message["content"] for message in body["messages"] if message["role"] == "tool"]
    if not results:
        return tool_call("shell", command=FAILING)
    if len(results) == 1:
        return tool_call("show", id=call_id(results[0]), first=700, last=701)
    return completion({"content": "It is the ledger."})


def test_the_plain_loop(tmp_path):
    example = Path(__file__).parents[2] / "examples" / "plain_loop.py"
    with mock_model(runs_then_fetches) as (url, requests):
        answer = subprocess.check_output([sys.executable, example, url, "mock", "Why?"], cwd=tmp_path, text=True)
    pruned, fetched = [message["content"] for message in requests[-1]["body"]["messages"] if message["role"] == "tool"]
    assert f"2501| {CAUSE}" in pruned and len(pruned) < 20_000
    assert "700| compiling unit 700" in fetched and answer == "It is the ledger.\n"


def test_the_langchain_tools():
    shell, fetch = make_tools("thread-1")
    assert (shell.name, list(shell.args)) == ("shell", ["command"]) and shell.description.startswith("Run a shell")
    message = shell.invoke({"type": "tool_call", "id": "1", "name": "shell", "args": {"command": FAILING}})
    assert f"2501| {CAUSE}" in message.content and "[exit 3;" in message.content
    assert "700| compiling unit 700" in fetch.invoke({"id": call_id(message.content), "first": 700, "last": 701})


@pytest.mark.parametrize("is_async", [False, True])
def test_the_langchain_middleware_shrinks_requests_and_not_the_agents_state(is_async):
    requests = []

    class Model(GenericFakeChatModel):
        def bind_tools(self, *_, **__):
            return self

        def _generate(self, messages, *arguments, **options):
            requests.append(results_of(messages))
            return super()._generate(messages, *arguments, **options)

    def read_file(number: int) -> str:
        """Read a file."""
        return source(number)

    calls = [[{"id": f"c{n}", "name": "read_file", "args": {"number": n}}] for n in range(30)]
    model = Model(messages=iter([*(AIMessage("", tool_calls=call) for call in calls), "Done."]))
    agent = create_agent(model, tools=[read_file, show], middleware=[Termprune("thread-1")])
    task = {"messages": "Read them all."}
    state = asyncio.run(agent.ainvoke(task)) if is_async else agent.invoke(task)
    assert results_of(state["messages"])[0] == source(0) and requests[-1][-1] == source(29)
    assert "total = ledger + 0 * 0" in show.invoke({"id": call_id(requests[-1][0]), "first": 2, "last": 2})
