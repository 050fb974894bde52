import asyncio
from collections.abc import Iterable
from datetime import date
from typing import Any, ClassVar, Final, Literal, NamedTuple, cast, get_args

from textual import on
from textual.binding import Binding, BindingType
from textual.widget import Widget

from profiler.clustering import LineType, Sample, line_types
from profiler.report.bill import bill_columns
from profiler.report.calls import CALL_COLUMNS, REPEAT_COLUMNS, group_columns, key_label
from profiler.report.findings import LINE_COLUMNS, line_type_columns
from profiler.report.words import counted, literal
from profiler.suggestions import from_line_type
from profiler.tui import empty
from profiler.tui.screens.base import Tab, start
from profiler.tui.screens.call import CallScreen
from profiler.tui.screens.calls import MOST_CALLS, call_label, order_of
from profiler.tui.screens.editor import Editor
from profiler.tui.state import Change, State
from profiler.tui.widgets.context import ContextPanel
from profiler.tui.widgets.drawing import Drawing, choice_strip
from profiler.tui.widgets.table import Table
from profiler.usage.choosing import parse_period
from profiler.usage.context import Jump, timeline
from profiler.usage.lines import lines_of
from termprune.log.bills import BillGroup, bill_by
from termprune.log.listings import LARGEST, LoggedCall, list_calls
from termprune.log.scope import EVERYTHING, Level, Scope
from termprune.log.sessions import Output
from termprune.log.totals import Group, Repeat, breakdown, repeats

Listing = Literal["project", "session", "tool", "command", "line type", "call", "repeat", "day", "model"]
LISTINGS: tuple[Listing, ...] = get_args(Listing)
LEVELS: tuple[Level, ...] = ("project", "session", "tool", "command")
BILL_LEVELS: Final = ("day", "model")
TALL = 32  # rows; a shorter terminal has no room to look inside a row
FEW_CALLS = 50
CURSOR_REST = 0.12  # seconds, so that passing over rows asks nothing of the log


class Place(NamedTuple):
    scope: Scope
    listing: Listing
    line_type: LineType | None = None  # when set, its lines are listed
    cursor_on: str | None = None

    def listings(self) -> list[Listing]:
        """A level that has been chosen has only one row left to list, and a tool or a command has no bill."""
        listings = LISTINGS if self.scope.tool is None and self.scope.command is None else LISTINGS[:-2]
        return [listing for listing in listings if getattr(self.scope, listing, None) is None]


class Explore(Tab):
    """Enter goes down from project to session, tool, command, line type and the lines themselves; Escape comes back.
    Left and right list the same calls another way. Repeats are files read again and commands run again, unchanged."""

    NAME = "explore"
    AUTO_FOCUS = "#rows"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "relist(-1)", "List the previous way", show=False),
        Binding("right,l", "relist(1)", "List by", key_display="←→", tooltip="List the same calls another way"),
        Binding("escape,backspace", "back", "Back", tooltip="Go up one level"),
        Binding("e", "make_rule", "Make a rule", tooltip="Write a rule for this line type, with a preview"),
    ]

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.trail = [Place(EVERYTHING, "project")]
        self.listings = Drawing(id="listings")
        self.table = Table[Any]("", id="rows")
        self.context = ContextPanel()
        self.inside = Table[Any]("", id="inside")
        self._clustered: dict[Scope, list[LineType]] = {}  # the last, for the way back from a type's lines

    @property
    def place(self) -> Place:
        return self.trail[-1]

    def body(self) -> Iterable[Widget]:
        yield from (self.listings, self.table, self.context, self.inside)

    def on_mount(self) -> None:
        self.go(self.trail)

    def on_resize(self) -> None:
        self.lay_out()
        self.follow_cursor()

    def lay_out(self) -> None:
        place = self.place
        self.context.display = place.listing == "session" or (place.listing == "tool" and bool(place.scope.session))
        opens_up = place.listing not in ("call", "repeat", "day", "model") and not place.line_type
        self.inside.display = opens_up and not self.context.display and self.app.size.height >= TALL

    def reload(self, changes: Change) -> None:
        if changes & Change.CALLS:
            self._clustered = {}
        if changes & (Change.FILTERS if self.place.listing == "line type" else Change.FIGURES):
            start(self, self.load_rows)

    async def visit(self, scope: Scope, listing: Listing, line_type: LineType | None = None) -> None:
        """Comes into sight at a place, with a way back to the top."""
        await self.app.switch_screen(self)
        lines = [Place(scope, listing, line_type)] if line_type else []
        self.go([Place(EVERYTHING, "project"), Place(scope, listing), *lines])

    def go(self, trail: list[Place]) -> None:
        self.trail = trail
        place = self.place
        chosen = [key_label(level, key) for level in LEVELS if (key := getattr(place.scope, level)) is not None]
        day = [] if place.scope.since is None else [date.fromtimestamp(place.scope.since).isoformat()]
        path = ["All calls", *day, *chosen, *([place.line_type.template] if place.line_type else [])]
        self.table.border_title = literal(" › ".join(path))
        self.table.wait("Reading…")
        self.table.focus()
        self.listings.show(choice_strip("By", place.listings(), place.listing, "screen.list_by"))
        self.inside.border_title = ""
        self.inside.wait("")
        self.lay_out()
        self.refresh_bindings()
        start(self, self.load_rows)

    async def load_rows(self) -> None:
        place, table = self.place, self.table
        scope = self.state.filters.applied(place.scope)
        cursor_on = None if table.count else place.cursor_on
        nothing = empty.calls(self.state)
        if kind := place.line_type:
            lines = await self.ask(lambda db: lines_of(kind))
            table.show(LINE_COLUMNS, lines, _line_label, "")
            if len(lines) < kind.count:
                table.border_subtitle = f"{len(lines):,} of {counted(kind.count, 'line')}"
        elif place.listing == "line type":
            kinds = await self.cluster(scope)
            table.show(
                line_type_columns(kinds), kinds, lambda kind: kind.template, empty.line_types(self.state), cursor_on
            )
        elif place.listing == "call":
            calls = await self.ask(list_calls, scope, order_of(table, LARGEST), MOST_CALLS, table.query_text)
            table.show(CALL_COLUMNS, calls, call_label, nothing, cursor_on)
        elif place.listing == "repeat":
            found = await self.ask(repeats, scope)
            table.show(REPEAT_COLUMNS, found, lambda row: row.command, empty.REPEATS)
        elif place.listing in BILL_LEVELS:
            billed = await self.recall(bill_by, scope, place.listing)
            table.show(
                bill_columns(place.listing, billed), billed, lambda row: row.key, empty.bill(self.state), cursor_on
            )
        else:
            groups = await self.recall(breakdown, scope.listing(place.listing), place.listing)
            label = _session_label if place.listing == "session" else lambda group: group.key
            table.show(group_columns(place.listing, groups), groups, label, nothing, cursor_on)

    async def cluster(self, scope: Scope) -> list[LineType]:
        if scope not in self._clustered:
            self._clustered = {scope: await self.compute("Clustering lines", line_types, scope)}
        return self._clustered[scope]

    async def load_inside(self) -> None:
        """A look into the row under the cursor."""
        await asyncio.sleep(CURSOR_REST)
        place, inside = self.place, self.inside
        match self.table.current:
            case Group() as group if place.listing in LEVELS:
                scope = self.state.filters.applied(place.scope).narrowed(place.listing, group.key)
                inside.show(CALL_COLUMNS, await self.ask(list_calls, scope, LARGEST, FEW_CALLS), call_label, "")
                inside.border_title = literal(f"Largest calls of {key_label(place.listing, group.key)}")
            case LineType() as kind:
                inside.show(LINE_COLUMNS, kind.samples, _line_label, "")
                inside.border_title = "Some of its lines"
            case _:
                inside.border_title = ""
                inside.wait("")

    async def load_context(self) -> None:
        group = self.table.current
        session = group.key if group and self.place.listing == "session" else self.place.scope.session
        self.context.show(await self.ask(timeline, session) if session else None, group.project if group else "")

    @on(Table.Highlighted, "#rows")
    def follow_cursor(self) -> None:
        if self.context.display:
            start(self, self.load_context)
        if self.inside.display:
            start(self, self.load_inside)

    @on(Table.Requeried, "#rows")
    def ask_again(self) -> None:
        if self.place.listing == "call":
            start(self, self.load_rows)

    @on(Table.Selected, "#rows")
    def go_down(self, event: Table.Selected) -> None:
        place = self.place
        trail = [*self.trail[:-1], place._replace(cursor_on=self.table.current_label)]
        match self.table.current:
            case Group() as group if place.listing in LEVELS:
                below = Place(place.scope.narrowed(place.listing, group.key), "call")
                if place.listing != "command" or group.terminal:
                    later = LISTINGS[LISTINGS.index(place.listing) :]
                    below = below._replace(listing=next(way for way in below.listings() if way in later))
                self.go([*trail, below])
            case BillGroup(key=day) if place.listing == "day":
                period = parse_period(day, day)
                self.go([*trail, Place(place.scope._replace(since=period.since, until=period.until), "tool")])
            case LineType() as kind:
                self.go([*trail, place._replace(line_type=kind)])
            case _:
                self.open_call(event)

    @on(Table.Selected, "#inside, #jumps")
    def open_call(self, event: Table.Selected) -> None:
        match cast(Table[Any], event.rows).current:
            case Sample(call_id=call_id, number=number):
                self.app.push_screen(CallScreen(self.state, call_id, number))
            case LoggedCall(id=call_id) | Repeat(last_id=call_id) | Jump(cause=Output(id=call_id)):
                self.app.push_screen(CallScreen(self.state, call_id))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"back": len(self.trail) > 1, "make_rule": self.place.listing == "line type"}.get(action, True)

    def action_back(self) -> None:
        self.go(self.trail[:-1])

    def action_relist(self, step: int) -> None:
        listings = self.place.listings()
        self.action_list_by(listings[(listings.index(self.place.listing) + step) % len(listings)])

    def action_list_by(self, listing: Listing) -> None:
        self.go([*self.trail[:-1], Place(self.place.scope, listing)])

    def action_make_rule(self) -> None:
        start(self, self.make_rule)

    async def make_rule(self) -> None:
        if kind := self.place.line_type or self.table.current:
            idea = await self.run("Replaying", lambda db, _: from_line_type(db, kind, self.state.project))
            self.app.push_screen(Editor(self.state, idea))


def _line_label(line: Sample) -> str:
    return f"{line.call_id} {line.number} {line.text}"


def _session_label(group: Group) -> str:
    return f"{group.key} {group.agent} {group.project}"
