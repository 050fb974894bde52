"""The command behaves under `termprune run` as it does alone."""

import json
import os
import pty
import signal
import subprocess
import sys

import pytest

from tests.run.commands import CAUSE, FAILING, FAILING_OUTPUT, PATIENCE, TERMPRUNE, Live, call_id, wait_until


@pytest.mark.parametrize("code", [0, 1, 127, 255])
def test_the_exit_code_is_the_commands(termprune_cli, code):
    assert termprune_cli("run", "--", f"seq 9000; exit {code}").returncode == code


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL, signal.SIGSEGV])
def test_death_by_a_signal_is_passed_on_after_the_output(termprune_cli, number):
    done = termprune_cli("run", "--", f"ulimit -c 0; echo last words; kill -{int(number)} $$")
    assert (done.returncode, done.stdout) == (-number, "last words\n")


def test_arguments_arrive_as_given(termprune_cli):
    words = ["a b", "", "$HOME", "*", "it's", '"q"', "a\nb", "; echo no", "--raw", "--", "\\", "é"]
    done = termprune_cli("run", "--", sys.executable, "-c", "import sys, json; print(json.dumps(sys.argv[1:]))", *words)
    assert json.loads(done.stdout) == words


def test_one_argument_is_a_bash_line(termprune_cli):
    done = termprune_cli("run", "--", """x='a  b'; [[ $x ]] && printf '%s|' "$x" '$x' {1,2}""")
    assert done.stdout == "a  b|$x|1|2|"


def test_options_after_the_program_are_the_programs(termprune_cli):
    assert termprune_cli("run", "echo", "--raw", "--help").stdout == "--raw --help\n"


def test_pipes_and_files_inside_the_command_get_raw_bytes(termprune_cli, tmp_path):
    done = termprune_cli("run", "--", f"({FAILING}) 2>&1 | tee saved.log | wc -l")
    assert done.stdout.strip() == "5000"
    assert (tmp_path / "saved.log").read_text() == FAILING_OUTPUT


def test_input_folder_and_small_output_are_byte_for_byte(termprune_cli, tmp_path):
    data = b"\x1b[31mred\x1b[0m\r\n\xff\x00 no newline"
    assert termprune_cli("run", "--", "cat", input=data).stdout == data
    assert termprune_cli("run", "--", "pwd", "-P").stdout == f"{tmp_path.resolve()}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="the environment as given is read from /proc")
def test_the_environment_is_not_added_to(home):
    given = {name: os.environ[name] for name in ("PATH", "HOME", "TERMPRUNE_HOME")}
    done = subprocess.run([*TERMPRUNE, "run", "--", "env", "-0"], env=given, capture_output=True, text=True)
    assert dict(entry.split("=", 1) for entry in done.stdout.split("\0")[:-1]) == given


def test_writing_to_dev_stderr_loses_nothing(termprune_cli):
    assert termprune_cli("run", "--", "echo one; echo two > /dev/stderr; echo three").stdout == "one\ntwo\nthree\n"


def test_programs_that_cannot_start_fail_as_in_a_shell(termprune_cli, tmp_path):
    missing = termprune_cli("run", "--", "no-such-program", "x")
    assert missing.returncode == 127 and "no-such-program" in missing.stdout
    script = tmp_path / "script"
    script.write_text("echo no shebang $1\n")
    assert termprune_cli("run", "--", "./script", "x").returncode == 126
    script.chmod(0o755)
    assert termprune_cli("run", "--", "./script", "x").stdout == "no shebang x\n"


def test_sigpipe_is_not_left_ignored(termprune_cli):
    assert termprune_cli("run", "--", "yes | head -1; echo ${PIPESTATUS[0]}").stdout == "y\n141\n"


def test_an_ignored_hangup_stays_ignored():
    done = subprocess.run(["nohup", *TERMPRUNE, "run", "--", "kill -HUP $$; echo alive"], capture_output=True)
    assert done.stdout == b"alive\n"


def test_a_signal_reaches_the_command_and_its_clean_up_is_shown(tmp_path):
    command = "trap 'echo cleaned up; exit 7' TERM; touch ready; while :; do sleep 0.05; done"
    with Live("--", command, cwd=tmp_path) as live:
        wait_until((tmp_path / "ready").exists)
        live.process.terminate()
        assert (live.finish(), live.seen) == (7, "cleaned up\n")


def test_a_hosts_timeout_still_gets_the_pruned_output(tmp_path):
    with Live("--", FAILING.replace("exit 3", "touch ready; sleep 600"), cwd=tmp_path, hurried=False) as live:
        wait_until((tmp_path / "ready").exists)
        os.killpg(live.process.pid, signal.SIGTERM)
        assert live.finish() == -signal.SIGTERM
    assert f"2501| {CAUSE}" in live.seen and len(live.seen) < 20_000


def test_each_signal_arrives_once_whether_it_is_typed_sent_to_us_or_sent_to_the_group(tmp_path):
    script = """
import os, signal, time
for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
    signal.signal(number, lambda number, _: os.write(got, bytes([number])))
got = os.open("got", os.O_CREAT | os.O_WRONLY)
print("ready", flush=True)
while not os.path.exists("stop"):
    time.sleep(0.01)
"""
    ours, theirs = pty.openpty()
    command = [*TERMPRUNE, "run", "--raw", "--", sys.executable, "-c", script]
    process = subprocess.Popen(command, cwd=tmp_path, preexec_fn=lambda: os.login_tty(theirs))
    assert os.read(ours, 100).startswith(b"ready")
    sent = []
    for target, number in [
        ("keyboard", signal.SIGINT),
        (process.pid, signal.SIGTERM),
        (-process.pid, signal.SIGQUIT),
        (process.pid, signal.SIGINT),
        (-process.pid, signal.SIGTERM),
        (process.pid, signal.SIGQUIT),
    ]:
        os.write(ours, b"\x03") if target == "keyboard" else os.kill(target, number)
        sent.append(number)
        wait_until(lambda: (tmp_path / "got").stat().st_size >= len(sent))
    (tmp_path / "stop").touch()
    assert process.wait(PATIENCE) == 0
    assert sorted((tmp_path / "got").read_bytes()) == sorted(sent)


def test_an_endless_command_ends_when_our_reader_does(tmp_path):
    with Live("--raw", "--", "yes", "y" * 100, cwd=tmp_path) as live:
        live.wait_for("y\n")
        live.process.stdout.close()
        assert live.process.wait(PATIENCE) == -signal.SIGPIPE


def test_a_background_server_neither_hangs_us_nor_dies_and_its_output_can_be_fetched(termprune_cli, tmp_path):
    server = "for i in $(seq 1200); do [ -e go ] && break; sleep 0.05; done; echo serving; touch survived"
    done = termprune_cli("run", "--", f"({server}) & echo started")
    assert done.returncode == 0 and done.stdout.startswith("started\n[a process is still running")
    assert not (tmp_path / "survived").exists()
    (tmp_path / "go").touch()
    wait_until((tmp_path / "survived").exists)
    wait_until(lambda: "1| serving" in termprune_cli("show", call_id(done.stdout)).stdout)


def test_a_command_that_closes_its_output_is_waited_for(termprune_cli):
    done = termprune_cli("run", "--", "echo before; exec >/dev/null 2>&1; sleep 0.3; exit 5")
    assert (done.returncode, done.stdout) == (5, "before\n")
