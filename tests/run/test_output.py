"""What `termprune run` prints, and when."""

import re
import subprocess
import tempfile

import pytest

from termprune.engine.tokens import estimate
from termprune.log.calls import Call
from termprune.log.show import show
from termprune.pipeline import backlog
from termprune.pipeline.capture import Capture
from termprune.pipeline.options import Options
from termprune.runner.relay import Relay
from tests.run.commands import CAUSE, FAILING, FAILING_OUTPUT, TERMPRUNE, Live, call_id, logged_calls


def test_a_long_failure_is_pruned_logged_and_fetched_back(termprune_cli, tmp_path):
    done = termprune_cli("run", "--session", "s1", "--budget", "600", "--", FAILING)
    assert done.returncode == 3
    assert f"2501| {CAUSE}\n" in done.stdout and "[exit 3;" in done.stdout and estimate(done.stdout) < 800
    assert "1200| compiling unit 1200 of" in termprune_cli("show", call_id(done.stdout), "1200-1201").stdout
    [call] = logged_calls()
    assert (call["source"], call["session"], call["command"], call["exit_code"]) == ("run", "s1", FAILING, 3)
    assert call["project"] == str(tmp_path.resolve())


def test_the_hosts_session_is_logged(termprune_cli, monkeypatch):
    monkeypatch.setenv("CODEX_THREAD_ID", "thread-1")
    termprune_cli("run", "--", "true")
    assert [(call["agent"], call["session"]) for call in logged_calls()] == [("codex", "thread-1")]


@pytest.mark.parametrize("switch", ["--raw", "pause", "TERMPRUNE_OFF"])
def test_pruning_can_be_off_while_logging_goes_on(termprune_cli, monkeypatch, switch):
    if switch == "pause":
        termprune_cli("pause")
    elif switch == "TERMPRUNE_OFF":
        monkeypatch.setenv(switch, "1")
    done = termprune_cli("run", *(["--raw"] if switch == "--raw" else []), "--", FAILING)
    assert (done.returncode, done.stdout) == (3, FAILING_OUTPUT)
    assert [(call["line_count"], call["pruned"]) for call in logged_calls()] == [(5000, 0)]


@pytest.mark.parametrize("fault", ["home is a file", "bad rule file"])
def test_our_fault_leaves_the_raw_output(termprune_cli, home, fault):
    if fault == "home is a file":
        home.write_text("")
    else:
        (home / "rules").mkdir(parents=True)
        (home / "rules" / "bad.yaml").write_text("rules: [")
    done = termprune_cli("run", "--", FAILING)
    assert (done.returncode, done.stdout, done.stderr) == (3, FAILING_OUTPUT, "")


@pytest.mark.parametrize("method", ["__init__", "feed", "update", "finish"])
def test_a_bug_at_any_stage_leaves_the_raw_output(monkeypatch, method):
    monkeypatch.setattr(Capture, method, lambda *_: 1 / 0)
    relay = Relay(Call("run", command="make"), Options(explicit=True))
    relay.feed(FAILING_OUTPUT.encode())
    assert (relay.update() + relay.finish(3)).decode().endswith(FAILING_OUTPUT)


def test_the_backlog_is_bounded_and_says_what_it_dropped(monkeypatch):
    monkeypatch.setattr(backlog, "MAX_BYTES", 20)
    held = backlog.Backlog()
    for number in range(100):
        held.add(b"line %04d\n" % number)
    assert held.take("k3f9") == b"[980 earlier bytes omitted: termprune show k3f9 FROM-TO]\nline 0098\nline 0099\n"
    assert held.take("k3f9") == b""


def test_output_is_not_held_until_exit(tmp_path):
    with Live("--", "echo listening on 8000; read; echo bye", cwd=tmp_path) as live:
        live.wait_for("listening on 8000\n")
        live.answer()
        assert (live.finish(), live.seen) == (0, "listening on 8000\nbye\n")


def test_updates_show_errors_and_the_latest_lines_once(termprune_cli, tmp_path):
    second = (
        "seq -f 'testing unit %g' 900; echo 'KeyError: rate'; seq -f 'packing unit %g' 900; read; echo over; exit 3"
    )
    with Live("--", FAILING.replace("exit 3", f"read; {second}"), cwd=tmp_path) as live:
        live.wait_for("5000| linking unit 2499")
        live.wait_for("FROM-TO]")
        assert f"2501| {CAUSE}\n" in live.seen
        assert "77| compiling unit 77" in termprune_cli("show", call_id(live.seen), "77-77").stdout
        live.answer()
        live.wait_for("6801| packing unit 900")
        assert "5901| KeyError: rate\n" in live.seen
        live.answer()
        assert live.finish() == 3
    numbers = re.findall(r"^(\d+)\| ", live.seen, re.M)
    assert len(numbers) == len(set(numbers)) and "6802| over\n" in live.seen
    assert logged_calls()[0]["tokens_shown"] == pytest.approx(estimate(live.seen), rel=0.1)


def test_steady_output_costs_one_line_an_update():
    relay = Relay(Call("run", command="make"), Options(explicit=True))
    updates = []
    for step in range(6):
        relay.feed("".join(f"compiling unit {step * 2000 + n} of the project\n" for n in range(1, 2001)).encode())
        updates.append(relay.update())
    assert updates[-1] == b"12000| compiling unit 12000 of the project\n"
    assert relay.update() == b""


def test_an_endless_flood_gives_small_updates(tmp_path):
    with Live("--", "yes 'GET /health 200'", cwd=tmp_path) as live:
        live.wait_for("still running")
        live.process.terminate()
        live.finish()
    assert len(live.seen) < 20_000


def test_a_prompt_is_reported_and_can_be_answered(tmp_path):
    with Live("--", "printf 'Overwrite a.txt? [y/N] '; read answer; echo got $answer", cwd=tmp_path) as live:
        live.wait_for("[waiting for input: Overwrite a.txt? [y/N]]\n")
        live.answer("y")
        assert live.finish() == 0
    assert live.seen.endswith("]]\ngot y\n") and live.seen.count("waiting") == 1


def test_a_slow_command_is_left_alone(tmp_path):
    with Live("--", "printf 'Compiling... '; sleep 1; echo done", cwd=tmp_path) as live:
        assert (live.finish(), live.seen) == (0, "Compiling... done\n")


def lines(template, first, count):
    return "".join(template.format(number) + "\n" for number in range(first, first + count)).encode()


def test_an_update_shows_a_line_of_a_new_kind_however_steady_the_rest():
    relay = Relay(Call("run", command="docker compose up"), Options(explicit=True))
    for step in range(5):
        relay.feed(lines("db-1  | applying migration {}", step * 1000, 1000))
        relay.update()
    relay.feed(b"web-1 | Listening on http://localhost:41873\n" + lines("db-1  | applying migration {}", 5000, 40))
    update = relay.update().decode()
    assert update.startswith("5001| web-1 | Listening on") and f"omitted: termprune show {relay.id} " in update
    assert "5020| db-1  | applying migration 5018" in show(relay.id, 5020, 5020).text


@pytest.mark.parametrize("options", [Options(explicit=True), Options(log_only=True)], ids=["pruned", "raw"])
def test_an_update_of_a_long_output_ranks_only_its_end(monkeypatch, options):
    relay = Relay(Call("run", command="make"), options)
    relay.feed(lines("compiling unit {} of the project", 1, 20_000))
    relay.update()
    monkeypatch.setattr(Capture, "update", lambda _: pytest.fail("all of the output was ranked again"))
    relay.feed(f"{CAUSE}\n".encode())
    assert relay.update().decode().removeprefix("20001| ") == f"{CAUSE}\n"
    assert show(relay.id, 20_001).text == f"20001| {CAUSE}\n"


@pytest.mark.parametrize(
    "redirect",
    [
        "> a.log",
        ">> a.log",
        "> a.log 2>&1",
        "> a.output 2>&1",
        "> stdout 2>&1",
        "> stdout 2> stderr",
        "> a.stdout 2> b",
    ],
)
def test_a_redirect_gets_what_the_command_alone_would_write(tmp_path, redirect):
    def run(*prefix):
        script = ["bash", "-c", f'"$@" {redirect}', "bash", *prefix, "bash", "-c", FAILING]
        done = subprocess.run(script, cwd=tmp_path, capture_output=True)
        file = tmp_path / redirect.split()[1]
        written = file.read_bytes()
        file.unlink()
        return done.returncode, done.stderr, written

    assert run(*TERMPRUNE, "run", "--") == run()


@pytest.mark.parametrize("name", ["b3k1.output", None])
def test_a_host_that_captures_into_a_file_gets_the_pruned_view(tmp_path, name):
    with open(tmp_path / name, "a+") if name else tempfile.TemporaryFile("w+") as file:
        subprocess.run([*TERMPRUNE, "run", "--", FAILING], stdout=file, stderr=file)
        file.seek(0)
        assert f"2501| {CAUSE}\n" in file.read()


def test_a_host_that_gives_each_job_a_folder_gets_the_pruned_view(tmp_path):
    (tmp_path / "job").mkdir()
    with open(tmp_path / "job/stdout", "w") as output, open(tmp_path / "job/stderr", "w") as errors:
        subprocess.run([*TERMPRUNE, "run", "--", FAILING], stdout=output, stderr=errors, cwd=tmp_path)
    assert f"2501| {CAUSE}\n" in (tmp_path / "job/stdout").read_text()
