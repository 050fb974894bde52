"""The app: its screens, the keys that work everywhere, and decisions about rules."""

from collections.abc import Iterable
from functools import partial
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from profiler.report.words import short_path
from profiler.tui import jobs, themes
from profiler.tui.background import Background
from profiler.tui.help import help_text, working_keys
from profiler.tui.screens.base import Decide, Page, Tab, is_running, start, tell
from profiler.tui.screens.call import CallScreen
from profiler.tui.screens.calls import Calls
from profiler.tui.screens.dialogs import FilterDialog, TextDialog
from profiler.tui.screens.explore import Explore
from profiler.tui.screens.health import Health
from profiler.tui.screens.overview import Overview
from profiler.tui.screens.review import Review
from profiler.tui.screens.rules import Rules
from profiler.tui.state import Change, Filters, State
from profiler.tui.upkeep import Upkeep
from profiler.tui.widgets.top_bar import FILTERED_TABS
from termprune.log.listings import is_empty
from termprune.log.totals import agents_and_projects
from termprune.rulefiles.decisions import undo
from termprune.settings import is_paused, set_paused

TABS: tuple[type[Tab], ...] = (Overview, Explore, Review, Rules, Health, Calls)
POLL_SECONDS = 1.0
NOT_IN_PALETTE = ("command_palette", "app.focus_next", "app.focus_previous")


class ProfilerApp(App[str]):
    """Ends with "demo" if the person asked for the demo, which needs another home."""

    TITLE = "termprune"
    ALLOW_SELECT = False
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (140, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(key), f"show('{tab.NAME}')", f"Go to {tab.NAME}", show=False) for key, tab in enumerate(TABS, 1)),
        Binding("f", "filter", "Filter", tooltip="Filter by agent, project and time"),
        Binding("i", "import", "Import agents' histories", show=False),
        Binding("space", "toggle_live", "Hold or resume live updates", show=False),
        Binding("escape", "stop_import", "Stop importing"),
        Binding("question_mark,f1", "help", "Help"),
        Binding("ctrl+p", "command_palette", "Palette", tooltip="Command palette, with the themes"),
        Binding("q,ctrl+c,ctrl+q", "quit", "Quit"),
    ]

    def __init__(self, project: str = "", demo: bool = False, background: Background | None = None) -> None:
        super().__init__()
        self.state = State(project, demo, background or Background())
        self.upkeep = Upkeep(self, self.state, self.announce)
        self.tabs: dict[str, Tab] = {}
        self.register_theme(themes.DEFAULT)
        chosen = themes.chosen_theme()
        self.theme = chosen if chosen in self.available_themes else themes.DEFAULT.name

    async def on_mount(self) -> None:
        self._take_tones()
        self.theme_changed_signal.subscribe(self, lambda _: self._change_theme())
        start(self, self.upkeep.begin)
        start(self, self._welcome_if_empty)
        for tab in TABS:
            self.tabs[tab.NAME] = tab(self.state)
            self.install_screen(self.tabs[tab.NAME], tab.NAME)
        await self.push_screen(Overview.NAME)
        self.set_interval(POLL_SECONDS, self.upkeep.poll)

    def on_unmount(self) -> None:
        self.state.background.close()

    def _take_tones(self) -> None:
        self.console.push_theme(themes.tones(self.get_css_variables(), self.no_color, self.current_theme.ansi))

    def _change_theme(self) -> None:
        self.console.pop_theme()
        self._take_tones()
        themes.remember_theme(self.theme)
        for screen in {*self.tabs.values(), *self.screen_stack}:
            for widget in screen.query("*"):
                widget.refresh()

    def announce(self, changes: Change) -> None:
        if changes & (Change.CALLS | Change.RULES):
            self.state.background.forget()
        for tab in self.tabs.values():
            tab.note(changes)

    async def action_show(self, name: str) -> None:
        while not isinstance(self.screen, Tab):
            await self.pop_screen()
        await self.switch_screen(name)
        if name in (Overview.NAME, Review.NAME):
            self.upkeep.freshen_suggestions()

    def on_decide(self, asked: Decide) -> None:
        """Decisions are made one at a time, in the order of the key presses."""
        state, settled = self.state, {asked.suggestion_id} - {""}
        if settled & state.deciding:
            return
        state.deciding |= settled

        async def make_decision() -> None:
            try:
                made = await state.background.ask(lambda db: asked.decision())
                state.suggestions = state.suggestions and [each for each in state.suggestions if each.id not in settled]
                self.announce(Change.SUGGESTIONS)
                self.clear_notifications()
                tell(self, made.message.replace(made.path, short_path(made.path, state.project)))
                if asked.then:
                    asked.then()
                await self.upkeep.check_rules(decided=True)
            finally:
                state.deciding -= settled

        start(self, make_decision, replace=False)

    def action_undo(self) -> None:
        self.on_decide(Decide(undo))

    async def _welcome_if_empty(self) -> None:
        if await self.state.background.ask(is_empty):
            from profiler.tui.screens.welcome import Welcome  # with all the history readers behind it

            await self.state.first_screen_drawn.wait()
            choice = await self.push_screen_wait(Welcome())
            if choice == "demo":
                self.exit("demo")
            elif choice == "import":
                self.action_import()

    def action_import(self) -> None:
        if not is_running(self, self._import):
            start(self, self._import)

    async def _import(self) -> None:
        self._set_importing(True)
        try:
            tell(self, await self.state.background.run_in_process("Importing", jobs.import_found_histories))
        finally:
            self._set_importing(False)
        await self.upkeep.check_rules(decided=True)
        self.upkeep.poll()

    def _set_importing(self, importing: bool) -> None:
        self.state.importing = importing
        self.refresh_bindings()
        if self.is_running:
            self.announce(Change.EVERYTHING)

    def action_stop_import(self) -> None:
        self.workers.cancel_group(self, self._import.__name__)
        tell(self, "Stopped. What was read is kept, and importing again goes on from there.")

    def action_filter(self) -> None:
        async def choose_filters() -> None:
            agents, projects = await self.state.background.recall(agents_and_projects)
            self.push_screen(FilterDialog(self.state.filters, agents, projects), self._set_filters)

        start(self, choose_filters)

    def _set_filters(self, filters: Filters | None) -> None:
        if filters is not None and filters != self.state.filters:
            self.state.filters = filters
            self.announce(Change.FILTERS)

    def action_toggle_live(self) -> None:
        self.state.live = not self.state.live

    def action_help(self) -> None:
        self.push_screen(TextDialog("Help", help_text(self.screen)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Under the palette or a dialog, it is still the page whose keys are listed.
        page = next((screen for screen in reversed(self.screen_stack) if isinstance(screen, Page)), None)
        if action == "filter":
            return isinstance(page, Tab) and page.NAME in FILTERED_TABS
        if action in ("show", "import", "toggle_live"):
            return isinstance(page, Tab | CallScreen) and not (action == "import" and self.state.demo)
        return action != "stop_import" or self.state.importing

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for keys, active in working_keys(screen):
            if active.node in (screen, self) and active.binding.action not in NOT_IN_PALETTE:
                run = partial(self.run_action, active.binding.action, active.node)
                yield SystemCommand(active.binding.tooltip or active.binding.description, f"Key: {keys}", run)
        yield SystemCommand("Change the theme", "Your choice is remembered", self.action_change_theme)
        pause = "Resume pruning" if is_paused() else "Pause pruning"
        yield SystemCommand(pause, "For every agent; logging goes on", partial(set_paused, not is_paused()))
