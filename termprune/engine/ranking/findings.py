"""Promotes errors and warnings, with their blocks and the lines that say what they are about."""

from collections import Counter
from collections.abc import Mapping, Sequence

from termprune.engine.ranking import tuning
from termprune.engine.ranking.blocks import indent
from termprune.engine.ranking.causes import Cause, Finding, innermost_frame
from termprune.engine.ranking.messages import is_comparison, place_in
from termprune.engine.ranking.reasons import NAMED_BY_RULE, Reason, Reasons
from termprune.engine.ranking.routine import shape_of
from termprune.engine.ranking.surroundings import headings_above, promote_context, promote_labels
from termprune.engine.signals import ERROR, HINT, WARNING

MAX_RANKED = 500  # causes, from each end; a view has room for far fewer


def promote_errors(reasons: Reasons, causes: list[Cause], mentions: Mapping[int, int]) -> None:
    """Every cause has its turn before any gets more detail. The first causes and the last are likeliest."""
    are_few = sum(cause.count for cause in causes) <= tuning.FEW_ERRORS
    has_reports = any(cause.findings[0].title for cause in causes)
    for index, cause in enumerate(causes):
        if (turn := min(index, len(causes) - 1 - index)) < MAX_RANKED:
            example = cause.findings[0]
            if has_reports and not example.is_titled and turn >= tuning.FEW_ALIKE:
                _promote_error(reasons, example, Reason.LOGGED, Reason.FAR_DETAIL, turn)
                continue
            _promote_error(reasons, example, Reason.CAUSE, Reason.DETAIL, turn)
            for heading in headings_above(example.head, reasons.lines):
                reasons.promote(heading, Reason.HEADING, turn, example.head)
            for each in cause.findings[: tuning.FEW_ALIKE]:
                promote_labels(reasons, each.head)
            if not reasons.lines.rules[example.head].until:
                promote_context(reasons, example.span)
            _promote_others(reasons, cause, are_few or cause.count <= tuning.FEW_ALIKE)
    for report, mention in {report: mention for mention, report in sorted(mentions.items())}.items():
        if reasons.of[report] <= Reason.SAME_CAUSE:  # a summary gives the test's full name, with which it can be run
            reasons.promote(mention, max(reasons.of[report], Reason.DETAIL), 0, report)


def promote_warnings(reasons: Reasons, causes: list[Cause], has_errors: bool) -> None:
    """Beside errors, one warning of each kind is enough, and all but the rarest few kinds are probably noise."""
    rarest_first = sorted(causes, key=lambda cause: (cause.count, -cause.findings[0].head))
    for index, cause in enumerate(rarest_first[:MAX_RANKED]):
        reason = Reason.OTHER_WARNING if has_errors and index >= tuning.FEW_ALIKE else Reason.WARNING
        for finding in cause.findings[: 1 if has_errors or cause.count > tuning.FEW_ALIKE else None]:
            lines = [*headings_above(finding.head, reasons.lines), *_own_lines(reasons, finding)]
            for turn, at in enumerate(lines[: tuning.DETAIL_LINES]):
                reasons.promote(at, reason, turn, finding.head)


def promote_other_steps(reasons: Reasons, causes: list[Cause]) -> None:
    """A step that seems to have passed may hold the real error."""
    for turn, cause in enumerate(reversed(causes[-MAX_RANKED:])):
        example = cause.findings[0]
        for distance, at in enumerate(example.span):
            reasons.promote(at, Reason.OTHER_ERROR, turn + distance, example.head)


def _promote_others(reasons: Reasons, cause: Cause, are_few: bool) -> None:
    """Of a few errors, each is worth having. Of many, only a few that say something else are."""
    example, *others = cause.findings
    all_wordings = list(map(_wording, cause.findings))
    _promote_odd_ones(reasons, cause, all_wordings)
    _promote_odd_ones(reasons, cause, [each.place for each in cause.findings])
    if not are_few and not example.title and len(set(all_wordings)) > tuning.FEW_ALIKE:
        return
    wordings, places = {all_wordings[0]}, {example.place}
    for turn, (other, wording) in enumerate(zip(others, all_wordings[1:], strict=True)):
        is_reworded = wording not in wordings
        is_elsewhere = bool(other.place) and other.place not in places
        lines = [other.head, other.message] if is_reworded else []
        if is_reworded and other.words == example.words:
            lines += other.compared
        if are_few and (is_elsewhere or (other.title and turn < tuning.ROUTINE_LINES)):
            lines.append(other.head)
        if is_elsewhere and (are_few or is_reworded):
            lines.append(other.origin)
            if len(places) <= tuning.FEW_ALIKE:
                _promote_error(reasons, other, Reason.SAME_CAUSE, Reason.SAME_CAUSE_DETAIL, turn)
            places.add(other.place)
        for at in lines:
            reasons.promote(at, Reason.SAME_CAUSE, turn, example.head)
        wordings.add(wording)
        if not are_few and len(wordings) > tuning.FEW_ALIKE:
            return


def _promote_odd_ones(reasons: Reasons, cause: Cause, traits: Sequence[str | bytes]) -> None:
    """Takes one trait of each finding, and promotes the few findings that depart from what all the others repeat."""
    counts = Counter(traits)
    odd = [each for each, trait in zip(cause.findings, traits, strict=True) if counts[trait] < tuning.FEW_ALIKE]
    for each in odd if len(odd) <= tuning.FEW_ALIKE < cause.count else ():
        for at in (each.head, each.message, each.origin, *each.compared, *headings_above(each.head, reasons.lines)):
            reasons.promote(at, Reason.SAME_CAUSE, 0, cause.findings[0].head)


def _wording(finding: Finding) -> str | bytes:
    """Without a place or a title, a line that differs only in a number is one more of the same."""
    return finding.words + finding.values if finding.file or finding.title else shape_of(finding.words)


def _promote_error(reasons: Reasons, finding: Finding, headline: Reason, detail: Reason, turn: int) -> None:
    """Lines rank by their nearness to what went wrong and where, so that what is shown reads as a piece."""
    lines, head = reasons.lines, finding.head
    anchors = {head, finding.message, finding.origin}
    for at in anchors:
        reasons.promote(at, headline, turn, head)
    for at in (*headings_above(head, lines), *_innermost_lines(reasons, finding)):
        reasons.promote(at, detail, 0, head)
    body, reach = _own_lines(reasons, finding), tuning.DETAIL_LINES
    # A CI job fails on a machine that the agent cannot look at, often inside a library.
    rest = finding.span if lines.is_job else [at for at in body if reasons.of[at] < Reason.COUNTED]
    for at in rest:
        reasons.promote(at, Reason.FAR_DETAIL, abs(at - finding.message), head)
    telling: set[str | bytes] = set()
    for index, at in enumerate(body):
        text, action = lines.texts[at], lines.actions[at]
        if at in anchors or (action == ERROR and reasons.groups.get(at, [at])[0] == at):
            for near in range(max(index - reach, 0), min(index + reach + 1, len(body))):
                reasons.promote(body[near], detail, abs(near - index), head)
        elif action in (WARNING, HINT) or is_comparison(text) or text.lstrip().startswith("> ") or place_in(text):
            said = shape_of(text) if action == WARNING else text  # a test may log one warning a thousand times
            if said not in telling:
                telling.add(said)
                reasons.promote(at, detail, len(telling) // tuning.FEW_ALIKE, head)


def _innermost_lines(reasons: Reasons, finding: Finding) -> range:
    """Returns the deepest frame, even in a library, with the line of source that is quoted under it."""
    texts, frame = reasons.lines.texts, innermost_frame(finding.span, finding.message, reasons.lines)
    has_source = frame + 1 < finding.end and indent(texts[frame + 1]) > indent(texts[frame])
    return range(frame, frame + 1 + has_source)


def _own_lines(reasons: Reasons, finding: Finding) -> list[int]:
    """Returns the lines of a block that are neither blank nor named by a rule."""
    lines = reasons.lines
    return [at for at in finding.span if lines.actions[at] not in NAMED_BY_RULE and reasons.of[at] != Reason.BLANK]
