"""The file that Codex's shell reads before each command. tests/e2e/hosts/test_codex.py has the real Codex."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from termprune import faults
from termprune.hosts.codex.shell import is_log
from termprune.log import spool
from termprune.log.show import show
from termprune.rulefiles.load import builtin_rulebook
from termprune.settings import set_paused
from tests.hosts.payloads import CAUSE, codex, suite

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Codex's shell there is PowerShell")
NO_ZSH = pytest.mark.skipif(not shutil.which("zsh"), reason="zsh is not installed")
SHELLS = ["bash", pytest.param("zsh", marks=NO_ZSH)]
FAILURE = suite(5000, fails=True) + "\n"


@pytest.fixture
def run(termprune_cli, tmp_path):
    termprune_cli("init", "codex")
    (tmp_path / "failing.log").write_text(FAILURE)
    (tmp_path / "pytest").write_text('#!/bin/sh\necho ran >> count; head -n "${1:-5000}" failing.log; exit 3\n')
    (tmp_path / "pytest").chmod(0o755)
    (tmp_path / "codex").symlink_to(shutil.which("timeout"))  # a parent of that name, which leaves the environment be
    variables = tomllib.loads((Path.home() / ".codex/config.toml").read_text())["shell_environment_policy"]["set"]

    def start(command, shell="bash", call_id="exec-1", thread="s1"):
        ids = {"CODEX_SESSION_ID": "s1", "CODEX_THREAD_ID": thread, "CODEX_TOOL_CALL_ID": call_id}
        argv, env = [tmp_path / "codex", "120", shutil.which(shell), "-c", command], os.environ | variables | ids
        done = subprocess.run(argv, cwd=tmp_path, env=env, input="", capture_output=True, text=True)
        return done.stdout + done.stderr, done.returncode

    return start


@pytest.mark.parametrize("shell", SHELLS)
def test_a_failure_in_code_mode_is_pruned_and_logged_once(run, shell, approve, hook, rows, tmp_path):
    assert run("./pytest", shell) == (FAILURE, 3)
    approve()
    text, code = run("./pytest", shell, thread="helper")
    call_id = re.search(r"termprune show (\w+)", text)[1]
    assert (code, f"2500| {CAUSE}" in text, (tmp_path / "count").read_text()) == (3, True, "ran\nran\n")
    assert "test_case_1200 " in show(call_id, 1200, 1200).text  # from the spool
    assert hook(codex(tmp_path, "./pytest", text, 3, call_id="exec-1")) == {}
    [call] = rows()
    assert (call["id"], call["subagent"], call["exit_code"], call["pruned"]) == (call_id, "helper", 3, 1)
    assert call["tokens_shown"] < call["tokens_host"] < call["tokens_raw"] / 4  # Codex shows 40,000 characters
    assert "test_case_1200 " in show(call_id, 1200, 1200).text


def test_a_direct_call_is_left_to_the_hook_unless_codex_would_cut_it(run, approve):
    approve()
    assert run("./pytest 150", call_id="call_1") == ("".join(FAILURE.splitlines(True)[:150]), 3)
    assert f"2500| {CAUSE}" in run("./pytest", call_id="call_2")[0]


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize("first", ["./pytest >/dev/null", "ls >/dev/null"], ids=["taken", "left"])
def test_the_command_has_the_persons_own_environment(run, approve, shell, first):
    approve()
    (Path.home() / ".zshenv").write_text("SEEN=x$SEEN\n")
    text, _ = run(f'{first}; echo "[$BASH_ENV$ZDOTDIR$termprune_line][$SEEN]"', shell)
    assert text == ("[][x]\n" if shell == "zsh" else "[][]\n")


def test_a_bash_env_that_the_person_exports_is_never_hidden(termprune_cli, monkeypatch):
    termprune_cli("init", "codex")
    monkeypatch.setenv("BASH_ENV", "/etc/modules.sh")
    assert "would hide the BASH_ENV" in termprune_cli("doctor").stdout
    assert "would hide the BASH_ENV" in termprune_cli("init", "codex").stdout
    assert "shell_environment_policy" not in (Path.home() / ".codex/config.toml").read_text()


@pytest.mark.parametrize("shell", SHELLS)
def test_a_read_starts_no_python(run, shell, tmp_path):
    script = Path.home() / ".codex/termprune-shell/.zshenv"
    script.write_text(re.sub(r"\(\S+ hook ", "(mkdir asked; : ", script.read_text()))
    for command in ("tail -1 failing.log", "cd . && cat pytest"):
        assert run(command, shell)[1] == 0 and not (tmp_path / "asked").exists()
    assert run("cd . && ./pytest", shell) == (FAILURE, 3) and (tmp_path / "asked").exists()


@pytest.mark.parametrize("shell", ["bash", "sh"])
def test_pipes_and_files_get_raw_bytes_even_from_a_nested_shell(run, approve, shell, tmp_path):
    approve()
    assert run("bash -c ./pytest > copy.log; bash -c ./pytest | wc -l | tr -d ' '", shell) == ("5000\n", 0)
    assert (tmp_path / "copy.log").read_text() == FAILURE


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("cd api && gofmt -w . && go test ./... 2>&1", True),
        ("npx tsc -p tsconfig.json", True),
        ("go test -json ./...", False),
        ("eslint --format=json .", False),
        ("make && cat report.txt", False),
        ("python3 list_users.py", False),
        ("termprune run -- pytest", False),
    ],
)
def test_only_what_no_script_would_parse_is_a_log(command, expected):
    assert is_log(builtin_rulebook().classify(command)) == expected


@pytest.mark.parametrize("damage", ["gone", "bad rule", "no spool", "paused", "off for one call"])
def test_the_command_runs_once_and_plainly_when_termprune_cannot_or_may_not(damage, run, approve, home, tmp_path):
    approve()
    script = Path.home() / ".codex/termprune-shell/.zshenv"
    if damage == "gone":
        script.write_text(re.sub(r"\(\S+ hook ", "(/no/termprune hook ", script.read_text()))
    elif damage == "bad rule":
        (home / "rules/bad.yaml").write_text("pack: [")
    elif damage == "no spool":
        (home / "spool").rmdir()
    elif damage == "paused":
        set_paused(True)
    assert run("TERMPRUNE_OFF=1 " * (damage == "off for one call") + "./pytest") == (FAILURE, 3)
    assert (tmp_path / "count").read_text() == "ran\n"


@pytest.mark.parametrize("failing", ["-c", "-P"], ids=["the command", "the background reader"])
def test_the_command_runs_once_with_its_status_when_termprune_cannot_start_a_process(
    failing, run, approve, tmp_path, monkeypatch
):
    approve()
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        "def refuse(event, args):\n"
        f"    if event == 'subprocess.Popen' and {failing!r} in args[1]:\n"
        "        raise BlockingIOError\n"
        "sys.addaudithook(refuse)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert run("sleep 1 & ./pytest 1")[1] == 3
    assert (tmp_path / "count").read_text() == "ran\n" and faults.recent(1)


def test_a_held_out_session_is_not_pruned(run, approve, hook, home, tmp_path):
    approve()
    (home / "config.yaml").write_text("holdout: 1.0\n")
    hook(codex(tmp_path, "ls", "a.py"))
    (home / "config.yaml").write_text("holdout: 0.0001\n")
    assert run("./pytest") == (FAILURE, 3)


def test_a_link_in_the_spool_is_not_followed(run, hook, rows, home, tmp_path):
    hook(codex(tmp_path, "ls", "a.py"))
    os.symlink(home / "log.db", spool.spool_path())
    hook(codex(tmp_path, "ls", "a.py", call_id="call_02"))
    assert len(rows()) == 2
    assert "holds a link" in faults.recent(1)[0]["message"]
