"""Keeps the shared state in step with the log and the rule files, whoever changes them."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from textual.dom import DOMNode

from profiler.bill.weighing import weigh
from profiler.report.words import short_path
from profiler.tui import jobs
from profiler.tui.screens.base import EXPECTED_ERRORS, is_running, start, tell
from profiler.tui.state import Change, State
from termprune import faults
from termprune.engine.rulebook import Rulebook
from termprune.log.scope import EVERYTHING, names_in
from termprune.log.sessions import SessionWatch
from termprune.log.totals import breakdown
from termprune.rulefiles.load import is_trusted, load_rulebook, project_folder, rule_paths
from termprune.settings import is_paused, read_settings

FEW_SESSIONS = 10
FRESH_FAULT_SECONDS = 3600


class Upkeep:
    def __init__(self, owner: DOMNode, state: State, announce: Callable[[Change], None]) -> None:
        self.owner = owner
        self.state = state
        self.announce = announce
        self._log = SessionWatch()
        self._rulebook: Rulebook | None = None
        self._unweighed: set[str] = set()
        self._suggestions_are_old = False

    async def begin(self) -> None:
        await self.state.background.ask(self._log.grown)
        await self.state.first_screen_drawn.wait()
        for fault in await asyncio.to_thread(faults.recent, 1):
            if fault["time"] > time.time() - FRESH_FAULT_SECONDS:
                tell(self.owner, f"A recent fault: {fault['message']}\n`termprune doctor` has more.", error=True)
        await self.check_rules()
        self._unweighed.update(await self.state.background.ask(names_in, "session"))
        start(self.owner, self._weigh)
        await self.state.background.recall(names_in, "agent")
        for level in ("project", "session", "tool", "command"):  # what Explore starts with
            await self.state.background.recall(breakdown, EVERYTHING, level)

    def poll(self) -> None:
        if self.state.first_screen_drawn.is_set() and not is_running(self.owner, self.check):
            start(self.owner, self.check, failed=self._show_problem)

    async def check(self) -> None:
        await self.check_rules()
        if not self.state.live or self.state.importing:
            return
        sessions = await self.state.background.ask(self._log.grown)
        if sessions is not None:
            self._unweighed |= sessions
            self._suggestions_are_old = True
            self.announce(Change.CALLS)
            if self.state.suggestions == []:
                self.freshen_suggestions()
        if self._unweighed and not is_running(self.owner, self._weigh):
            start(self.owner, self._weigh)

    async def _weigh(self) -> None:
        background, sessions, self._unweighed = self.state.background, sorted(self._unweighed), set()
        # The few sessions that agents are working in are not worth a new process every second.
        run = background.run if len(sessions) <= FEW_SESSIONS else background.run_in_process
        await run("Weighing calls", weigh)
        self.state.weighing = False
        self.announce(Change.WEIGHTS)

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
        state.mode = "paused" if is_paused() else "pruning" if rulebook.prunes else "measuring only"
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


def _notice(project: str) -> str:
    try:
        read_settings()
    except EXPECTED_ERRORS as error:
        return f"The default settings apply: {short_path(str(error))}"
    folder = project_folder(project)
    waiting = folder and rule_paths(folder) and not is_trusted(folder)
    return "This project's rules are not in force until you run `termprune rules trust`." if waiting else ""
