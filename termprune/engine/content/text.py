"""Cuts large text with no other structure: its start, its end, and landmarks in between."""

from termprune.engine.content.sections import MARKER_TOKENS, fair_share, fitting, more_lines, omission
from termprune.engine.patterns import any_of
from termprune.engine.result import Draft, Row
from termprune.engine.rulebook import Rulebook
from termprune.engine.signals import kinds_of
from termprune.engine.tokens import estimate_line

_SEARCHED_CHARS = 300


def shorten_lines(rows: list[Row], words: list[str], characters: int, least_width: int) -> list[Row]:
    """Cuts the longest lines until all fit in `characters`, keeping the part with one of the searched `words`."""
    width = max(fair_share([len(row.text) for row in rows], characters), least_width)
    return [row if len(row.text) <= width + 50 else row._replace(text=_window(row.text, words, width)) for row in rows]


def _window(text: str, words: list[str], width: int) -> str:
    head = width // 2
    lowered = text.lower()
    # The longest word is the least likely to be there by chance.
    found = next((at for word in sorted(words, key=len, reverse=True) if (at := lowered.find(word)) >= 0), -1)
    if found < head:
        return f"{text[: width * 3 // 4]}…{text[-width // 4 :]}"
    start = max(head, found - width // 6)
    end = start + width - head
    return text[:head] + "…" * (start > head) + text[start:end] + "…" * (end < len(text))


def cut_text(rows: list[Row], budget: int, source: bool, rulebook: Rulebook) -> Draft:
    """The landmarks of `source` are its definitions; those of other text are its troubles, then its headings."""
    costs = [estimate_line(row.text) for row in rows]
    texts = [row.text[:_SEARCHED_CHARS] for row in rows]
    is_definition = any_of(tuple(sorted(rulebook.programs.definitions)))
    landmarks = [at for at, text in enumerate(texts) if is_definition(text.encode("utf-8", "replace"))]
    landmarks.sort(key=lambda at: texts[at][:1] in " \t")  # top level first
    if not source:
        landmarks[:0] = [near for at in _troubles(texts, rulebook) for near in range(at, min(at + 3, len(rows)))]
    ending = fitting(costs[::-1], budget // (20 if source else 4))
    sure_start = fitting(costs, budget // 3)
    landmarks = [at for at in dict.fromkeys(landmarks) if sure_start <= at < len(rows) - ending]
    landmarks = landmarks[: fitting([costs[at] + MARKER_TOKENS for at in landmarks], budget // 3)]
    kept = {*range(len(rows) - ending, len(rows)), *landmarks}
    left = budget - sum(costs[at] for at in kept) - MARKER_TOKENS * (len(landmarks) + 1)
    start = fitting([-MARKER_TOKENS if at in kept else cost for at, cost in enumerate(costs)], left)
    return _keeping(rows, costs, sorted(kept.union(range(max(start, 1)))))


def _troubles(texts: list[str], rulebook: Rulebook) -> list[int]:
    """Returns where the errors, warnings and files of a diff are: one of each wording, numbers aside, then the rest."""
    kinds = kinds_of(texts, rulebook)
    positions = [at for at, text in enumerate(texts) if kinds[at] or text.startswith("diff --git ")]
    firsts = {texts[at].translate(dict.fromkeys(b"0123456789")): at for at in reversed(positions)}
    return sorted(firsts.values(), key=lambda at: (kinds[at] == "warning", at)) + positions


def _keeping(rows: list[Row], costs: list[int], kept: list[int]) -> Draft:
    draft = Draft([], [], False)
    for at, following in zip(kept, [*kept[1:], len(rows)], strict=True):
        if sum(costs[at + 1 : following]) <= MARKER_TOKENS:
            draft.rows.extend(rows[at:following])
        else:
            draft.rows.append(rows[at])
            draft.omitted.append(omission(gap := rows[at + 1 : following], more_lines(gap)))
    return draft
