"""The tabs, what is being shown and worked on, and any problem that needs the person."""

from rich.text import Text
from textual.widget import Widget

from profiler.report.charts import Bar
from profiler.report.words import counted, literal
from profiler.tui.state import Filters, State
from profiler.tui.widgets.drawing import link

TABS = ("overview", "explore", "suggestions", "rules", "health", "calls")
FILTERED_TABS = ("overview", "explore", "calls")
MODE_TONES = {"pruning": "good", "measuring only": "muted"}
PROGRESS_WIDTH = 10
NARROWEST = 77  # below this, the name gives way to the tabs


class TopBar(Widget):
    def __init__(self, state: State, tab: str) -> None:
        super().__init__()
        self.state = state
        self.tab = tab
        self._shown = Text()

    def on_mount(self) -> None:
        self.auto_links = False
        self.update()
        self.set_interval(0.2, self.update)

    def on_resize(self) -> None:
        self.update()

    def update(self) -> None:
        if self.screen.is_current or not self._shown:
            problems = {"bad": self.state.problem, "warn": self.state.notice}
            remarks = [literal(f" {problem}", tone) for tone, problem in problems.items() if problem]
            text = Text("\n").join([self._tabs(), self._status(), *remarks])
            if text != self._shown:
                height_changes = text.plain.count("\n") > 1 or self._shown.plain.count("\n") != 1
                self._shown = text
                self.refresh(layout=height_changes)

    def render(self) -> Text:
        return self._shown

    def _tabs(self) -> Text:
        line = Text.assemble((" termprune " if self.size.width >= NARROWEST else "", "brand"))
        for key, tab in enumerate(TABS, 1):
            label = Text.assemble(f" {key} ", tab.capitalize(), " ")
            label.stylize("tab" if tab == self.tab else "muted", 0, None if tab == self.tab else 2)
            line += link(label, f"app.show('{tab}')")
        line.truncate(self.size.width)
        return line

    def _status(self) -> Text:
        state = self.state
        shown = state.filters if self.tab in FILTERED_TABS else Filters()
        filters = literal(f" {shown.describe()}", "accent" if shown.narrow else "muted")
        dot = literal(" · ", "muted")
        line = link(filters, "app.filter")
        if state.mode:
            line += dot + literal(state.mode, MODE_TONES.get(state.mode, "warn"))
        if state.warnings:
            line += dot + link(literal(counted(state.warnings, "warning"), "warn"), "app.show('health')")
        if state.demo:
            line += dot + literal("demo", "accent")
        if not state.live:
            line += dot + literal("updates held", "warn")
        work = self._work()
        line.truncate(max(0, self.size.width - work.cell_len), overflow="ellipsis", pad=True)
        return line + work

    def _work(self) -> Text:
        job = next((job for job in self.state.background.jobs if job.label), None)
        if job is None:
            return Text()
        if not job.total:
            return literal(f" {job.label}… ", "muted")
        done = Bar(min(job.done, job.total), job.total).drawn(PROGRESS_WIDTH)
        return Text.assemble((f" {job.label} ", "muted"), done, ("─" * (PROGRESS_WIDTH - len(done)) + " ", "muted"))
