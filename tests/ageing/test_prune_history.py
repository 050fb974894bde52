import copy
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, pairwise
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import termprune
from termprune import faults
from termprune.log.calls import Call
from termprune.pipeline.ageing import shrink_history
from termprune.settings import set_paused
from tests.ageing.conversations import FORMATS, anthropic, chat, reads, results_of, source
from tests.stored import CAUSE, everything_stored, failing_run, joined, query, save

HOUR = 3600
THINKING = {"type": "thinking", "thinking": "The rate is wrong.", "signature": "c2lnbmVk"}
SESSIONS = (f"session-{number}" for number in count())


def sent(messages, now=0, session="s", model=""):
    return termprune.prune_history(messages, session=session, now=now, model=model)


def after_a_pause(messages):
    """The cache has expired, so everything that is old is shrunk."""
    sent(messages[:1], now=0)
    return results_of(sent(messages, now=HOUR))


def id_in(text):
    found = re.search(r"shrunk: termprune show (\w+) FROM-TO\]\n$", text)
    return found and found[1]


def shown(call_id):
    lines, first = [], 1
    while first:
        page = termprune.show(call_id, first)
        lines, first = lines + [line["text"] for line in page.lines], page.next
    return joined(lines)


@pytest.mark.parametrize("written_as", FORMATS)
def test_old_results_shrink_and_new_ones_stay_in_each_format(written_as):
    steps = reads(40)
    messages = written_as(steps)
    pruned = sent(messages)
    texts = results_of(pruned)
    assert messages == written_as(steps) and texts[-4:] == [result for *_, result in steps[-4:]]
    assert texts[0].startswith("1| def load_part_0…\n21| def check_part_0…\n") and shown(id_in(texts[0])) == source(0)
    assert pruned == written_as(
        [(tool, arguments, text) for (tool, arguments, _), text in zip(steps, texts, strict=True)]
    )


STEP = st.one_of(
    st.integers(0, 30).map(lambda n: reads(1, n)[0]),
    st.integers(0, 30).map(lambda n: ("Edit", {"file_path": f"src/part_{n}.py", "new_string": "x = 1"}, "Done.")),
    st.integers(0, 3).map(lambda n: ("bash", {"command": "pytest"}, failing_run(f"ValueError: bad rate {n}"))),
    st.text(st.characters(categories=["L", "N", "P", "Zs"]), min_size=1).map(
        lambda text: ("fetch", {}, f"{text}\n" * 99)
    ),
)


@settings(max_examples=15)
@given(st.lists(st.tuples(STEP, st.sampled_from([5, 5, 5, HOUR])), min_size=12, max_size=30), st.sampled_from(FORMATS))
def test_only_results_change_each_at_most_once_and_every_line_can_be_shown(timed_steps, written_as):
    session, now, before = next(SESSIONS), 0, []
    steps = [step for step, _ in timed_steps]
    for turn, (_, pause) in enumerate(timed_steps, 1):
        now += pause
        messages = written_as(steps[:turn])
        pruned = sent(messages, now, session)
        texts = results_of(pruned)
        assert messages == written_as(steps[:turn]) and sent(messages, now, session) == pruned
        assert pruned == written_as([(*step[:2], text) for step, text in zip(steps, texts, strict=False)])
        assert all(text == earlier for text, earlier in zip(texts, before, strict=False) if id_in(earlier))
        before = texts
    for (*_, original), text in zip(steps, before, strict=True):
        assert text == original or (len(text) < len(original) and shown(id_in(text)) == original)


def test_results_shrink_in_few_batches_and_the_prefix_holds_between_them():
    requests = [sent(chat(reads(turn)), now=turn) for turn in range(1, 61)]
    batches = sum(later[: len(earlier)] != earlier for earlier, later in pairwise(requests))
    assert 2 <= batches <= 8


def test_a_new_process_sends_the_same_bytes():
    messages = chat(reads(40))
    first = sent(messages)
    script = "import json, sys, termprune\n"
    script += "print(json.dumps(termprune.prune_history(json.load(sys.stdin), session='s', now=1)))"
    done = subprocess.run([sys.executable, "-c", script], input=json.dumps(messages), capture_output=True, text=True)
    assert json.loads(done.stdout) == first != messages


def test_a_small_gain_waits_until_the_cache_has_expired():
    messages = chat(reads(7))
    assert sent(messages, now=0) == sent(messages, now=200) == messages
    assert id_in(results_of(sent(messages, now=HOUR))[0])


def test_a_model_whose_cache_is_dear_to_rewrite_waits_longer(home):
    prices = "{flat: {input: 1, output: 1, cache_read: 1}, dear: {input: 1, output: 1, cache_read: 0.01}}"
    save(home / "config.yaml", f"prices: {prices}")
    messages = chat(reads(9))
    assert sent(messages, session="a", model="dear") == messages != sent(messages, session="b", model="flat")


def test_what_the_agent_is_bound_by_or_working_on_stays():
    image = [{"type": "text", "text": source(93)}, {"type": "image", "source": {"type": "base64", "data": "AA=="}}]
    staying = [
        ("Skill", {"skill": "release"}, source(90)),
        ("bash", {"command": "sed -n 1,200p skills/release/SKILL.md"}, source(91)),
        ("Task", {"description": "explore"}, source(92)),
        ("Read", {"file_path": "shot.png"}, image),
        ("AskUserQuestion", {}, source(94)),
        ("Read", {"file_path": "/work/src/rates.py"}, source(95)),
        ("bash", {"command": "cat .env"}, source(96)),
    ]
    edit = ("apply_patch", {"input": "*** Begin Patch\n*** Update File: src/rates.py\n+x = 1\n*** End Patch"}, "Done")
    texts = after_a_pause(anthropic([*staying, *reads(15), edit]))
    assert texts[:7] == [source(number) for number in range(90, 97)] and id_in(texts[7])


def test_a_check_that_was_run_again_goes_early_and_keeps_its_cause():
    check = ("bash", {"command": "pytest"}, failing_run())
    texts = after_a_pause(chat([check, *reads(2), (*check[:2], failing_run("ValueError: no rate"))]))
    assert f"101| {CAUSE}\n" in texts[0] and "202| 1 failed, 200 passed" in texts[0] and id_in(texts[0])
    assert not any(map(id_in, texts[1:]))


def test_a_search_keeps_its_paths_and_a_file_its_own_numbers_and_unique_names():
    hits = joined(f"src/{name}.py:{n}:    the rate is read here again" for name in ("fx", "tax") for n in range(1, 40))
    text = source(99) + "    send(RATE_TABLE_URL, load_part_13)\n"
    numbered = joined(f"{number:6}\t{line}" for number, line in enumerate(text.splitlines(), 500))
    texts = after_a_pause(
        chat([("Grep", {"pattern": "rate"}, hits), ("Read", {"file_path": "a.py"}, numbered), *reads(14)])
    )
    assert texts[0].startswith("[hits: src/fx.py 39, src/tax.py 39]\n")
    assert texts[1].startswith("500\tdef load_part_99…\n") and "[names: RATE_TABLE_URL]\n" in texts[1]


def arrived(steps):
    return [(*step[:2], termprune.prune(step[2], step[1]["command"], 0, session="s").text) for step in steps]


def test_what_a_later_fold_points_to_stays():
    steps = arrived([*reads(13), ("bash", {"command": "head -120 src/part_0.py"}, source(0))])
    texts = after_a_pause(chat(steps))
    assert len(texts[-1]) < 500 and texts[0] == source(0) and id_in(texts[1])
    assert query("SELECT count(*) FROM calls") == [(14,)]


def test_nothing_is_folded_against_a_shrunk_result():
    after_a_pause(chat(arrived(reads(13))))
    again = [text for *_, text in arrived([*reads(1), *reads(1, 12)])]
    assert again[0] == source(0) and again[1] != source(12)


def test_nothing_before_signed_thinking_changes():
    messages = anthropic(reads(40))
    messages[11]["content"].insert(0, THINKING)
    texts = after_a_pause(messages)
    assert texts[:5] == [source(number) for number in range(5)] and id_in(texts[5])


def test_a_pause_gives_everything_back_but_what_thinking_was_signed_over():
    messages = anthropic(reads(40))
    shrunk = sent(messages)
    set_paused(True)
    assert sent(messages) == messages != shrunk
    thought = [{"role": "assistant", "content": [THINKING]}]
    assert sent(messages + thought) == shrunk + thought


def test_an_sdks_objects_are_read_and_not_changed():
    messages = json.loads(json.dumps(anthropic(reads(40))), object_hook=lambda fields: SimpleNamespace(**fields))
    before = copy.deepcopy(messages)
    assert id_in(sent(messages)[2].content[0].content[0].text) and messages == before


def test_a_caller_may_keep_the_shrunk_messages():
    shrunk = sent(chat(reads(40)))
    assert sent(shrunk, now=HOUR)[:40] == shrunk[:40]


def test_a_held_out_session_and_a_host_without_the_approval_are_left_alone(home, termprune_cli):
    messages, call = chat(reads(40)), Call("hook", "opencode", "host", time=1)
    assert termprune_cli("approve", "--builtin").returncode == 0 and shrink_history(messages, call, "") == messages
    assert termprune_cli("approve", "ageing").returncode == 0 and shrink_history(messages, call, "") != messages
    save(home / "config.yaml", "holdout: 1")
    assert sent(messages) == messages


def test_a_fault_passes_the_messages_through(home):
    (home / "log.db").mkdir(parents=True)
    messages = chat(reads(40))
    assert sent(messages) == messages and faults.recent(1)[0]["where"] == "ageing"


def test_a_short_form_stores_no_secret_and_is_forgotten_with_its_call(home, termprune_cli):
    key = "ghp_" + "Xq7vLm2pRt9Zk4Wn" * 3
    messages = chat([("bash", {"command": "cat deploy.py"}, f"{source(99)}login({key})\n"), *reads(10)])
    assert id_in(after_a_pause(messages)[0]) and key.encode() not in everything_stored(home)
    termprune_cli("forget", "--session", "s")
    assert b"part_99" not in everything_stored(home)


@pytest.mark.parametrize("messages, session", [("hello", "s"), ([], "")])
def test_a_mistake_in_the_call_is_named(messages, session):
    with pytest.raises(termprune.TermpruneError, match=r"must be a list|needs a session"):
        termprune.prune_history(messages, session=session)


def test_a_repeated_call_with_a_repeated_id_gives_the_text_whole():
    messages = chat([*reads(12), *reads(1)])
    for message in (messages[2]["tool_calls"][0], messages[-2]["tool_calls"][0]):
        message["id"] = "call_0"
    messages[3]["tool_call_id"] = messages[-1]["tool_call_id"] = "call_0"
    assert id_in(after_a_pause(messages[:-2])[0])
    assert results_of(sent(messages, now=HOUR))[-1] == source(0)
    assert results_of(sent(messages[-2:], now=HOUR)) == [source(0)]  # the history was trimmed


def test_a_cache_marker_stays_and_an_hours_cache_has_not_expired_in_ten_minutes():
    marker = {"type": "ephemeral", "ttl": "1h"}
    blocks = [{"type": "text", "text": source(0), "cache_control": marker}, {"type": "text", "text": "done"}]
    messages = anthropic([("bash", {"command": "cat a.py"}, blocks), *[("bash", {"command": "ls"}, "a.py")] * 8])
    messages.append({"role": "user", "content": "word " * 20_000})
    assert sent(messages, 0, model="claude") == sent(messages, 600, model="claude") == messages
    [block] = sent(messages, 2 * HOUR, model="claude")[2]["content"][0]["content"]
    assert id_in(block["text"]) and block["cache_control"] == marker


def test_a_coloured_secret_is_not_listed_as_a_name(home):
    coloured = source(99) + "password: \x1b[1mhunterTwo_22\x1b[0m\n"
    steps = [("bash", {"command": "./deploy"}, coloured), *reads(12)]
    assert id_in(after_a_pause(chat(steps))[0]) and b"hunterTwo" not in everything_stored(home)


@pytest.mark.parametrize("what", ["call", "--session=s", "--all"])
def test_a_forgotten_result_is_not_stored_again(termprune_cli, what):
    messages = chat(reads(12))
    call_id = id_in(after_a_pause(messages)[0])
    termprune_cli("forget", "--yes", call_id if what == "call" else what)
    sent(messages, now=2 * HOUR)
    assert results_of(sent(messages, now=3 * HOUR))[0] == source(0)
    assert not query("SELECT 1 FROM calls WHERE command = 'cat src/part_0.py'")


def test_search_hits_go_before_a_read_of_the_same_size_and_age():
    hits = joined(f"src/ledger.py:{number}:    the total goes on as before, at step {number}" for number in range(40))
    read = source(0)[: len(hits)]
    waiting = [("bash", {"command": "ls"}, "a.py")] * 6
    steps = [("bash", {"command": "rg total"}, hits), ("bash", {"command": "cat a.py"}, read), *waiting]
    first, second, *_ = after_a_pause(chat(steps))
    assert id_in(first) and second == read


def test_threads_that_shrink_at_once_send_the_same_bytes():
    messages = chat(reads(30))
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(sent, [messages] * 4))
    assert answers[0] != messages and all(answer == sent(messages) for answer in answers)
