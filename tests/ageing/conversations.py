"""One made-up working session, written in each format that `prune_history` reads."""

import json

from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

VERBS = ["load", "check", "merge", "render", "store", "parse"]


def source(number):
    """A file of 120 lines that shares no line with another."""
    lines = []
    for verb in VERBS:
        lines.append(f"def {verb}_part_{number}(ledger):")
        lines += [f"    total = ledger + {number} * {step}  # the {verb} step goes on as before" for step in range(19)]
    return "\n".join(lines) + "\n"


def reads(count, start=0):
    """Each step is a tool's name, its arguments and its result."""
    return [("bash", {"command": f"cat src/part_{n}.py"}, source(n)) for n in range(start, start + count)]


def chat(steps):
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Fix the ledger."}]
    for n, (tool, arguments, result) in enumerate(steps):
        call = {"id": f"c{n}", "type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}
        messages.append({"role": "assistant", "content": None, "tool_calls": [call]})
        messages.append({"role": "tool", "tool_call_id": f"c{n}", "content": result})
    return messages


def responses(steps):
    items = [{"role": "user", "content": [{"type": "input_text", "text": "Fix the ledger."}]}]
    for n, (tool, arguments, result) in enumerate(steps):
        items.append({"type": "reasoning", "id": f"rs{n}", "summary": [], "encrypted_content": "opaque"})
        items.append({"type": "function_call", "call_id": f"c{n}", "name": tool, "arguments": json.dumps(arguments)})
        items.append({"type": "function_call_output", "call_id": f"c{n}", "output": result})
    return items


def anthropic(steps):
    messages = [{"role": "user", "content": "Fix the ledger."}]
    for n, (tool, arguments, result) in enumerate(steps):
        use = {"type": "tool_use", "id": f"c{n}", "name": tool, "input": arguments}
        content = [{"type": "text", "text": result}] if isinstance(result, str) else result
        messages.append({"role": "assistant", "content": [{"type": "text", "text": "Looking."}, use]})
        messages.append(
            {"role": "user", "content": [{"type": "tool_result", "tool_use_id": f"c{n}", "content": content}]}
        )
    return messages


def langchain(steps):
    messages = [HumanMessage("Fix the ledger.")]
    for n, (tool, arguments, result) in enumerate(steps):
        messages.append(AIMessage("", tool_calls=[{"id": f"c{n}", "name": tool, "args": arguments}]))
        messages.append(ToolMessage(result, tool_call_id=f"c{n}"))
    return messages


def results_of(messages):
    """Returns the text of each tool result, in any of the four formats."""
    texts = []
    for message in messages:
        if isinstance(message, ToolMessage):
            texts.append(message.content)
        elif isinstance(message, dict) and ("tool_call_id" in message or "output" in message):
            texts.append(message.get("output") or message["content"])
        elif isinstance(message, dict) and isinstance(message.get("content"), list):
            texts += [block["content"][0]["text"] for block in message["content"] if block["type"] == "tool_result"]
    return texts


FORMATS = [chat, responses, anthropic, langchain]
