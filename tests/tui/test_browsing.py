"""Finding one's way through the log."""

import shutil
import time
from contextlib import closing

import pytest

from profiler.suggestions import Suggestion
from profiler.tui import jobs
from termprune.log.database import connect
from termprune.settings import is_paused
from tests.history.histories import FIXTURES
from tests.suggestions.noisy_script import log
from tests.tui.driving import driving
from tests.tui.odd_jobs import report_process_for_ever
from tests.usage.fixed_log import add_call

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

        assert "is not stored" in person.text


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
