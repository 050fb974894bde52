import shlex
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termprune.log.database import connect
from termprune.log.holdout import is_held_out
from termprune.pipeline.quiet import quieten, quieten_live
from termprune.rulefiles.load import load_rulebook


@pytest.fixture
def approved():
    return load_rulebook(explicit=True).plus(enable=["quiet/pytest", "quiet/npm", "quiet/make"])


@pytest.fixture
def project(tmp_path):
    (tmp_path / "Makefile").write_text("all:\n\techo built\n")


def test_the_built_in_rules_change_no_command():
    assert quieten("pytest", load_rulebook(explicit=True)) == ("pytest", None)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("pytest", "pytest --verbosity=-1"),
        ("pytest  -k 'a  b' \"$T\" *.py # note", "pytest --verbosity=-1  -k 'a  b' \"$T\" *.py # note"),
        ("NAME='a pytest b' python3 -m pytest -x", "NAME='a pytest b' python3 -m pytest --verbosity=-1 -x"),
        ("uv run .venv/bin/pytest pytest", "uv run .venv/bin/pytest --verbosity=-1 pytest"),
    ],
)
def test_flags_go_after_the_program_and_the_rest_stays_as_typed(approved, command, expected):
    line, remark = quieten(command, approved)
    assert line == expected and "added --verbosity=-1" in remark


@pytest.mark.parametrize(
    "command",
    [
        "pytest -v",
        "pytest -xvs",
        "pytest --verbosity=2",
        "pytest -q",
        "pytest --help",
        "V=1 make",
        "npm install --fund=true",
        "npm install --update-notifier",
        "npm test",
        "cargo build",  # approved one pack at a time
        "pytest | tee log",
        "pytest > log",
        "pytest && echo ok",
        "pytest $(cat list)",
        "bash -c pytest",
        "bash -c 'pytest -x'",
        "echo pytest",
    ],
)
def test_commands_that_are_left_alone(approved, command):
    assert quieten(command, approved) == (command, None)


@given(st.lists(st.text(st.sampled_from("ab '\"\\$*;|\n#é"), max_size=6), max_size=4))
def test_arguments_survive(approved, words):
    line, remark = quieten(shlex.join(["pytest", *words]), approved)
    assert shlex.split(line) == ["pytest", *(["--verbosity=-1"] if remark else []), *words]


def test_run_applies_approved_flags_and_says_so_unless_raw_or_paused(termprune_cli, project, home):
    as_written = "echo built\nbuilt\n"
    assert termprune_cli("run", "--", "make").stdout == as_written
    (home / "rules").mkdir(exist_ok=True)
    (home / "rules" / "quiet.yaml").write_text("enable: [quiet/make]\n")
    for command in (["make"], ["make", "all"]):
        remark, output = termprune_cli("run", "--", *command).stdout.splitlines()
        assert remark.startswith("[termprune added --silent") and output == "built"
    assert termprune_cli("run", "--raw", "--", "make").stdout == as_written
    termprune_cli("pause")
    assert termprune_cli("run", "--", "make").stdout == as_written


def test_a_held_out_session_runs_its_commands_as_written(home):
    (home / "rules").mkdir(parents=True)
    (home / "rules" / "quiet.yaml").write_text("enable: [quiet/make]\n")
    (home / "config.yaml").write_text("holdout: 0.5\n")
    lines = {f"session {number}": quieten_live("make", "", f"session {number}")[0] for number in range(40)}
    with closing(connect()) as db:
        assert lines == {session: "make" if is_held_out(db, session) else "make --silent" for session in lines}
    assert len(set(lines.values())) == 2
