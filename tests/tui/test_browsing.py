"""Finding one's way through the log."""

import shutil
import time
from contextlib import closing
from datetime import date

import pytest

from profiler.suggestions import Suggestion
from profiler.tui import jobs
from termprune import prune
from termprune.log.database import connect
from termprune.log.shrunk import Shrunk, write_short_forms
from termprune.rulefiles.decisions import approve_builtin
from termprune.settings import is_paused
from tests.history.histories import FIXTURES
from tests.suggestions.noisy_script import log
from tests.tui.driving import driving
from tests.tui.odd_jobs import report_process_for_ever
from tests.usage.fixed_log import DAY, NOON, add_call

TABS = "123456"


async def test_enter_drills_down_from_a_project_to_one_line_and_escape_comes_back(fixed_log):
    async with driving() as person:
        await person.press("2", "enter", "enter", "down", "enter", "enter", "enter")
        assert "All calls › shop › s1 › shell › sync.sh › copying <path>" in person.text

        await person.press("down", "enter")
        assert "$ ./sync.sh --all" in person.text and "Line 3:" in person.text

        await person.press("escape", "escape", "escape", "escape", "enter")
        assert "All calls › shop › s1 › shell ─" in person.text


async def test_the_largest_calls_of_a_row_are_shown_and_open(fixed_log):
    async with driving() as person:
        await person.press("2", "down")
        assert "Largest calls of blog" in person.text

        await person.press("tab", "enter")
        assert "prn4 · exit 1" in person.text


async def test_the_overview_leads_to_what_it_lists(fixed_log):
    async with driving() as person:
        await person.click("sync.sh  ", times=2)
        assert "All calls › sync.sh ─" in person.text

        await person.click("1 Overview")
        await person.click("Drop in sync.sh", times=2)
        assert "Suggestions, best first" in person.text and "$ ./sync.sh --all" in person.text


async def test_a_file_that_was_read_is_not_called_noise(fixed_log):
    log([f"value_{number} = compute({number})" for number in range(900)], command="cat values.py")
    async with driving() as person:
        assert "copying <path>" in person.text and "compute(" not in person.text

        await person.press("2", *["right"] * 4)
        assert "compute(" in person.text


async def test_filters_by_agent_and_time(fixed_log):
    with closing(connect()) as db:
        add_call(db, "today", time=time.time(), agent="codex", command="date", tokens=7)
    async with driving() as person:
        await person.press("f", "G", "enter")
        assert "codex · all time" in person.text and "5 calls" in person.text

        await person.press("f", "tab", "tab", "down", "enter")
        assert "codex · last 24 hours" in person.text and "from 1 call " in person.text

        await person.press("6", "f", "up", "enter")
        assert "No calls match the filter" in person.text


async def test_filters_by_project_and_dates(fixed_log):
    async with driving() as person:
        await person.press("f", "tab", "G", "enter")
        assert "blog · all time" in person.text and "from 4 calls" in person.text

        await person.press("f", "shift+tab")
        await person.type("03/04/2026")
        await person.press("enter")
        assert "such as 2026-03-01" in person.notices[-1]

        await person.press("ctrl+u")
        await person.type(f"{date.fromtimestamp(NOON + 2 * DAY)}..{date.fromtimestamp(NOON + 3 * DAY)}")
        await person.press("enter")
        assert "from 2 calls" in person.text


async def test_a_sort_reaches_calls_too_old_to_be_listed(fixed_log, monkeypatch):
    monkeypatch.setattr("profiler.tui.screens.calls.MOST_CALLS", 3)
    async with driving() as person:
        await person.press("6")
        await person.click("Tokens")
        assert person.text.count("Read cart.py") == 3 and "↓ Tokens" in person.text

        await person.press("S")
        assert person.text.count("./check.sh") == 3 and "↑ Tokens" in person.text


async def test_every_column_of_every_list_sorts(fixed_log):
    async with driving() as person:
        for key in ("1", "tab", "2", *["right"] * 8, "3", "4", "5", "tab", "6"):
            await person.press(key)
            table = person.app.focused
            rows = len(table.items)
            for _ in table._columns:
                table.action_sort()
                assert len(table.items) == rows


async def test_the_first_screen_says_where_the_money_goes_and_what_to_change(fixed_log, connected):
    connected.clear()
    async with driving((80, 24)) as person:
        assert "Fixed start" in person.text and "no agent connected" in person.text

        await person.choose("built-in")
        await person.press("c")
        assert person.app.clipboard == "termprune init && termprune approve --builtin"

        await person.press("enter", "B", "1")
        assert "Prune with the built-in rules" not in person.text


async def test_a_day_opens_to_its_calls(fixed_log):
    async with driving() as person:
        await person.press("2", "left", "left", "enter")

        assert f"All calls › {date.fromtimestamp(NOON)}" in person.text and "Read" in person.text


async def test_another_tools_result_is_shown_with_its_reasons_and_its_short_form():
    approve_builtin()
    source = "".join(f"def part_{number}(cart): return cart.total + {number}\n" for number in range(80))
    for _ in range(2):
        result = prune(source, tool="Read", arguments={"file_path": "cart.py"}, session="s")
    with closing(connect()) as db:
        write_short_forms(db, "s", time.time(), [Shrunk("r", result.id, 500, "[old result]")])
    async with driving() as person:
        await person.press("6", "enter", "down")
        assert "def part_1(cart)" in person.text and "Agent got" in person.text and "Line 2: Omitted" in person.text

        await person.press("o")
        assert "When old" in person.text and "[old result]" in person.text


async def test_a_search_finds_a_call_that_is_too_old_to_be_listed(fixed_log, monkeypatch):
    monkeypatch.setattr("profiler.tui.screens.calls.MOST_CALLS", 3)
    async with driving() as person:
        await person.press("6")
        assert "sync.sh" not in person.text

        await person.choose("SYNC")
        assert person.text.count("./sync.sh") == 3 and "check.sh" not in person.text

        await person.press("escape")
        assert person.text.count("./check.sh") == 3


async def test_a_search_in_an_output_goes_from_match_to_match(fixed_log):
    async with driving((80, 24)) as person:
        await person.press("6", "enter")
        await person.choose("cart.py")
        assert "Line 26: Kept" in person.text and "rounded twice" not in person.text

        await person.press("z")
        assert "total is rounded twice" in person.text

        await person.choose("part_43")
        await person.press("n", "n", "N")
        assert "Line 32:" in person.text


async def test_calls_appear_as_they_are_made_unless_updates_are_held(fixed_log):
    async with driving() as person:
        await person.press("6")
        log(["one"], command="echo first")
        await person.see("echo first")

        await person.press("space")
        log(["two"], command="echo second")
        await person.app.upkeep.check()
        await person.settle()
        assert "updates held" in person.text and "echo second" not in person.text

        await person.press("space")
        await person.see("echo second")
        await person.press("1")
        assert "18 calls" in person.text


async def test_a_call_with_no_stored_output_says_why(fixed_log):
    async with driving() as person:
        await person.press("6")
        await person.choose("Read")
        await person.press("enter", "space", "p", "z", "n")

        assert "Only this result's size was logged" in person.text


async def test_the_palette_has_the_screens_actions_and_runs_them(fixed_log):
    async with driving() as person:
        for words, outcome in {"go to rules": "Decisions, newest", "pause pruning": "paused"}.items():
            await person.press("ctrl+p")
            await person.type(words)
            await person.see(words.capitalize())
            await person.press("enter")
            await person.see(outcome)
    assert is_paused()


async def test_a_theme_is_remembered(fixed_log):
    async with driving() as person:
        person.app.theme = "textual-light"
        await person.settle()
    async with driving() as person:
        assert person.app.theme == "textual-light"


async def test_every_theme_draws(fixed_log):
    async with driving((80, 24)) as person:
        for theme in person.app.available_themes:
            person.app.theme = theme
            await person.pilot.pause()
            assert "sync.sh" in person.text


async def test_no_color_leaves_only_greys_and_a_cursor_that_shows(fixed_log, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with driving() as person:
        for tab in TABS:
            await person.press(tab)
            styles = {segment.style for strip in person.strips for segment in strip if segment.style}
            colours = {colour.get_truecolor() for style in styles for colour in (style.color, style.bgcolor) if colour}
            assert all(len({*colour}) == 1 for colour in colours), tab
        cursor = [segment.text for strip in person.strips[2:] for segment in strip if segment.style.reverse]
        assert "./check.sh" in "".join(cursor)


async def test_captured_text_is_neither_markup_nor_escapes(monkeypatch):
    nasty = "[bold red]x[/] [/nope] [@click=app.quit]y[/] \x1b]0;title\x07 \x1b[2J \u202e $accent \\"
    output = "".join(f"{nasty} {number}\n" for number in range(80))
    with closing(connect()) as db:
        for number in range(3):
            names = dict.fromkeys(("agent", "session", "project", "tool", "command", "program"), nasty)
            add_call(db, f"bad{number}", output, tokens=2000, exit_code=0, **names)
    idea = Suggestion("nasty", "learned", nasty, nasty, nasty, saved_tokens=9, risk_reason=nasty)
    monkeypatch.setattr(jobs, "advice", lambda *_: ([idea], []))
    async with driving() as person:
        for keys in ("1", "f", "escape 2", *["enter"] * 5, "e", "escape enter", "3", "y", "escape 6", "enter"):
            await person.press(*keys.split())
            assert "[bold red]x[/] " in person.text, keys
            assert not {"\x1b", "\x07", "\u202e"} & {*person.text}, keys
        await person.choose("[/nope]")
        assert "/[/nope]: n for the next" in person.text


async def test_each_empty_screen_names_the_next_step():
    steps = ("Press i to import", "Press i to import", "Suggestions come as", "Press 3", "holdout: 0.2", "Press i")
    async with driving() as person:
        await person.see("no histories were found")
        await person.press("escape")
        for tab, step in zip(TABS, steps, strict=True):
            await person.press(tab, "down", "enter", "G", "a", "r", "e", "x", "y")
            assert step in person.text

        await person.press("i")
        assert "termprune import PATH" in person.notices[-1]


async def test_an_empty_log_offers_the_histories_it_finds(home):
    shutil.copytree(FIXTURES / "codex", home.parent / ".codex")
    async with driving() as person:
        await person.see("Import the 3 history files")
        await person.press("enter")

        await person.see("noisy.sh")
        assert person.notices[0].startswith("Imported")


async def test_an_import_shows_its_progress_and_can_be_stopped(monkeypatch):
    monkeypatch.setattr(jobs, "import_found_histories", report_process_for_ever)
    async with driving() as person:
        await person.see("Try the demo")
        await person.pilot.press("i")
        await person.see("Importing. Escape stops it")
        await person.see("Importing…")

        await person.press("escape")
        assert "What was read is kept" in person.notices[-1] and "Importing" not in person.text


async def test_an_empty_log_offers_the_demo():
    async with driving() as person:
        await person.see("Try the demo")
        await person.pilot.press("d")
        await person.until(lambda: person.app.return_value == "demo")


@pytest.mark.parametrize("size", [(20, 6), (60, 18), (300, 90)])
async def test_no_size_of_terminal_breaks_a_screen(fixed_log, size):
    async with driving(size) as person:
        await person.press("2", "right", "3", "4", "5", "6", "enter", "question_mark", "escape", "1")
        await person.pilot.resize_terminal(80, 24)

        await person.see("copying <path>")


async def test_settings_that_cannot_be_read_are_named(fixed_log, home):
    (home / "config.yaml").write_text("holdot: 0.2\n")
    async with driving() as person:
        assert "The default settings apply: ~/termprune/config.yaml:1" in person.text


async def test_a_damaged_log_is_not_taken_for_an_empty_one(home):
    home.mkdir()
    (home / "log.db").write_text("not a database" * 500)
    async with driving() as person:
        assert "the log was damaged" in person.notices[0]
