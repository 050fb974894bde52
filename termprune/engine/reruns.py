"""Compares a check's errors with those of its last run."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from termprune.engine.checks import check_of
from termprune.engine.commands import Command
from termprune.engine.fingerprints import checksum
from termprune.engine.ranking.causes import Cause, Finding
from termprune.engine.result import Draft, Earlier

UNTOLD = 1  # the lowest bit of an error's second checksum: the agent has not seen its lines
# Line numbers, timings and addresses differ between two reports of one fault.
_LINE_NUMBER = r"\.[A-Za-z]\w{0,9}(?::\d+(?::\d+)?|\(\d+,\d+\))|line \d+|^[ >]{0,20}\d{1,7}(?= ?[|│])"
_INCIDENTAL = rf"(?m){_LINE_NUMBER}|\d[\d.]{{0,12}} ?m?s\b|0x[0-9a-f]{{6,}}"


class Run:
    """`texts` are the output's lines, by position. `earlier` is the agent's context, newest call first."""

    def __init__(self, command: Command, causes: list[Cause], texts: Sequence[str], earlier: Iterable[Earlier]) -> None:
        self._causes = causes
        self._check = checksum(repr(check_of(command)))
        self._sums = {each.number: _checksums(each, texts) for cause in causes for each in cause.findings}
        self.last = next((call for call in earlier if call.seen.run and call.seen.run[0] == self._check), None)
        sums = self.last.seen.run if self.last else ()
        self._before = list(zip(sums[1::2], sums[2::2], strict=True))

    @cached_property
    def known(self) -> set[int]:
        """The numbers of the errors that are as before, and that need no more than a line for their cause."""
        unchanged, told = {(what, how & ~UNTOLD) for what, how in self._before}, set(self._before)
        known: set[int] = set()
        for cause in self._causes:
            same = [each for each in cause.findings if self._sums[each.number] in unchanged]
            if any(self._sums[each.number] in told or each.number == each.last for each in same):
                known.update(each.number for each in same)
        return known

    def remark(self) -> str:
        """Returns what changed, or "" if the two runs share no error: they may then have checked different things."""
        before, now = Counter((what, how & ~UNTOLD) for what, how in self._before), Counter(self._sums.values())
        unchanged = (before & now).total()
        staying = (Counter(what for what, _ in before.elements()) & Counter(what for what, _ in now.elements())).total()
        if not (self.last and staying):
            return ""
        changed = f"{staying - unchanged} changed, " if staying > unchanged else ""
        gone, new = before.total() - staying, now.total() - staying
        return f"[since {self.last.id}: {gone} gone, {new} new, {changed}{unchanged} unchanged]"

    def checksums(self, view: Draft | None) -> list[int]:
        """Returns what the next run is compared with: the check's checksum, and then two for each error."""
        shown = {row.number for row in view.rows} if view else self._sums.keys()
        told = set(self._before)
        sums = [self._check]
        for number, (what, how) in self._sums.items():
            is_told = (what, how) in told or (number in shown and number not in self.known)
            sums += [what, how if is_told else how | UNTOLD]
        return sums


def _checksums(finding: Finding, texts: Sequence[str]) -> tuple[int, int]:
    """The first says which error this is. The second changes with its details, such as a value that a test printed."""
    details = re.sub(_INCIDENTAL, "", "\n".join(texts[finding.head + 1 : finding.end]))
    return checksum("\n".join(finding.identity)), checksum(" ".join(details.split())) & ~UNTOLD
