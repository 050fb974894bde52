"""Keeps the shared state in step with the log and the rule files, whoever changes them."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from functools import partial

from textual.dom import DOMNode

from profiler.history.live import bring_up_to_date
from profiler.report.words import short_path
from profiler.tui import jobs
from profiler.tui.screens.base import EXPECTED_ERRORS, is_running, start, tell
from profiler.tui.state import Change, State
from profiler.usage.summary import is_connected
from termprune import faults
from termprune.engine.rulebook import Rulebook
from termprune.log.rollup import data_version
from termprune.log.totals import agents_and_projects
from termprune.rulefiles.load import is_trusted, load_rulebook, project_folder, rule_paths
from termprune.settings import is_paused, read_settings

USAGE_SECONDS = 3  # between two looks at the histories of live sessions
FRESH_FAULT_SECONDS = 3600


class Upkeep:
    def __init__(self, owner: DOMNode, state: State, announce: Callable[[Change], None]) -> None:
        self.owner = owner
        self.state = state
        self.announce = announce
        self._log_version = 0
        self._has_begun = False
        self._usage_read = 0.0
        self._rulebook: Rulebook | None = None
        self._suggestions_are_old = False

    async def begin(self) -> None:
        background = self.state.background
        self._log_version = await background.ask(data_version)
        await self.state.first_screen_drawn.wait()
        for fault in await asyncio.to_thread(faults.recent, 1):
            if fault["time"] > time.time() - FRESH_FAULT_SECONDS:
                tell(self.owner, f"A recent fault: {fault['message']}\n`termprune doctor` has more.", error=True)
        await self.check_rules()
        await background.recall(agents_and_projects)
        await background.run_in_process("Reading usage", bring_up_to_date)  # the first time, there may be a lot
        await self.check()
        self._has_begun = True

    def poll(self) -> None:
        if self.state.first_screen_drawn.is_set() and not is_running(self.owner, self.check):
            start(self.owner, self.check, failed=self._show_problem)

    async def check(self) -> None:
        await self.check_rules()
        if not self.state.live or self.state.importing:
            return
        if self._has_begun and time.monotonic() > self._usage_read + USAGE_SECONDS:
            await self.state.background.run("", bring_up_to_date)
            self._usage_read = time.monotonic()
        version = await self.state.background.ask(data_version)
        if version != self._log_version:
            self._log_version, self._suggestions_are_old = version, True
            self.announce(Change.CALLS)
            if self.state.suggestions == []:
                self.freshen_suggestions()

    async def check_rules(self, *, decided: bool = False) -> None:
        state = self.state
        try:
            rulebook = await asyncio.to_thread(load_rulebook, state.project)
            state.notice = await asyncio.to_thread(_notice, state.project)
        except EXPECTED_ERRORS as error:
            state.mode = "not pruning"
            self._show_problem(str(error))
            if self._rulebook is not None or state.suggestions is None:
                self._rulebook, state.suggestions = None, []
                self.owner.workers.cancel_group(self.owner, self._suggest.__name__)
                self.announce(Change.RULES | Change.SUGGESTIONS)
            return
        state.problem = ""
        state.mode = await state.background.ask(_mode, rulebook, state.demo)
        if decided or rulebook is not self._rulebook:
            if self._rulebook is None or not state.suggestions:
                state.suggestions = None
            self._rulebook = rulebook
            self.announce(Change.RULES | Change.SUGGESTIONS)
            start(self.owner, self._suggest)

    def freshen_suggestions(self) -> None:
        """Replaying is heavy, so new calls alone do not start it: looking at the suggestions does."""
        if self._suggestions_are_old and self._rulebook and not is_running(self.owner, self._suggest):
            start(self.owner, self._suggest)

    async def _suggest(self) -> None:
        state = self.state
        self._suggestions_are_old = False
        found, concerns = await state.background.run_in_process("Replaying", partial(jobs.advice, state.project))
        state.warnings = len(concerns)
        state.suggestions = [idea for idea in found if idea.id not in state.deciding]
        self.announce(Change.SUGGESTIONS)

    def _show_problem(self, message: str) -> None:
        self.state.problem = short_path(message, self.state.project)


def _mode(db: sqlite3.Connection, rulebook: Rulebook, is_demo: bool) -> str:
    if is_paused():
        return "paused"
    if not (is_demo or is_connected(db)):
        return "no agent connected: termprune init"
    return "pruning" if rulebook.prunes else "measuring only"


def _notice(project: str) -> str:
    try:
        read_settings()
    except EXPECTED_ERRORS as error:
        return f"The default settings apply: {short_path(str(error))}"
    folder = project_folder(project)
    waiting = folder and rule_paths(folder) and not is_trusted(folder)
    return "This project's rules are not in force until you run `termprune rules trust`." if waiting else ""
