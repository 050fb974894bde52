"""Chooses how content that is too large is cut, and to what size."""

import re

from termprune.engine.commands import Command, Step
from termprune.engine.content.diffs import commit_starts, cut_diff, cut_history, starts_file
from termprune.engine.content.hits import hit_paths, search_words
from termprune.engine.content.listings import cut_by_path, listed_paths
from termprune.engine.content.sections import Section, more_lines, share, size
from termprune.engine.content.text import cut_text, shorten_lines
from termprune.engine.kinds import WHOLE
from termprune.engine.result import Draft, Row
from termprune.engine.rulebook import Rulebook
from termprune.engine.tokens import estimate

SURVEY = WHOLE // 2  # tokens for a search, listing or history, where so much means that the question was too wide
MOST_ASKED = 30_000  # tokens up to which a count or range in the command is honoured
HIT_WIDTH = 300  # characters that a line keeps at least
TEXT_WIDTH = 2000  # a paragraph of prose fits

_COUNT_OPTION = r"-\d+|-n\d*|--max-count.*|--since.*|--after.*|[^.]\S*\.\.(?:[^/]\S*)?"


def cut(rows: list[Row], command: Command, rulebook: Rulebook, tokens: int, budget: int | None) -> Draft:
    """`tokens` is the size of the rows once tidied."""
    families = {step.family for step in command.steps}
    searches = families == {"search"} if families else _most(hit_paths(rows, command))
    history = not {"git log", "git reflog"}.isdisjoint(command.programs) and families == {"vcs"}
    diff = not searches and any(starts_file(row.text) for row in rows)
    lines_asked = budget is None and bool(families) and all(map(_counts_lines, command.steps))
    commits_asked = budget is None and any(map(_counts_commits, command.steps))
    asked = lines_asked or (history and commits_asked and not diff)
    if asked and not searches and tokens <= MOST_ASKED:
        return Draft(rows, [], False)
    if budget is None:
        budget = SURVEY if searches or (history and not diff and not asked) else WHOLE

    width = HIT_WIDTH if searches else max(min(budget, TEXT_WIDTH), HIT_WIDTH)
    characters = sum(len(row.text) for row in rows) * budget // max(_tokens(rows), 1)
    rows = shorten_lines(rows, search_words(command), characters, width)
    tokens = _tokens(rows)
    if tokens <= (MOST_ASKED if asked else budget):
        return Draft(rows, [], False)
    sample = [row for start in range(0, len(rows), len(rows) // 20 + 50) for row in rows[start : start + 50]]
    budget = budget * size(sample) // max(_tokens(sample), 1)  # in the rougher measure that is taken of each line

    if searches:
        return _cut_search(rows, command, budget)
    if len(families) > 1 and any(step.noisy or step.family == "unknown" for step in command.steps):
        return cut_text(rows, budget, source=False, rulebook=rulebook)  # a failure may stand anywhere in it
    if commit_starts(rows[:20]):
        return cut_history(rows, budget, every_commit=commits_asked and diff, known=command.known)
    if diff:
        return cut_diff(rows, budget, command.known)
    if history:
        return share([Section(rows, 1, more_lines)], budget)
    return cut_text(rows, budget, source="read" in families or families == {"vcs"}, rulebook=rulebook)


def _tokens(rows: list[Row]) -> int:
    return estimate("\n".join(row.text for row in rows))


def _most(paths: list[str]) -> bool:
    return sum(map(bool, paths)) > len(paths) // 2


def _cut_search(rows: list[Row], command: Command, budget: int) -> Draft:
    for hits in (True, False):
        paths = hit_paths(rows, command) if hits else listed_paths(rows)
        if _most(paths):
            return cut_by_path(rows, paths, budget, hits, command.known)
    return share([Section(rows, 1, more_lines)], budget)


def _counts_lines(step: Step) -> bool:
    """Returns whether the pipeline says how many lines it wants, or which."""
    for program, *arguments in ([step.program, *step.arguments], *step.filters):
        text = " ".join(arguments)
        if (
            (program in ("head", "tail") and not re.search(r"(?:^|[ n=])\+\d|-n ?-\d", text))
            or (program == "sed" and re.search(r"\d ?[pq]\b", text))
            or (program == "awk" and re.search(r"NR ?(?:<|==)", text))
            or (program == "git blame" and "-L" in text)
        ):
            return True
    return False


def _counts_commits(step: Step) -> bool:
    if step.program in ("git log", "git reflog"):
        return any(re.fullmatch(_COUNT_OPTION, word[:200]) for word in step.arguments)
    return step.program == "git show"
