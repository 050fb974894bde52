"""Any payload gets a JSON answer or none. The only faults are that it is not JSON, or from no known host."""

import json
import os
import random
import re
from pathlib import Path

from tests.fuzz.harness import SCRATCH, fuzz, instrumented
from tests.hosts import payloads

with instrumented():
    import atheris

    from termprune import faults
    from termprune.hosts import claude_code, codex, copilot, cursor, gemini, opencode, vscode  # noqa: F401
    from termprune.hosts.hook import answer_to

HERE = Path("project")
LEAVES_SCRATCH = re.compile(r'"/|: /|\.\.|~')  # the hook reads and writes where a payload's paths point
ODD_VALUES = [None, True, -1, 2**70, 1e308, float("nan"), "", "\0", "\ud800", "²", "\n", [], {}, [{"text": 1}]]
recorded = []


def check(data):
    try:
        if LEAVES_SCRATCH.search(json.dumps(json.loads(data))):
            return
    except (ValueError, RecursionError):
        pass
    recorded.clear()
    assert isinstance(json.loads(answer_to(data) or "{}"), dict)
    for error in recorded:
        if not re.search("not JSON|does not know", str(error)):
            raise error if isinstance(error, Exception) else AssertionError(error)


def mutated(data, max_size, seed):
    """Mostly changes one value, since few changes of bytes leave JSON."""
    chance = random.Random(seed)
    try:
        holder = payload = json.loads(data)
        key = chance.choice(list(holder))
        while isinstance(holder[key], dict) and holder[key] and chance.random() < 0.8:
            holder, key = holder[key], chance.choice(list(holder[key]))
    except (ValueError, TypeError, LookupError, RecursionError):
        return atheris.Mutate(data, max_size)
    value, draw = holder.pop(key), chance.random()
    if draw < 0.6 and isinstance(value, str):
        holder[key] = atheris.Mutate(value.encode(errors="replace"), len(value) * 4 + 50).decode(errors="replace")
    elif draw < 0.85:
        holder[key] = chance.choice(ODD_VALUES)
    elif draw < 0.9:
        return atheris.Mutate(data, max_size)
    return json.dumps(payload).encode()[:max_size]


def seeds():
    output = payloads.suite(60, fails=True).replace("tests/", "")
    (saved := HERE / "1-copilot-tool-output-a.txt").write_text(output)
    for make in payloads.ALL.values():
        yield make(HERE, "pytest -v", output, 3, call_id="call_01" * (make is payloads.codex))
        yield make(HERE, "termprune run -- pytest", output, call_id="")
    response = {"stdout": "a", "persistedOutputPath": str(saved), "isImage": False, "interrupted": False}
    yield payloads.claude_code(HERE, "pytest", "", call_id="", tool_response=response)
    yield payloads.claude_code(HERE, "", "", tool_name="Read", tool_response={"file": {"content": "a"}})
    for event in ("SessionStart", "PostCompact"):
        yield payloads.claude_code(HERE, "", "", hook_event_name=event, source="compact")
    yield payloads.copilot(HERE, "pytest", f"{copilot.TOO_LARGE}. Saved to: {saved}\nPreview")
    borrowed = {"text_result_for_llm": "a\n<shellId: 0 completed with exit code 0>"}
    yield payloads.vscode(HERE, "ls", "", tool_name="Bash", tool_result=borrowed)
    read = {"file_path": str(HERE / gemini.FOLDER / "a.txt")}
    yield payloads.gemini(HERE, "", "", original_request_name=gemini.SHELL, tool_input=read)
    yield payloads.opencode(HERE, "", "", event="compacting")


if __name__ == "__main__":
    os.chdir(SCRATCH)
    HERE.mkdir()
    (SCRATCH / "home/rules").mkdir(parents=True)
    (SCRATCH / "home/rules/approved.yaml").write_text("enable: [builtin, recap]\n")
    codex.RETRY_SECONDS = 0
    faults.record = lambda _where, error: recorded.append(error)
    fuzz(check, [json.dumps(seed).encode() for seed in seeds()], custom_mutator=mutated)
