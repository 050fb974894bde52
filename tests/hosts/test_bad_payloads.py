import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termprune import faults
from termprune.hosts import hook as main
from termprune.hosts.hook import answer_to
from tests.hosts.payloads import ALL, claude_code, replacement, suite

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["\0", "\ud800", "a\nb"]),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.sampled_from(["text", "file", "x"]), values),
    max_leaves=4,
)


@pytest.mark.parametrize(
    "data",
    [b"", b"null", b"[]", b"{}", b'{"hook_event_name": "PostToolUse", "tool_res', b"\xff\xfe\x00", b"[" * 100_000],
    ids=["empty", "null", "list", "unknown", "cut", "binary", "deep"],
)
def test_a_cut_or_unknown_payload_gets_no_answer_and_doctor_gets_the_cause(data, termprune_cli):
    done = termprune_cli("hook", input=data)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    [fault] = faults.recent(9)
    assert fault["where"] == "hook"
    assert ("does not know" if data in (b"null", b"[]", b"{}") else "cut short or is not JSON") in fault["message"]


@pytest.mark.parametrize("agent", ALL)
def test_a_payload_cut_anywhere_logs_nothing_and_the_next_one_is_served(agent, approve, rows, tmp_path):
    approve()
    data = json.dumps(ALL[agent](tmp_path, "pytest -v é", suite(40)), ensure_ascii=False).encode()
    assert {answer_to(data[:end]) for end in range(0, len(data), 7)} == {""}
    assert rows() == []
    answer_to(data)
    assert len(rows()) == 1


@pytest.mark.parametrize("agent", ["claude-code", "codex", "gemini", "vscode", "cursor"])
def test_an_event_of_a_newer_host_is_passed_over(agent, hook, rows, tmp_path):
    assert hook(ALL[agent](tmp_path, "pytest -v", suite(), hook_event_name="AfterLunch")) == {}
    assert (rows(), faults.recent(1)) == ([], [])


@pytest.mark.parametrize("timestamp", ["yesterday", "0001-01-01", 1798908546098])
def test_a_borrowed_copilot_hook_logs_whatever_its_timestamp(timestamp, hook, rows, tmp_path):
    hook(ALL["vscode"](tmp_path, "ls", "", timestamp=timestamp, tool_result={"text_result_for_llm": "a.py"}))
    assert [call["agent"] for call in rows()] == ["copilot"]


def test_half_a_character_in_any_field_does_not_stop_pruning(approve, hook, tmp_path):
    approve()
    halves = dict.fromkeys(["session_id", "agent_id", "tool_use_id"], "a\ud83d")
    payload = claude_code(tmp_path, "pytest -v -k \ud83d", suite() + " \ud83d", **halves)
    assert "150| 149 passed" in replacement(hook(payload))


def test_a_payload_over_the_limit_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(main, "MAX_PAYLOAD_BYTES", 1000)
    assert answer_to(json.dumps(claude_code(tmp_path, "pytest -v", suite())).encode()) == ""
    assert "larger than 1,000 bytes" in faults.recent(1)[0]["message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_payload_piped_by_powershell_is_read(encoding, approve, tmp_path):
    approve()
    data = (json.dumps(claude_code(tmp_path, "pytest -v", suite())) + "\r\n").encode(encoding)
    assert "149 passed" in replacement(json.loads(answer_to(data)))


def test_an_unusable_home_leaves_the_output_alone(home, termprune_cli, tmp_path):
    home.write_text("a file where the folder should be")
    done = termprune_cli("hook", input=json.dumps(claude_code(tmp_path, "pytest -v", suite())))
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize("agent", ALL)
@given(data=st.data())
def test_a_field_of_any_type_causes_no_fault(agent, approve, tmp_path, data):
    approve()
    payload = ALL[agent](tmp_path, "pytest -v", suite(40), call_id=data.draw(st.uuids()).hex)
    holder = data.draw(st.sampled_from([payload, *(value for value in payload.values() if isinstance(value, dict))]))
    holder[data.draw(st.sampled_from(sorted(holder)))] = data.draw(VALUES)
    answer_to(json.dumps(payload).encode())
    assert [fault for fault in faults.recent(100) if "does not know" not in fault["message"]] == []


@pytest.mark.parametrize("marks", [1, 2])
def test_byte_order_marks_are_skipped(marks, rows, tmp_path):
    answer_to(("\ufeff" * marks + json.dumps(ALL["cursor"](tmp_path, "ls", "a.py"))).encode())
    assert [call["command"] for call in rows()] == ["ls"]
