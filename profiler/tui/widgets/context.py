"""A session's context over time, beside the calls that caused its largest jumps."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from profiler.report.calls import jump_columns
from profiler.report.charts import context_chart, context_title
from profiler.report.words import literal
from profiler.tui.widgets.drawing import Drawing
from profiler.tui.widgets.table import Table
from profiler.usage.context import Jump, Timeline


class ContextPanel(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self.plot = Drawing(id="plot").add_class("pane")
        self.jumps = Table[Jump]("Largest jumps", id="jumps")

    def compose(self) -> ComposeResult:
        yield from (self.plot, self.jumps)

    def show(self, line: Timeline | None, project: str) -> None:
        if line is None:
            self.plot.border_title, self.plot.border_subtitle = "Context", ""
            self.plot.show(literal("Calls made outside a session share no context.", "muted"))
            self.jumps.wait("")
            return
        self.plot.border_title = context_title(line)
        self.plot.border_subtitle = "▲ compaction" if line.compactions else ""
        self.plot.draw_with(lambda width, height: context_chart(line, width, height))
        self.jumps.show(jump_columns(line.jumps, project), line.jumps, lambda jump: jump.cause.command, "No jumps.")
