"""Gives every line of a log its reason: first noise is demoted, and then evidence is promoted."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection

from termprune.engine.ranking import findings, noise, surroundings, tuning
from termprune.engine.ranking.causes import Cause, find_causes
from termprune.engine.ranking.lines import MarkedLines
from termprune.engine.ranking.reasons import NAMED_BY_RULE, Reason, Reasons
from termprune.engine.ranking.routine import shape_of
from termprune.engine.signals import ERROR, EXIT, FOLD, HINT, KEEP, SUMMARY
from termprune.engine.tokens import estimate


class Ranking:
    """`known` are the numbers of the errors that the last run of the same check had too."""

    def __init__(self, lines: MarkedLines, failed: bool, known: Collection[int] = ()) -> None:
        self.lines, self.failed = lines, failed
        unnamed = [text for text, action in zip(lines.texts, lines.actions, strict=True) if action not in NAMED_BY_RULE]
        self.is_short = not known and estimate("\n".join(unnamed)) <= tuning.SHORT_OUTPUT_TOKENS
        failed_steps = [range(*step) for step in lines.failed_steps if failed and not self.is_short]
        self.steps = failed_steps or [range(len(lines.texts))]
        self.reasons = reasons = Reasons(lines, self.steps)
        blocks = [block for block in lines.blocks if reasons.of[block.head] != Reason.OTHER_STEP]
        other_blocks = [block for block in lines.blocks if reasons.of[block.head] == Reason.OTHER_STEP]
        self.other_causes, _ = find_causes(lines, other_blocks)
        self.causes, self.mentions = find_causes(lines, blocks)
        # A linter points at places without saying "error".
        has_places = any(cause.severity == ERROR and cause.files for cause in self.causes)
        severities = (ERROR,) if has_places or not failed else (ERROR, HINT)
        self.failures = [cause for cause in self.causes if cause.severity in severities]
        warnings = [cause for cause in self.causes if cause.severity not in severities]

        self.counted_groups: list[list[int]] = []  # routine lines whose number is worth telling
        if not self.is_short:
            noise.demote_counted(reasons, self.causes, self.mentions)
            noise.demote_warnings(reasons, warnings)
            self.counted_groups = noise.demote_routine(reasons, {block.head for block in blocks})
            noise.demote_repeats(reasons)
            noise.demote_similar(reasons)

        self._promote_failures(known)
        findings.promote_warnings(reasons, warnings, bool(self.failures))
        findings.promote_other_steps(reasons, [cause for cause in self.other_causes if cause.severity == ERROR])
        self._promote_marked_lines()
        self._promote_endings()
        places = [cause.findings[0].message for cause in self.failures] + [step.stop for step in self.steps]
        surroundings.order_by_nearness(reasons, places)
        surroundings.promote_paragraph_openings(reasons)

    def lines_like(self, number: int) -> set[int]:
        """Returns the lines that say what and where for each finding with this line's cause, or its routine group."""
        numbers = self.lines.numbers
        for cause in (*self.causes, *self.other_causes):
            if any(each.number <= number <= each.last for each in cause.findings):
                return {numbers[at] for each in cause.findings for at in (each.head, each.message, each.origin)}
        at = bisect_left(numbers, number)
        if self.mentions.get(at, at) != at:
            return self.lines_like(numbers[self.mentions[at]])
        return {numbers[each] for each in self.reasons.groups.get(at, ())}

    def repeated_reports(self) -> set[int]:
        """Returns the positions of the failed tests, and of the lines naming them, that repeat an earlier one."""
        reports = [each for cause in self.failures for each in cause.findings if each.title]
        repeated = {at for each in reports if self.reasons.of[each.message] == Reason.COUNTED for at in each.span}
        return repeated | {mention for mention, report in self.mentions.items() if report in repeated}

    def _promote_failures(self, known: Collection[int]) -> None:
        """New errors are shown in full. A cause that has only old ones gets one line."""
        new_causes = []
        for cause in self.failures:
            first = cause.findings[0]
            if first.number in known:
                self.reasons.demote(first.span, Reason.COUNTED, first.message)
            if new := [finding for finding in cause.findings if finding.number not in known]:
                new_causes.append(Cause(cause.message, new))
            else:
                self.reasons.promote(first.message, Reason.UNCHANGED, -cause.count)
        findings.promote_errors(self.reasons, new_causes, self.mentions)

    def _promote_marked_lines(self) -> None:
        lines, reasons = self.lines, self.reasons
        by_rule: defaultdict[object, list[int]] = defaultdict(list)
        last_counts: dict[str, int] = {}  # by their first word, since a later count replaces an earlier one
        troubled = []
        for at in lines.where(KEEP, FOLD, EXIT, SUMMARY, HINT):
            action, reason = lines.actions[at], reasons.of[at]
            if action == KEEP or (action == FOLD and reason == Reason.RULE):
                # A drop rule that met a sign of trouble is demoted to a fold, of each shape on its own.
                by_rule[lines.rules[at].id, lines.rules[at].demoted and shape_of(lines.texts[at])].append(at)
            elif action == EXIT and reason != Reason.OTHER_STEP:
                reasons.promote(at, Reason.STATUS)
            elif action == SUMMARY and reason != Reason.OTHER_STEP:
                last_counts[re.split(r"[\W\d]+", f" {lines.texts[at][:80]} ", maxsplit=2)[1]] = at
            elif action == HINT and reason in (Reason.UNEXPLAINED, Reason.SIMILAR):
                troubled.append(at)
        for at in troubled[-findings.MAX_RANKED :]:
            for each in (*surroundings.headings_above(at, lines), at):
                reasons.promote(each, Reason.TROUBLE, -at)
        for turn, at in enumerate(sorted(last_counts.values(), reverse=True)):
            reasons.promote(at, Reason.STATUS if turn < tuning.FEW_ALIKE else Reason.ENDING, turn)
        for group in by_rule.values():
            self._promote_first_of(group)

    def _promote_first_of(self, group: list[int]) -> None:
        """Takes the lines of one `fold` or `keep` rule. Beside a failure, a few of the latter are enough."""
        if self.lines.actions[group[0]] == FOLD:
            self.reasons.groups.update(dict.fromkeys(group, group))
            self.reasons.promote(group[0], Reason.FOLDED)
            self.counted_groups.append(group)
            return
        kept = group[: tuning.FEW_ALIKE if self.failed else None]
        self.reasons.demote(
            [at for at in group[len(kept) :] if self.reasons.of[at] == Reason.UNEXPLAINED], Reason.SIMILAR
        )
        for turn, at in enumerate(kept):
            self.reasons.promote(at, Reason.KEPT, turn)

    def _promote_endings(self) -> None:
        lines = self.lines
        if lines.texts and not self.failed and Reason.STATUS not in self.reasons.of:
            last = len(lines.texts) - 1  # with no other verdict, it is one, whatever a built-in rule takes it for
            if lines.rules[last].id not in lines.signals.own:
                self.reasons.promote(last, Reason.LAST_LINE)
        for step in self.steps:
            surroundings.promote_ending(self.reasons, step, self.failed)
            for at in step[-tuning.BLIND_ENDING_LINES :] if self.failed and not self.failures else ():
                if self.reasons.of[at] != Reason.RULE:
                    self.reasons.promote(at, Reason.LAST_RESORT, -at)
