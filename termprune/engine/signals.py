"""Says what each line is, by the general signals and the rules of the packs that apply."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache

from termprune.engine.patterns import any_of, in_any_line
from termprune.engine.rulebook import CORE, Pack, Rule, Rulebook

ERROR, WARNING, HINT, SUMMARY, KEEP = "error", "warning", "hint", "summary", "keep"
DROP, FOLD, LIBRARY, HARMLESS, STEP, EXIT = "drop", "fold", "library", "harmless", "step", "exit"
LABEL, HEADING = "label", "heading"
ORDINARY = Rule("", "", "", "")
_PRECEDENCE = (KEEP, EXIT, ERROR, SUMMARY, WARNING, LIBRARY, HINT, STEP, HEADING, FOLD, DROP, HARMLESS)


class Signals:
    """`own` are the ids of the person's rules, which get less trust than built-in ones around signs of trouble."""

    def __init__(self, rules: Sequence[Rule], own: Collection[str] = ()) -> None:
        self.rules = [rule for rule in rules if rule.action in _PRECEDENCE]
        self.own = own
        self._labels = tuple(f"^(?:{rule.match})" for rule in rules if rule.action == LABEL)

    def deciders(self, lines: Sequence[str]) -> list[Rule]:
        """Returns the rule that decides what each line is."""
        match = any_of(tuple(rule.match for rule in self.rules))
        decide = cache(self._decide)
        found = map(match, (line.encode("utf-8", "replace") for line in lines))
        return [decide(tuple(indexes)) if indexes else ORDINARY for indexes in found]

    def marked_lines(self, data: bytes, actions: Collection[str]) -> Iterator[int]:
        """Yields the offset of each finished line that a rule with one of these actions matches."""
        search = in_any_line(tuple(rule.match for rule in self.rules if rule.action in actions or rule.until)).search
        start = 0
        while (found := search(data, start)) and (end := data.find(b"\n", found.start())) >= 0:
            yield data.rfind(b"\n", 0, end) + 1
            start = end + 1

    def labels(self, lines: Sequence[str]) -> dict[int, str]:
        """Returns, by position, the label that starts a line, for the lines that a `label` rule matches."""
        data = "\n".join(lines).encode("utf-8", "replace")
        labels, at, counted = {}, 0, 0
        for found in in_any_line(self._labels).finditer(data):
            at, counted = at + data.count(b"\n", counted, found.start()), found.start()
            labels[at] = found[0].decode("utf-8", "replace")
        return labels

    def first_trouble(self, line: str) -> int:
        """Returns how many characters come before the first sign of an error or a warning, or 0 if there is none."""
        data = line.encode("utf-8", "replace")
        found = in_any_line(tuple(rule.match for rule in self.rules if rule.action in (ERROR, WARNING))).search(data)
        return len(data[: found.start()].decode("utf-8", "replace")) if found else 0

    def action_of(self, line: str) -> str:
        return self.deciders([line])[0].action

    def _decide(self, indexes: tuple[int, ...]) -> Rule:
        matched = [self.rules[index] for index in sorted(indexes)]
        # A pack outranks the general signals, but no rule may take an error or a sign of a warning away.
        general = next((rule for rule in matched if rule.id.startswith(f"{CORE}/")), ORDINARY)
        specific = [rule for rule in matched if not rule.id.startswith(f"{CORE}/")]
        if not specific:
            return general
        titles = [rule for rule in specific if rule.until and rule.action == HARMLESS]
        rule = min(titles or specific, key=lambda rule: (_PRECEDENCE.index(rule.action), not rule.until))
        is_own = rule.id in self.own
        if general.action in (EXIT, STEP) and not is_own:
            return general
        if general.action in (ERROR, EXIT):
            may_overrule = rule.action in (KEEP, ERROR, EXIT) or not (is_own or rule.action in (DROP, FOLD, HEADING))
            return rule if may_overrule else general
        if rule.action == DROP and (general.action == WARNING or (general.action == HINT and is_own)):
            return rule._replace(action=FOLD, demoted=True)
        return rule


def signals_for(packs: Sequence[Pack], rulebook: Rulebook) -> Signals:
    rules = [rule for pack in packs for rule in pack.rules if rulebook.is_on(rule.id)]
    return Signals(rules, rulebook.own_rules)


def kinds_of(lines: Sequence[str], rulebook: Rulebook) -> list[str]:
    """Returns "error", "warning", "summary" or "" for each line. A hint of trouble counts as a warning."""
    names = {ERROR: ERROR, EXIT: ERROR, WARNING: WARNING, HINT: WARNING, SUMMARY: SUMMARY}
    return [names.get(rule.action, "") for rule in signals_for([rulebook.packs[CORE]], rulebook).deciders(lines)]
