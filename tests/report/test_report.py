import csv
import io
import json
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from profiler.report.charts import context_chart
from profiler.report.words import amount, money, percent, printable
from profiler.usage.context import Jump, Timeline
from termprune.cli.root import root
from termprune.log.database import connect
from tests.usage.fixed_log import NOON, add_call, add_turn, fill


def report(*args, **environment):
    return CliRunner().invoke(root, ["report", *args], env=environment, catch_exceptions=False)


def test_json_keeps_what_was_saved_apart_from_what_would_be(home):
    fill(home)

    figures = json.loads(report("--json").stdout)

    assert {name: figures[name] for name in ("sessions", "calls", "tokens", "saved_tokens", "prunable_tokens")} == {
        "sessions": 2,
        "calls": 16,
        "tokens": 4 * (1400 + 620 + 2300) + 600,
        "saved_tokens": 4 * 620 - 600 - 70,
        "prunable_tokens": 4 * 1100,
    }
    assert [row["name"] for row in figures["by_command"]] == ["sync.sh", "check.sh"]
    assert figures["health"]["trial"]["comparisons"][0]["verdict"] == "too few to tell"


@pytest.mark.parametrize("columns", [60, 80, 160])
def test_tables_fit_the_terminal_and_call_estimates_estimates(home, columns):
    fill(home)

    text = report(COLUMNS=str(columns)).stdout

    assert max(map(cell_len, text.splitlines())) <= columns
    for words in ("estimated", "By tool", "sync.sh", "re-read", "Net saving", "too few to tell"):
        assert words in text


def test_the_bill_and_the_levers_are_in_every_format(home):
    fill(home)

    figures, text = json.loads(report("--json").stdout), report().stdout
    rows = list(csv.DictReader(io.StringIO(report("--csv").stdout)))

    assert {*figures["bill"][0]} == {"part", "cost_usd"} and figures["bill"][-1]["part"] == "unexplained"
    assert {*figures["levers"][0]} >= {"title", "saved_usd", "how"}
    assert {row["by"] for row in rows} >= {"bill", "lever", "model", "day"}
    for words in ("Fixed start", "approve --builtin", "By model", "By day", "leave out 1 session"):
        assert words in text


def test_only_calls_that_a_route_of_ours_reaches_are_prunable(home):
    with closing(connect()) as db:
        add_call(db, "reached", tokens=900, tokens_pruned=800)
        add_call(db, "failed", tokens=900, tokens_pruned=100, tool="Read", terminal=0, exit_code=1)

    assert json.loads(report("--json").stdout)["prunable_tokens"] == 100


def test_a_model_without_a_price_is_named(home):
    with closing(connect()) as db:
        add_turn(db, NOON, uncached=500, model="house-model")

    assert "No price for house-model" in report().stdout


def test_markdown_has_no_private_name(home):
    with closing(connect()) as db:
        place = {"session": "acme-1", "agent": "acme-bot"}
        for number, program in enumerate(["acme.sh", "npm run acme", "git diff", "acme | <b>"]):
            add_call(db, f"c{number}", "acme\n" * 50, command=f"{program} acme", program=program, **place)
        add_call(db, "mcp", tool="mcp__acme__query", terminal=0, command="acme", project="/src/acme", **place)
        for number, model in enumerate(
            ["ft:gpt-4o:acme:1", "acme/claude-sonnet-4-5", *["claude-sonnet-4-5-acme"] * 30]
        ):
            add_turn(db, NOON + number, read=9000 * number, write=9000, model=model, **place)

    text = report("--markdown").stdout

    assert "acme" not in text
    assert "| npm run | 1 |" in text and "| git diff | 1 |" in text and "| other | 2 |" in text
    assert "| claude-sonnet-4-5 |" in text


def test_a_session_gets_its_context_plotted(home):
    fill(home)

    assert "Largest jumps" in report("--session", "s1").stdout
    assert json.loads(report("--session", "s1", "--json").stdout)["context"]["compactions"] == [8]


@pytest.mark.parametrize(
    ("args", "calls"),
    [
        (["--agent", "Codex"], 4),
        (["--project", "shop"], 12),
        (["--since", "2026-03-05T00:00Z"], 2),
        (["--until", "2026-03-04T00:00Z"], 13),
        (["--tool", "read"], 4),
    ],
)
def test_filters(home, args, calls):
    fill(home)

    assert json.loads(report("--json", "--by", "tool", *args).stdout)["calls"] == calls


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--agent", "gemini"], "'claude-code', 'codex'"),
        (["--session", "s"], "more than one session"),
        (["--since", "lately"], "--since takes"),
        (["--since", "1d", "--until", "2d"], "before it begins"),
        (["--markdown", "--by", "project"], "safe to send"),
        (["--json", "--csv"], "one of --json, --csv"),
    ],
)
def test_a_bad_option_gets_one_line(home, args, cause):
    fill(home)

    result = report(*args)

    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def test_settings_that_cannot_be_read_are_named(home):
    fill(home)
    (home / "config.yaml").write_text("prizes: {}")

    result = report()

    assert result.exit_code and "config.yaml:1" in result.stderr


def test_an_empty_log_names_the_next_step_and_is_not_created(home):
    assert "termprune import" in report().stdout
    assert json.loads(report("--json").stdout)["calls"] == 0
    assert not (home / "log.db").exists()


def test_csv_holds_no_formula(home):
    targets = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "a;=1", "b\r\n=1", 'c",=1']
    with closing(connect()) as db:
        for number, target in enumerate(targets):
            add_call(db, f"c{number}", tool="Read", terminal=0, command=target)

    text = report("--csv", "--tool", "Read", "--by", "command").stdout

    rows = list(csv.DictReader(io.StringIO(text)))
    assert len(rows) == len(text.splitlines()) - 1 == len(targets)
    assert {row["tokens"] for row in rows} == {"100"}
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row.values())
    assert '"a;=1"' in text


def test_captured_text_is_neither_markup_nor_escapes(home):
    with closing(connect()) as db:
        add_call(db, "a", tool="[red]x[/] :smile:", terminal=0)
        add_call(db, "b", tool="\x1b]0;title\x07\x9b2J", terminal=0)

    text = report("--by", "tool", COLUMNS="120").stdout

    assert "[red]x[/] :smile:" in text
    assert not {"\x1b", "\x07", "\x9b"} & set(text)


def test_no_color_leaves_no_colours(home):
    fill(home)
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm"}

    assert "\x1b[32m" in report("--by", "tool", NO_COLOR=None, **terminal).stdout
    assert "\x1b[3" not in report("--by", "tool", NO_COLOR="1", **terminal).stdout


def test_without_a_terminal_the_profiler_prints_the_report(home, termprune_cli):
    fill(home)

    done = termprune_cli()

    assert (done.returncode, "By tool" in done.stdout, "needs a terminal" in done.stderr) == (0, True, True)


def test_the_demo_leaves_the_home_and_the_temporary_folder_as_they_were(home, termprune_cli, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))

    done = termprune_cli("demo")

    assert "By command" in done.stdout
    assert not home.exists()
    assert not list(tmp_path.iterdir())


def test_headless_code_does_not_load_textual():
    modules = "termprune.cli.profiling, profiler.report.printing, profiler.report.spreadsheet, profiler.tui.jobs"

    subprocess.run([sys.executable, "-c", f"import sys, {modules}; sys.exit('textual' in sys.modules)"], check=True)


def test_figures():
    counts = [0, 999, 1000, 9996, 99_960, 999_600, -1234, None]

    assert [*map(amount, counts)] == ["0", "999", "1.00k", "10.0k", "100k", "1.00M", "-1.23k", "–"]
    assert [*map(money, [0, 0.001, 12.345678, 4321])] == ["$0.00", "<$0.01", "$12.35", "$4.32k"]
    assert [*map(percent, [0, 0.0001, 0.052, 0.5, 0.998, 1])] == ["0%", "<0.1%", "5.2%", "50%", "99.8%", "100%"]


@given(st.text())
def test_printable_text_is_one_line_with_no_controls(text):
    shown = printable(text)

    assert len(shown.splitlines()) <= 1
    assert not any(ord(char) < 0x20 or 0x7F <= ord(char) < 0xA0 for char in shown)


@given(st.lists(st.integers(0, 10**6), min_size=1, max_size=300), st.integers(30, 200), st.integers(3, 20), st.data())
def test_a_context_chart_fills_its_room_and_shows_the_largest_jump(sizes, width, height, data):
    step = data.draw(st.integers(0, len(sizes) - 1))
    line = Timeline(sizes, [0.0] * len(sizes), [], [Jump(step, 1, None)], True)

    rows = context_chart(line, width, height).plain.split("\n")

    assert len(rows) == height
    assert max(map(len, rows)) <= width
    assert "1" in rows[-2]


def test_markdown_without_usage_says_that_the_bill_is_not_known():
    with closing(connect()) as db:
        add_call(db, "only", tokens=900, tokens_pruned=800)

    text = report("--markdown").stdout
    assert "**Bill:** not known." in text and "**Prunable:** 100 tokens." in text


def test_projects_of_one_name_are_told_apart():
    with closing(connect()) as db:
        add_call(db, "one", project="/home/dev/a/long/way/down/work/shop")
        add_call(db, "two", project="C:\\Users\\dev\\forks\\shop")

    text = report("--by", "project").stdout
    assert "shop  in work" in text and "shop  in forks" in text
