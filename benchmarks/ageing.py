"""Times `prune_history` on conversations of 500 and 5,000 messages: python benchmarks/ageing.py"""

import json
import os
import statistics
import tempfile
import time
from pathlib import Path

import termprune

RESULT_CHARS = 4000


def conversation(size: int) -> list[dict[str, object]]:
    """Returns a session in which an agent reads its way through Python's standard library."""
    paths = sorted(Path(os.__file__).parent.glob("*.py"))
    texts = ((path.name, path.read_text(encoding="utf-8")) for path in paths)
    parts = [(name, at, text[at:][:RESULT_CHARS]) for name, text in texts for at in range(0, len(text), 1500)]
    messages: list[dict[str, object]] = []
    for number, (name, at, text) in enumerate(parts[: size // 2]):
        function = {"name": "bash", "arguments": json.dumps({"command": f"tail -c +{at} {name} | head -c 4000"})}
        messages.append({"role": "assistant", "tool_calls": [{"id": f"c{number}", "function": function}]})
        messages.append({"role": "tool", "tool_call_id": f"c{number}", "content": text})
    return messages


def milliseconds(messages: list[dict[str, object]]) -> float:
    started = time.perf_counter()
    termprune.prune_history(messages, session=str(len(messages)), model="gpt-5.5", now=0)
    return (time.perf_counter() - started) * 1000


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["TERMPRUNE_HOME"] = home
        milliseconds(conversation(40))  # loads the rules and the prices
        for size in (500, 5000):
            messages = conversation(size)
            first = milliseconds(messages)
            unchanged = statistics.median(milliseconds(messages) for _ in range(21))
            print(f"{len(messages)} messages: {first:.0f} ms to store and shrink, {unchanged:.1f} ms with no change")


if __name__ == "__main__":
    main()
