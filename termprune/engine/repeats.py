"""Replaces runs of lines that are already in the agent's context with a pointer to them."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import compress, count
from operator import itemgetter

from termprune.engine.fingerprints import IN_FILE, LONG_LINE_CHARS, REGULAR, UNSEEN, Fingerprints, file_line
from termprune.engine.result import Draft, Earlier, Omission, Request, Row
from termprune.engine.seen import fingerprints_of
from termprune.engine.tokens import estimate_line

RULE = "repeats"
ASKED_AGAIN_WITHIN = 2  # calls
MIN_TOKENS = 25  # that a run must cost, beyond the words of its marker
_MIN_SEED_CHARS = 10  # a shorter line is too common to look for
_MAX_PLACES = 8  # tried for one line, which keeps the search linear
_LABEL_CHARS = 60
Places = dict[int, list[tuple[Earlier, int]]]


def fold(draft: Draft, request: Request, errors: Collection[int] = (), is_read: bool = False) -> Draft:
    """Folds each run but for its first and last line, which tell the agent where it is.

    `errors` are the numbers of the lines that head an error; they stay. `is_read` is true of a tool that reads files.
    """
    if sum(len(row.text) for row in draft.rows) < MIN_TOKENS * 4 or not (earlier := list(request.earlier)):
        return draft
    rows, prints = fingerprints_of(draft, is_read)
    texts = [UNSEEN if row.number in errors else text for row, text in zip(rows, prints.texts, strict=True)]
    seeds = {text for row, text in zip(rows, texts, strict=True) if len(row.text.strip()) >= _MIN_SEED_CHARS} - {UNSEEN}
    places = _places(seeds, earlier)
    # An agent that asks again for what was just folded could not use the pointer, unless it came to see a change.
    withheld = {text for call in earlier[:ASKED_AGAIN_WITHIN] for text in call.seen.withheld}
    was_read = withheld.union(text for text, found in places.items() if not found[0][0].seen.written)
    if not draft.numbered and not seeds <= was_read:
        withheld = set()
    folds: list[Omission] = []
    for start, end, call in _runs(rows, prints._replace(texts=texts), places, bool(request.numbered_from)):
        gap = _omission(rows, start, end, call, request, any(each.source == call.id for each in folds))
        is_asked_again = sum(text in withheld for text in texts[start:end]) * 2 > end - start
        if not is_asked_again and _tokens(rows[start:end]) >= MIN_TOKENS + estimate_line(gap.marker):
            folds.append(gap)
    hidden = {number for gap in folds for number in range(gap.first, gap.last + 1)}
    omitted = [gap for gap in draft.omitted if gap.first not in hidden]
    return draft._replace(rows=[row for row in draft.rows if row.number not in hidden], omitted=sorted(omitted + folds))


def _runs(rows: list[Row], prints: Fingerprints, places: Places, pads: bool) -> Iterator[tuple[int, int, Earlier]]:
    """Yields the start and the end of each slice of rows that is worth folding, and the call that showed it.

    `pads` says that a marker is followed by blank lines, to keep the rows after it in place.
    """
    first = 0
    while first < len(rows):
        found = places.get(prints.texts[first], ())
        runs = [(_last_alike(prints, first, call.seen.lines, at), call, at) for call, at in found]
        if not runs:
            first += 1
            continue
        last, call, at = max(runs, key=itemgetter(0))
        # The rows after the run need the last heading in it, so the run ends there.
        last = next((each for each in range(last, first, -1) if rows[each].above), last)
        # A very long line costs too much to keep as a landmark.
        is_copy = call.seen.lines.gutters[at] == prints.gutters[first] and not rows[first].above
        start = first + (len(rows[first].text) < LONG_LINE_CHARS or not is_copy)
        end = last + (len(rows[last].text) >= LONG_LINE_CHARS and not rows[last].above)
        if pads and last == len(rows) - 1:  # with no row after it, a marker needs none
            end = len(rows)
        # A line of JSON can give several rows, which go or stay together.
        splits_line = any(0 < edge < len(rows) and rows[edge - 1].number == rows[edge].number for edge in (start, end))
        if not splits_line and _tokens(rows[start:end]) >= MIN_TOKENS:
            yield start, end, call
            first = end
        else:
            first += 1


def _tokens(rows: list[Row]) -> int:
    return sum(estimate_line(row.text) for row in rows)


def _places(seeds: set[int], earlier: Sequence[Earlier]) -> Places:
    """Returns where each of these lines stands in the context, newest call first."""
    places: Places = {}
    wanted = set(seeds)
    for call in earlier:
        texts = call.seen.lines.texts
        for at in compress(count(), map(wanted.__contains__, texts)):
            found = places.setdefault(texts[at], [])
            found.append((call, at))
            if len(found) == _MAX_PLACES:
                wanted.remove(texts[at])
    return places


def _last_alike(here: Fingerprints, first: int, there: Fingerprints, start: int) -> int:
    """Returns the position of the last line of the run that begins at `first` here and at `start` there."""
    last = first
    for at, other in zip(range(first + 1, len(here.texts)), range(start + 1, len(there.texts)), strict=False):
        gutter, earlier_gutter = here.gutters[at], there.gutters[other]
        # A file's text may stand for a diff's or a search's. The reverse would make the agent piece a file together.
        is_like = gutter == earlier_gutter or (earlier_gutter == IN_FILE and gutter in REGULAR)
        if not is_like or here.texts[at] == UNSEEN or here.texts[at] != there.texts[other]:
            break
        last = at
    return last


def _omission(rows: list[Row], start: int, end: int, call: Earlier, request: Request, is_named: bool) -> Omission:
    first, last = rows[start].number, rows[end].number - 1 if end < len(rows) else rows[-1].number
    blank_lines = last - first if request.numbered_from and end < len(rows) else 0
    # A marker counts lines of the output. Where the file's own numbers are others, it gives those too.
    shift = (request.numbered_from or 1) - 1
    if not request.numbered_from and (number := file_line(rows[start].text)):
        shift = number - first if file_line(rows[end - 1].text) - number == last - first else 0
    marker = (f"lines {first + shift}-{last + shift}, " if shift else "") + _pointer(call, request, is_named)
    return Omission(first, last, "shown earlier", RULE, marker, call.id, blank_lines)


def _pointer(call: Earlier, request: Request, is_named: bool) -> str:
    """An output that passed unchanged never showed its id, so the first pointer to a call also describes it."""
    label = re.sub(r"^cd .*? && ", "", " ".join(call.command.split()))
    if len(label) > _LABEL_CHARS:
        label = f"{label[: _LABEL_CHARS // 3]}…{label[-_LABEL_CHARS * 2 // 3 :]}"
    is_same = call.command == request.command
    if call.seen.written:
        return "as you wrote it" + ("" if is_named or is_same or not label else f" in {label}")
    if is_named or not label:
        return f"same as {call.id}"
    if is_same and call.tool == request.tool:
        return (
            f"same as {call.id}, an earlier {'run of this command' if call.tool == 'shell' else f'{call.tool} of it'}"
        )
    return f"same as {call.id}, from `{label if call.tool == 'shell' else f'{call.tool} {label}'}`"
