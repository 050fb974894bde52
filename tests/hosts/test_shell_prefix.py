import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from termprune.hosts.claude_code import shell_prefix
from termprune.log.calls import Call
from termprune.log.show import show
from tests.hosts.payloads import CAUSE, claude_code, suite
from tests.run.commands import wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the prefix is a bash script")
ENVIRONMENT = {"SHELL": "/bin/bash", "CLAUDE_CODE_SESSION_ID": "s1"}
FAILURE = "é\x1b[31m✗\x1b[0m\r\nDB_PASSWORD=hunter2hunter2\n" + suite(5000, fails=True) + "\n"


def script_for(command):
    """As Claude Code's Bash tool writes it."""
    quoted = "'" + command.replace("'", "'\"'\"'") + "'"
    return f"source none 2>/dev/null || true && {{ :; }} && eval {quoted} < /dev/null && pwd -P >| $TMPDIR/cwd"


def cut(output):
    """As Claude Code cuts a failure."""
    return output[:4988] + "\n\n... [20012 characters truncated] ...\n\n" + output[25_000:30_000]


@pytest.fixture
def prefix(termprune_cli, tmp_path):
    termprune_cli("init", "claude-code")
    (tmp_path / "failing.log").write_bytes(FAILURE.encode())
    settings = json.loads((Path.home() / ".claude/settings.json").read_text())
    return Path(settings["env"]["CLAUDE_CODE_SHELL_PREFIX"])


@pytest.fixture
def start(prefix, tmp_path):
    def popen(command, program=(prefix,)):
        (tmp_path / "task.output").write_text("")
        with open(tmp_path / "task.output", "ab") as file:
            argv, env = [*program, script_for(command)], os.environ | ENVIRONMENT
            return subprocess.Popen(argv, cwd=tmp_path, env=env, stdout=file, stderr=file, start_new_session=True)

    return popen


@pytest.fixture
def run(start, tmp_path):
    def wait(*args):
        status = start(*args).wait(timeout=120)
        return (tmp_path / "task.output").read_bytes().decode(), status

    return wait


def test_the_command_and_its_output_are_untouched(run, approve):
    approve()
    command = """cat failing.log; echo "it's" >&2; env | sort | grep -v '^_=\\|^SHLVL='; ls /dev/fd/; trap; exit 7"""
    assert run(command) == run(command, ["/bin/bash", "-c"])
    assert run("echo last words; kill -TERM $$") == ("last words\n", 143)


def test_output_reaches_the_hosts_file_while_the_command_runs(start, approve, tmp_path):
    approve()
    process = start("cat failing.log; sleep 600")
    try:
        wait_until(lambda: (tmp_path / "task.output").read_bytes() == FAILURE.encode())
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_the_hook_gets_the_whole_of_a_long_failure_from_a_masked_copy(run, hook, rows, home, tmp_path):
    text, code = run("cat failing.log; exit 3")
    [copy] = (home / "spool").iterdir()
    assert CAUSE in copy.read_text() and "hunter2" not in copy.read_text() and copy.stat().st_mode & 0o077 == 0
    hook(claude_code(tmp_path, "pytest", cut(text), code))
    [call] = rows()
    assert CAUSE in show(call["id"], grep="ledger").text and not copy.exists()
    assert call["line_count"] == 5002 and call["tokens_host"] < call["tokens_raw"] / 10


def test_a_copy_goes_to_no_other_failure_and_does_not_last(run, home, monkeypatch):
    text, _ = run("cat failing.log; exit 3")
    assert shell_prefix.take_copy(Call("hook", session="s2"), cut(text)) == ""
    assert any((home / "spool").iterdir())
    monkeypatch.setattr(shell_prefix, "STALE_SECONDS", -1)
    assert shell_prefix.take_copy(Call("hook", session="s1"), cut("another " + text)) == ""
    assert not any((home / "spool").iterdir())


def test_the_output_of_a_command_that_prints_a_secret_is_not_copied(run, home):
    run("printenv DB_PASSWORD; echo 'it failed'; cat failing.log; exit 3")
    assert not any((home / "spool").iterdir())


def test_termprune_starts_only_after_a_long_failure_and_its_crash_changes_nothing(prefix, run, tmp_path):
    prefix.write_text(re.sub(r"(?m)^termprune_program=.*", "termprune_program=./broken", prefix.read_text()))
    (tmp_path / "broken").write_text("#!/bin/sh\ntouch started; echo Traceback >&2; exit 1\n")
    (tmp_path / "broken").chmod(0o755)
    assert (run("cat failing.log"), run("echo no; exit 1")) == ((FAILURE, 0), ("no\n", 1))
    assert not (tmp_path / "started").exists()
    assert run("cat failing.log; exit 3") == (FAILURE, 3) and (tmp_path / "started").exists()


def test_hooks_and_servers_pass_through_with_their_input(prefix):
    done = subprocess.run([prefix, "cat; echo e >&2; exit 2"], input=b"payload", capture_output=True)
    assert (done.stdout, done.stderr, done.returncode) == (b"payload", b"e\n", 2)


def test_the_script_of_the_first_release_is_left_to_run_the_command_itself(termprune_cli, approve, home):
    approve()
    done = termprune_cli("hook", "--shell-prefix", script_for("echo ran"))
    assert (done.returncode, done.stdout) == (0, "") and not (home / "faults.jsonl").exists()
