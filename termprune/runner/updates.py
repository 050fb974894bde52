"""What to show of a command that is still running, and what is left to show when it ends."""

from termprune.engine.ranking.routine import shape_of
from termprune.engine.render import render, shown_lines
from termprune.engine.result import Draft, Result, Row
from termprune.engine.signals import kinds_of
from termprune.engine.terminal import plain, split_lines
from termprune.rulefiles.load import builtin_rulebook

RECENT_LINES = 8
STEADY_LINES = 1
LINES_BEFORE_ERROR = 2
LINES_AFTER_ERROR = 15
MAX_LINE_CHARS = 200
RECENT_BYTES = 8192


class Updates:
    """Remembers which lines the agent has, so that it gets none twice."""

    def __init__(self) -> None:
        self._passed = 0  # lines 1 to this went out whole
        self._covered = 0  # later updates start after this line
        self._shown: dict[int, str] = {}
        self._shapes: set[bytes] = set()  # of the lines in `_shown`
        self.has_omitted = False

    def passed_through(self, line_count: int) -> None:
        self._passed = self._covered = line_count

    def whole(self, draft: Draft, line_count: int) -> str:
        """Returns the new lines of a view that omits nothing."""
        rows = self._unseen(draft)
        self.passed_through(line_count)
        self._shown = {row.number: row.text for row in draft.rows[-1:]}  # an unfinished line may stay as it is
        return "".join(f"{line}\n" for row in rows for line in ([row.above] if row.above else []) + [row.text])

    def next(self, view: Result, tail: bytes, line_count: int, steady: bool) -> str:
        """Returns what is new in `view`, and the end of `tail`, which follows `line_count` newlines.

        Output that flows steadily gets one line as a sign of life: every update stays in the agent's context.
        """
        recent = _recent(tail[-RECENT_BYTES:], line_count)
        window = self._window(view, recent, STEADY_LINES if steady and view.family != "logs" else RECENT_LINES)
        news = self._news(view)
        chosen = {row.number: row.text for row in [*window, *news] if self._shown.get(row.number) != row.text}
        lines = [f"{number}| {chosen[number]}\n" for number in sorted(chosen)]
        last = max(line_count, *chosen, 0)
        omitted = last - self._covered - sum(number > self._covered for number in chosen)
        if omitted > 0 and (news or not steady):
            lines.append(f"[still running; {omitted} lines omitted: termprune show {view.id} FROM-TO]\n")
        self._shown.update(chosen)
        self._shapes.update(map(shape_of, chosen.values()))
        self._covered, self.has_omitted = line_count, True
        return "".join(lines)

    def rest(self, result: Result, exit_code: int | None) -> str:
        """Returns the final text without the lines that went out earlier."""
        draft = result.draft
        assert draft is not None
        markers_left = [gap._replace(marker="") if gap.last <= self._passed else gap for gap in draft.omitted]
        total = max([0, *(row.number for row in draft.rows), *(gap.last for gap in draft.omitted)])
        has_footer = shown_lines(result)[-1].kind == "footer"
        rest = Draft(self._unseen(draft), markers_left, draft.numbered)
        text = render(rest, total, exit_code, result.id, has_footer) if rest.rows or has_footer else ""
        goes_back = rest.numbered and any(row.number < self._covered for row in rest.rows)
        return "[ended; more of the earlier lines follow]\n" * goes_back + text

    def _unseen(self, draft: Draft) -> list[Row]:
        """Content has no numbers to mark a gap, so it goes on from one place, under the heading that applies there."""
        if draft.numbered:
            return [row for row in draft.rows if not self._has(row)]
        start = sum(row.number <= self._passed for row in draft.rows)
        if start == len(draft.rows) - 1 and self._has(draft.rows[start]):
            return []
        headed = [at for at, row in enumerate(draft.rows[: start + 1]) if row.above]
        return draft.rows[headed[-1] if headed and start < len(draft.rows) else start :]

    def _has(self, row: Row) -> bool:
        return row.number <= self._passed or self._shown.get(row.number) == row.text

    def _window(self, view: Result, recent: list[Row], size: int) -> list[Row]:
        """Returns the last new line, and those before it that no pack's rule calls noise."""
        fresh = [row for row in recent if row.number > self._covered and row.text.strip()]
        gaps = view.draft.omitted if view.draft and fresh else []
        noise = [gap for gap in gaps if "/" in gap.rule and gap.last >= fresh[0].number]
        telling = [row for row in fresh[:-1] if not any(gap.first <= row.number <= gap.last for gap in noise)]
        return [*telling, *fresh[-1:]][-size:]

    def _news(self, view: Result) -> list[Row]:
        """Returns the new errors with their blocks, and the first kept line of each kind that has not been shown.

        An agent may be waiting for a line that is no error, such as a server's "Listening on".
        """
        rows = [row for row in view.draft.rows if row.number > self._covered] if view.draft else []
        wanted: set[int] = set()
        for row, kind in zip(rows, kinds_of([row.text for row in rows], builtin_rulebook()), strict=True):
            if kind == "error":
                wanted.update(range(row.number - LINES_BEFORE_ERROR, row.number + LINES_AFTER_ERROR + 1))
            elif (shape := shape_of(row.text)) and shape not in self._shapes:
                self._shapes.add(shape)
                wanted.add(row.number)
        return [row for row in rows if row.number in wanted and not self._has(row)]


def _recent(tail: bytes, line_count: int) -> list[Row]:
    lines = split_lines(plain(tail))
    first = line_count - tail.count(b"\n") + 1
    rows = [Row(number, _shortened(text)) for number, text in enumerate(lines, first)]
    return rows[1:] if first > 1 and len(rows) > 1 else rows  # the tail may start inside a line


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_LINE_CHARS else text[:MAX_LINE_CHARS] + "…"
