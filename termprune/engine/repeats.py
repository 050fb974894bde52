"""Replaces runs of lines that the agent was shown a moment ago with a reference to that call."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence

from termprune.engine.result import Draft, Earlier, Omission, Request, Row
from termprune.engine.tokens import estimate_line

ASKED_AGAIN_WITHIN = 2  # calls
MIN_TOKENS = 60  # a shorter run saves little more than its marker and the footer cost
_MIN_SEED = 10  # characters; shorter lines are too common to start a run
_MAX_PLACES = 8  # tried for one line, which keeps the search linear
_COMMAND_WIDTH = 60


def fold(draft: Draft, lines: Sequence[str], request: Request, errors: Collection[int]) -> Draft:
    """Folds each run but for its first and last line, which tell the agent where it is.

    `errors` are the numbers of the lines that head an error; they stay.
    """
    earlier = list(request.earlier)
    just_folded = [call for call in earlier[:ASKED_AGAIN_WITHIN] if call.folded]
    if any(call.command == request.command for call in just_folded):
        return draft
    places = _places({lines[row.number - 1] for row in draft.rows}, earlier)
    numbers = [row.number for row in draft.rows]
    shown = set(numbers)
    barriers = {*errors, *(gap.first for gap in draft.omitted if gap.marker)} | _unfoldable(numbers, lines, just_folded)

    def run_end(first: int, call: Earlier, shift: int) -> int:
        """Returns the last line of the run that starts at line `first` here, and `shift` lines later in `call`."""
        for number in range(first + 1, end := min(len(lines), len(call.lines) - shift) + 1):
            unseen = number in shown and number + shift not in call.shown
            if unseen or number in barriers or lines[number - 1] != call.lines[number + shift - 1]:
                return number - 1
        return end - 1

    folds: list[Omission] = []
    named: set[str] = set()
    at = 0
    while at < len(numbers):
        first = numbers[at]
        runs = [(call, number - first) for call, number in places.get(lines[first - 1], ())]
        at = bisect_right(numbers, first, at)
        if runs:
            last, call, shift = max(((run_end(first, *run), *run) for run in runs), key=lambda run: run[0])
            closing = bisect_left(numbers, numbers[bisect_right(numbers, last) - 1])
            if sum(estimate_line(row.text) for row in draft.rows[at:closing]) >= MIN_TOKENS:
                span = numbers[at], numbers[closing - 1]
                marker = _marker(call, span[0] + shift, span[1] + shift, request, named)
                folds.append(Omission(*span, "shown earlier", "repeats", marker))
                at = closing
    return _without(draft, folds, lines) if folds else draft


def _places(texts: set[str], earlier: Sequence[Earlier]) -> dict[str, list[tuple[Earlier, int]]]:
    """Returns where each text was shown before, newest call first."""
    places: dict[str, list[tuple[Earlier, int]]] = {}
    seeds = {text for text in texts if len(text.strip()) >= _MIN_SEED}
    for call in earlier:
        if common := seeds.intersection(call.lines):
            for number, line in enumerate(call.lines, 1):
                if line in common and number in call.shown and len(found := places.setdefault(line, [])) < _MAX_PLACES:
                    found.append((call, number))
    return places


def _unfoldable(numbers: list[int], lines: Sequence[str], just_folded: list[Earlier]) -> set[int]:
    """Returns the lines that may stand for different secrets, and lines that a fold has just withheld."""
    withheld = {line for call in just_folded for number, line in enumerate(call.lines, 1) if number not in call.shown}
    withheld = {line for line in withheld if len(line.strip()) >= _MIN_SEED}
    return {number for number in numbers if (line := lines[number - 1]) in withheld or "[masked]" in line}


def _marker(call: Earlier, first: int, last: int, request: Request, named: set[str]) -> str:
    """An output that passed unchanged never showed its id, so the first reference to a call also describes it."""
    marker = f"same as {call.id} {first}-{last}"
    if call.id in named or not call.command:
        return marker
    named.add(call.id)
    if call.command == request.command:
        return f"{marker}, an earlier run of this command"
    command = re.sub(r"^cd .*? && ", "", " ".join(call.command.split()))
    if len(command) > _COMMAND_WIDTH:
        command = f"{command[: _COMMAND_WIDTH // 3]}…{command[-_COMMAND_WIDTH * 2 // 3 :]}"
    return f"{marker}, from `{command}`"


def _without(draft: Draft, folds: list[Omission], lines: Sequence[str]) -> Draft:
    hidden = {number for gap in folds for number in range(gap.first, gap.last + 1)}
    rows: list[Row] = []
    heading = ""  # of a hidden row; a row that stays needs it if that is what its line lost
    for row in draft.rows:
        if row.number in hidden:
            heading = row.above or heading
            continue
        line = lines[row.number - 1]
        needs_heading = heading and not row.above and row.text != line and line.startswith(heading.split()[0][:-1])
        rows.append(row._replace(above=heading) if needs_heading else row)
        if needs_heading or row.above:
            heading = ""
    omitted = [gap for gap in draft.omitted if gap.first not in hidden]
    return Draft(rows, sorted(omitted + folds), draft.numbered)
