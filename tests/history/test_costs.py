"""Each reader's cost, against a sum worked out from the raw records without any of termprune's code."""

import json
from contextlib import closing

import pytest

from profiler.history import import_histories
from termprune.log.bills import bill_by, whole_bill
from termprune.log.database import connect
from termprune.log.scope import EVERYTHING
from tests.history.histories import FIXTURES, claude_says, codex, opencode_database, query, stamp, write

INPUT, READ, WRITE, WRITE_1H, OUTPUT = 7, 1, 11, 13, 37


@pytest.fixture
def priced(home):
    """Every model that the imported turns name gets the same prices."""

    def cost(*paths):
        import_histories(paths)
        rates = {"input": INPUT, "output": OUTPUT, "cache_read": READ, "cache_write": WRITE, "cache_write_1h": WRITE_1H}
        prices = {model: rates for (model,) in query("SELECT DISTINCT model FROM turns")}
        (home / "config.yaml").write_text(json.dumps({"prices": prices}))
        import_histories([])
        return pytest.approx(bill().cost * 1e6)

    return cost


def bill():
    with closing(connect()) as db:
        return whole_bill(db, EVERYTHING)


def records(pattern):
    return [json.loads(line) for path in FIXTURES.glob(pattern) for line in path.read_text().splitlines()]


def test_claude_code(priced):
    usages = {
        (record["sessionId"], record["message"]["id"]): record["message"]["usage"]
        for record in records("claude/**/*.jsonl")
        if record["type"] == "assistant"
    }
    rates = {"input_tokens": INPUT, "output_tokens": OUTPUT}
    rates |= {"cache_read_input_tokens": READ, "cache_creation_input_tokens": WRITE}
    assert priced(FIXTURES / "claude") == sum(usage[key] * rates[key] for usage in usages.values() for key in rates)


def test_codex(priced):
    usages = [record["payload"]["usage"] for record in records("codex/*/*") if record["type"] == "token_usage_record"]
    assert priced(FIXTURES / "codex") == sum(
        usage["input_tokens"] * INPUT + usage["cached_input_tokens"] * (READ - INPUT) + usage["output_tokens"] * OUTPUT
        for usage in usages
    )


def test_gemini(priced):
    usages = {record["id"]: record["tokens"] for record in records("gemini/**/*.jsonl") if record.get("tokens")}
    assert priced(FIXTURES / "gemini") == sum(
        usage["input"] * INPUT + usage["cached"] * (READ - INPUT) + (usage["output"] + usage["thoughts"]) * OUTPUT
        for usage in usages.values()
    )


def test_copilot(priced):
    usages = [record["data"]["usage"] for record in records("copilot/**/*.jsonl") if "usage_record" in record["type"]]
    expected = sum(usage["inputTokens"] * INPUT + usage["outputTokens"] * OUTPUT for usage in usages)
    assert priced(FIXTURES / "copilot") == expected


def test_opencode(priced, tmp_path):
    opencode_database(tmp_path / "opencode.db").close()
    steps = [json.loads(part["data"]) for part in records("opencode/part.jsonl")]
    assert priced(tmp_path / "opencode.db") == sum(
        usage["input"] * INPUT
        + usage["cache"]["read"] * READ
        + usage["cache"]["write"] * WRITE
        + usage["output"] * OUTPUT
        for usage in (step["tokens"] for step in steps if step["type"] == "step-finish")
    )


def test_pi_and_its_fork(priced, tmp_path):
    usage = {"input": 900, "output": 40, "cacheRead": 300, "cacheWrite": 20}
    entry = {"type": "message", "id": "a1b2c3d4", "timestamp": stamp(0)}
    entry["message"] = {"role": "assistant", "model": "m", "usage": usage, "content": []}
    for name in ("parent", "fork"):
        write(tmp_path / "pi" / f"{name}.jsonl", [{"type": "session", "id": name, "cwd": "/src"}, entry])
    assert priced(tmp_path / "pi") == 900 * INPUT + 40 * OUTPUT + 300 * READ + 20 * WRITE


def test_vscode_and_mini_swe_agent(priced, tmp_path):
    request = {
        "requestId": "r",
        "modelId": "copilot/m",
        "result": {"metadata": {"promptTokens": 900, "outputTokens": 5}},
    }
    usage = {"prompt_tokens": 70, "prompt_tokens_details": {"cached_tokens": 50}, "completion_tokens": 9}
    message = {"role": "assistant", "extra": {"response": {"model": "m", "usage": usage}}}
    chat = write(tmp_path / "chat.json", [{"sessionId": "s", "requests": [request]}])
    run = write(tmp_path / "t.json", [{"trajectory_format": "mini-swe-agent-1", "messages": [message]}])
    assert priced(chat, run) == 900 * INPUT + 5 * OUTPUT + 20 * INPUT + 50 * READ + 9 * OUTPUT


def claude_usage(tmp_path, usage, model="m"):
    record = claude_says(0, {"type": "text", "text": "Done."})
    record["message"] |= {"usage": usage, "model": model}
    return write(tmp_path / "h.jsonl", [record, record])


def test_claudes_one_hour_writes(priced, tmp_path):
    usage = {"cache_creation_input_tokens": 100, "cache_creation": {"ephemeral_1h_input_tokens": 70}}
    assert priced(claude_usage(tmp_path, usage)) == 70 * WRITE_1H + 30 * WRITE


def test_claudes_advisor_is_a_sub_agent_with_its_own_model(priced, tmp_path):
    steps = [
        {"type": "message", "input_tokens": 500, "output_tokens": 40},
        {"type": "advisor_message", "model": "wise", "input_tokens": 600, "output_tokens": 30},
        {"type": "message", "input_tokens": 570, "output_tokens": 60},
    ]
    usage = {"input_tokens": 1070, "output_tokens": 100, "iterations": steps}
    assert priced(claude_usage(tmp_path, usage)) == 1670 * INPUT + 130 * OUTPUT
    assert query("SELECT model FROM turns WHERE subagent != ''") == [("wise",)]


def test_fast_mode_is_listed_and_priced_apart(tmp_path):
    usage = {"input_tokens": 100_000}
    settings = "event_msg", {"type": "thread_settings_applied", "thread_settings": {"service_tier": "priority"}}
    rollout = codex(("turn_context", {"model": "gpt-5.5"}), settings, ("token_usage_record", {"usage": usage}))
    import_histories([claude_usage(tmp_path, usage | {"speed": "fast"}, "claude-opus-4-8")])
    import_histories([write(tmp_path / "r.jsonl", rollout)])
    with closing(connect()) as db:
        costs = {group.key: group.cost for group in bill_by(db, EVERYTHING, "model")}
    assert costs == pytest.approx({"gpt-5.5-fast": 1.25, "claude-opus-4-8-fast": 1.0})


def counted(requests):
    last = {"input_tokens": 1000, "total_tokens": 1000}
    totals = [{"total_tokens": 1000 * number} for number in range(1, requests + 1)]
    infos = [{"last_token_usage": last, "total_token_usage": total} for total in totals]
    return [("event_msg", {"type": "token_count", "info": info}) for info in infos]


def test_codex_forks_without_their_parents_header_add_only_their_own_usage(priced, tmp_path):
    line = [{"id": "a"}, {"id": "b", "forked_from_id": "a"}, {"id": "c", "forked_from_id": "b"}]
    for requests, meta in enumerate(line, 2):
        write(tmp_path / "codex" / f"{meta['id']}.jsonl", codex(*counted(requests), meta=meta))
    write(tmp_path / "codex/unrelated.jsonl", codex(*counted(1)))
    assert priced(tmp_path / "codex") == 5000 * INPUT


@pytest.mark.parametrize(("after_resume", "total"), [((3, 900), 900), ((1, 700), 1200)], ids=["counts on", "restarts"])
def test_copilot_with_usage_only_at_shutdown(priced, tmp_path, after_resume, total):
    def shutdown(requests, tokens):
        metrics = {"requests": {"count": requests}, "usage": {"inputTokens": tokens}}
        return "session.shutdown", {"modelMetrics": {"m": metrics}}

    message = "assistant.message", {}
    events = [
        ("session.start", {"sessionId": "c"}),
        message,
        message,
        shutdown(2, 500),
        message,
        shutdown(*after_resume),
    ]
    history = [{"type": kind, "data": data, "id": f"e{at}"} for at, (kind, data) in enumerate(events)]
    assert priced(write(tmp_path / "events.jsonl", history)) == total * INPUT
    assert bill().requests == 3
