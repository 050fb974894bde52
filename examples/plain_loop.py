"""An agent loop with no framework: two tools, and any OpenAI-compatible chat endpoint.

    python examples/plain_loop.py http://127.0.0.1:8080/v1 MODEL "Why do the tests fail?"

It runs whatever the model asks for, so start it in a sandbox.
"""

import json
import sys
import urllib.request
import uuid
from typing import Any

import termprune

MAX_TURNS = 100


def _declared(name: str, description: str, **types: str) -> dict[str, Any]:
    properties = {parameter: {"type": kind} for parameter, kind in types.items()}
    parameters = {"type": "object", "properties": properties, "required": list(types)}
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


TOOLS = [
    _declared("shell", "Run a shell command. Long output is pruned, and its lines are numbered.", command="string"),
    _declared("show", "Fetch omitted lines by the id in a footer.", id="string", first="integer", last="integer"),
]


def call_tool(name: str, arguments: dict[str, Any], session: str) -> str:
    try:
        if name == "shell":
            return termprune.run(arguments["command"], session=session, timeout=600).text
        return termprune.show(arguments["id"], arguments["first"], arguments["last"]).text
    except termprune.TermpruneError as error:
        return str(error)


def ask(url: str, model: str, messages: list[dict[str, Any]]) -> dict[str, Any]:
    body = json.dumps({"model": model, "messages": messages, "tools": TOOLS}).encode()
    request = urllib.request.Request(f"{url}/chat/completions", body, {"Content-Type": "application/json"})
    with urllib.request.urlopen(request) as response:
        message: dict[str, Any] = json.load(response)["choices"][0]["message"]
    return message


def solve(url: str, model: str, task: str) -> str:
    session = uuid.uuid4().hex
    messages: list[dict[str, Any]] = [{"role": "user", "content": task}]
    for _ in range(MAX_TURNS):
        message = ask(url, model, termprune.prune_history(messages, session=session, model=model))
        messages.append(message)
        if not message.get("tool_calls"):
            return str(message["content"])
        for call in message["tool_calls"]:
            text = call_tool(call["function"]["name"], json.loads(call["function"]["arguments"]), session)
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": text})
    return f"No answer after {MAX_TURNS} turns."


if __name__ == "__main__":
    print(solve(*sys.argv[1:]))
