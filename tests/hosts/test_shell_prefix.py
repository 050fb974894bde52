import json
import os
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from termprune import faults
from termprune.hosts.claude_code.shell_prefix import command_in
from termprune.log import spool
from termprune.log.show import show
from tests.hosts.payloads import CAUSE, claude_code, suite

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the prefix is a bash script")
ENVIRONMENT = {"SHELL": "/bin/bash", "CLAUDE_CODE_SESSION_ID": "s1"}


def script_for(command):
    """As Claude Code's Bash tool writes it."""
    quoted = "'" + command.replace("'", "'\"'\"'") + "'"
    return f"source none 2>/dev/null || true && {{ :; }} && eval {quoted} < /dev/null && pwd -P >| $TMPDIR/cwd"


@pytest.fixture
def prefix(termprune_cli, tmp_path):
    termprune_cli("init", "claude-code")
    (tmp_path / "failing.log").write_text(suite(5000, fails=True) + "\n")
    (tmp_path / "pytest").write_text('#!/bin/sh\ncat failing.log; exit "${1:-3}"\n')
    (tmp_path / "pytest").chmod(0o755)
    settings = json.loads((Path.home() / ".claude/settings.json").read_text())
    return Path(settings["env"]["CLAUDE_CODE_SHELL_PREFIX"])


@pytest.fixture
def start(prefix, tmp_path):
    def popen(command, program=(prefix,)):
        return subprocess.Popen(
            [*program, script_for(command)],
            cwd=tmp_path,
            env=os.environ | ENVIRONMENT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    return popen


@pytest.fixture
def run(start):
    def wait(*args):
        with start(*args) as process:
            return process.communicate(timeout=120)[0].decode(), process.returncode

    return wait


def test_before_approval_nothing_changes(run):
    command = "./pytest; echo to stderr >&2; env | sort | grep -v ^_=; ls /dev/fd/; trap; exit 7"
    assert run(command) == run(command, ["/bin/bash", "-c"])
    assert not os.path.exists(spool.spool_path())


def test_a_long_failure_is_pruned_and_logged_once(run, approve, hook, rows, tmp_path):
    approve()
    text, code = run("./pytest")
    call_id = re.search(r"termprune show (\w+)", text)[1]
    assert (code, f"2500| {CAUSE}" in text, rows()) == (3, True, [])
    assert "test_case_1200 " in show(call_id, 1200, 1200).text  # from the spool
    assert hook(claude_code(tmp_path, "./pytest", text, 3, agent_id="a376")) == {}
    [call] = rows()
    assert (call["id"], call["host_id"], call["subagent"], call["pruned"]) == (call_id, "toolu_01", "a376", 1)
    assert call["tokens_shown"] < call["tokens_host"] < call["tokens_raw"] / 10  # the host shows 10,000 characters
    assert "test_case_1200 " in show(call_id, 1200, 1200).text


@pytest.mark.parametrize(("command", "code"), [("./pytest 0", 0), ("echo no; ./pytest >/dev/null", 3)])
def test_what_passes_through_is_left_to_the_hook(command, code, run, approve, hook, rows, monkeypatch, tmp_path):
    approve()
    monkeypatch.setattr(spool, "CLAIM_SECONDS", 0)
    text, _ = run(command)
    assert (text, code) == run(command, ["/bin/bash", "-c"])
    hook(claude_code(tmp_path, command, text, code))
    assert [call["host_id"] for call in rows()] == ["toolu_01"]


def test_a_background_command_is_taken_in_later_as_unseen(run, approve, hook, rows, monkeypatch):
    approve()
    run("./pytest")
    start = {"session_id": "s1", "hook_event_name": "SessionStart"}
    hook(start)
    assert rows() == []
    monkeypatch.setattr(spool, "CLAIM_SECONDS", 0)
    hook(start)
    assert [call["subagent"] for call in rows()] == ["background"]


def test_pipes_and_files_get_raw_bytes(run, approve, tmp_path):
    approve()
    assert run("./pytest > copy.log; ./pytest | wc -l | tr -d ' '; exit 1") == ("5000\n", 1)
    assert (tmp_path / "copy.log").read_bytes() == (tmp_path / "failing.log").read_bytes()


@pytest.mark.parametrize("ending", ["exit 0", "exit 1", "exit 127", "exit 255"])
def test_quoting_and_exit_codes_are_untouched(ending, run, approve):
    approve()
    command = f"""./pytest >/dev/null; printf '[%s]' 'a  b' "it's" '$HOME' \\* '' "é\n"; {ending}"""
    assert run(command) == ("[a  b][it's][$HOME][*][][é\n]", int(ending.split()[1]))
    assert command_in(script_for(command)) == command


def test_cd_persists(run, approve, tmp_path):
    approve()
    run("mkdir sub && ./pytest 0 && cd sub")
    assert Path(os.environ["TMPDIR"], "cwd").read_text() == f"{tmp_path / 'sub'}\n"


def test_output_is_not_held_until_exit(start, approve):
    approve()
    with start("./pytest; sleep 600") as process:
        try:
            seen = b""
            while CAUSE.encode() not in seen:
                assert select.select([process.stdout], [], [], 60)[0]
                seen += os.read(process.stdout.fileno(), 1 << 16)
            assert process.poll() is None
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def test_a_background_job_does_not_hold_the_command(start, approve):
    approve()
    with start("./pytest >/dev/null; sleep 600 & echo quick") as process:
        try:
            assert process.wait(timeout=60) == 0
            assert b"quick\n" in os.read(process.stdout.fileno(), 1 << 16)
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def test_the_prefix_never_folds_repeats(run, approve):
    approve()
    command = "./pytest >/dev/null; seq -f 'row %g of the ledger does not balance' 40; exit 1"
    first, second = (re.sub(r"show \w+", "", run(command)[0]) for _ in range(2))
    assert first == second


@pytest.mark.parametrize("damage", ["gone", "crashes", "bad rule"])
def test_the_command_runs_once_and_plainly_when_termprune_cannot(damage, prefix, run, approve, home, tmp_path):
    approve()
    if damage == "bad rule":
        (home / "rules/bad.yaml").write_text("pack: [")
    else:
        prefix.write_text(re.sub(r"(?m)^termprune_program=.*", "termprune_program=./broken", prefix.read_text()))
    if damage == "crashes":
        (tmp_path / "broken").write_text("#!/bin/sh\necho Traceback >&2; exit 1\n")
        (tmp_path / "broken").chmod(0o755)
    assert run("echo ran >> count; ./pytest") == ((tmp_path / "failing.log").read_text(), 3)
    assert (tmp_path / "count").read_text() == "ran\n"


def test_hooks_and_servers_pass_through_with_their_input(prefix, approve):
    approve()
    done = subprocess.run([prefix, "cat; echo e >&2; exit 2"], input=b"payload", capture_output=True)
    assert (done.stdout, done.stderr, done.returncode) == (b"payload", b"e\n", 2)


def test_a_held_out_session_is_not_pruned(run, approve, hook, home, tmp_path):
    approve()
    (home / "config.yaml").write_text("holdout: 1.0\n")
    hook(claude_code(tmp_path, "ls", "a.py"))
    (home / "config.yaml").write_text("holdout: 0.0001\n")
    assert run("./pytest") == ((tmp_path / "failing.log").read_text(), 3)


def test_a_link_in_the_spool_is_not_followed(prefix, hook, rows, home, tmp_path):
    hook(claude_code(tmp_path, "ls", "a.py"))
    os.symlink(home / "log.db", spool.spool_path())
    hook({"session_id": "s1", "hook_event_name": "SessionStart"})
    assert len(rows()) == 1
    assert "holds a link" in faults.recent(1)[0]["message"]
