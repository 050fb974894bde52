from contextlib import closing

import pytest

import termprune
from termprune.engine.tokens import estimate
from termprune.log.database import connect
from termprune.pipeline.recap import recap

RED = "FAILED tests/test_fx.py::test_rounding - AssertionError: off by one\n===== 1 failed, 11 passed in 0.31s =====\n"
GREEN = "===== 12 passed in 0.30s =====\n"


def ran(command, output="", exit_code=0, session="s"):
    return termprune.prune(output, command, exit_code, session=session).id


def recap_of(session="s"):
    with closing(connect()) as db:
        return recap(db, session)


def test_failing_checks_come_first_with_the_tools_own_words(termprune_cli):
    ran("pytest", RED, 1)
    tests = ran("pytest", RED, 1)
    search = ran("grep -r nothing src", "", 1)
    status = ran("git status", "clean\n")
    ran("make", "", 2, session="another")
    assert termprune_cli("recap", "--session", "s").stdout.splitlines() == [
        "[Commands so far: 4, newest first. Output of any: termprune show ID FROM-TO]",
        "Failed when last run:",
        f"{tests} pytest [exit 1, 2 runs]",
        "  2| 1 failed, 11 passed in 0.31s",
        "Others:",
        f"{status} git status [exit 0]",
        f"{search} grep -r nothing src [exit 1]",
    ]


def test_only_a_pass_of_the_same_check_clears_a_failure():
    ran("pytest", RED, 1)
    ran("pytest -k other", GREEN)
    ran("cd api && pytest", GREEN)
    assert "Failed" in recap_of()
    ran("python -m pytest -q 2>&1 | tail -5", GREEN)
    assert "Failed" not in recap_of()


def test_a_filters_exit_code_is_not_the_checks():
    ran("pytest | tail", RED, 0, session="tail")
    ran("pytest | grep -E 'FAILED|ERROR'", "", 1, session="grep")
    assert "Failed" in recap_of("tail") and "Failed" not in recap_of("grep")


def test_an_error_that_only_the_tools_pack_knows_is_a_failure():
    ran("go build ./... 2>&1 | cat", "# shop/cart\ncart/cart.go:7:2: declared and not used: total\n")
    assert "Failed when last run:" in recap_of() and "  2| cart/cart.go:7:2: declared and not used" in recap_of()


def test_a_long_session_stays_short_and_counts_the_rest():
    for number in range(40):
        ran(f"pytest tests/test_module_number_{number}.py", RED, 1)
        ran(f"python - <<EOF\nprint({number})\n\x1b[2J" + "x = 1\n" * 50 + "EOF", "1\n")
    text = recap_of()
    assert estimate(text) < 350 and "[36 more failing]" in text and text.endswith(" more]\n") and "\x1b" not in text


def test_the_latest_session_is_the_default_and_an_unknown_one_is_an_error(termprune_cli):
    assert termprune_cli("recap").returncode == 1
    ran("ls", "a\n", session="old")
    ran("date", "now\n", session="new")
    assert " date [exit 0]" in termprune_cli("recap").stdout
    unknown = termprune_cli("recap", "--session", "nope")
    assert unknown.returncode == 1 and "'nope'" in unknown.stderr


@pytest.mark.parametrize(
    ("failed", "passed", "is_cleared"),
    [
        ("pytest tests/test_fx.py::test_rounding -k round", "pytest", True),
        ("pytest tests/test_fx.py", "pytest tests/", True),
        ("go test ./cart -run TestTotal", "go vet ./... && go test ./...", True),
        ("pytest tests/test_fx.py", "pytest tests/test_f", False),
        ("go test -race ./...", "go test ./...", False),
        ("go build ./... && go test ./cart", "go test ./...", False),
    ],
)
def test_a_wider_pass_clears_a_failure(failed, passed, is_cleared):
    ran(failed, RED, 1)
    ran(passed, GREEN)
    assert ("[passed since]" in recap_of(), "Failed" in recap_of()) == (is_cleared, not is_cleared)


def test_a_long_line_is_named_after_its_check():
    call = ran("sed -i 's/round(total, 1)/round(total, 2)/' src/ledger/fx.py && uv run pytest -q tests/fx", RED, 1)
    assert f"{call} … pytest tests/fx [exit 1]\n" in recap_of()


def test_a_failing_check_says_what_changed_in_its_last_run():
    lines = [f"src/m.ts({n},5): error TS2304: Cannot find name 'item{n}'.\n" for n in range(90)]
    first = ran("tsc", "".join(lines), 2)
    ran("tsc", "".join(lines[:60]), 2)
    assert f"  [since {first}: 30 gone, 0 new, 60 unchanged]\n" in recap_of()
