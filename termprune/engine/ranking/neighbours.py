"""Corrects what the signals made of a line, where the lines around it say otherwise."""

from collections.abc import Sequence

from termprune.engine.patterns import compiled
from termprune.engine.ranking.blocks import FAILED_TEST, indent
from termprune.engine.rulebook import Rule
from termprune.engine.signals import ERROR, HARMLESS, HINT, KEEP, LIBRARY, ORDINARY, Signals

_TICKS = ("✓", "✔", "√")
PASSING_TEST = "core/passing-test"
SUITE_TITLE = Rule(PASSING_TEST, HARMLESS, "", "The title of tests that passed.")


def continue_messages(texts: Sequence[str], rules: list[Rule], signals: Signals) -> set[int]:
    """Some tools label each line of one long message as an error. Returns the later lines, judged without the label."""
    labels = signals.labels(texts)
    later = [at for at in labels if labels.get(at - 1) == labels[at] and rules[at].action not in (KEEP, LIBRARY)]
    for at, rule in zip(later, signals.deciders([texts[at][len(labels[at]) + 1 :] for at in later]), strict=True):
        rules[at] = rule._replace(until="") if rule.action in (ERROR, HINT, LIBRARY) else ORDINARY
    return set(later)


def correct(texts: Sequence[str], rules: list[Rule]) -> None:
    for at in [at for at, text in enumerate(texts) if not text.isascii() and text.lstrip().startswith(_TICKS)]:
        while at and _is_suite_title(at - 1, texts, rules):
            at -= 1
            rules[at] = SUITE_TITLE
    for at, text in enumerate(texts[:-1]):  # in TAP, a comment above the first result
        if text.startswith("# ") and texts[at + 1].startswith("ok ") and rules[at].action in ("", HINT):
            rules[at] = SUITE_TITLE
    for at in [at for at, rule in enumerate(rules) if rule.action == LIBRARY or rule.until]:
        if rules[at].action == LIBRARY:
            _fold_quoted_source(at, texts, rules)
        elif rules[at].action == HARMLESS:
            _calm_section(at, texts, rules)


def _fold_quoted_source(frame: int, texts: Sequence[str], rules: list[Rule]) -> None:
    for at in range(frame + 1, min(frame + 3, len(texts))):
        if indent(texts[at]) <= indent(texts[frame]) or not texts[frame].lstrip().startswith("File "):
            return
        rules[at] = rules[frame]


def _calm_section(start: int, texts: Sequence[str], rules: list[Rule]) -> None:
    """In a section about tests that passed, a test's title starts no failure."""
    ends = compiled(rules[start].until.encode()).search
    for at in range(start + 1, len(texts)):
        if (rules[at].action == HARMLESS and rules[at].until) or ends(texts[at].encode("utf-8", "replace")):
            return
        if rules[at].until:
            rules[at] = ORDINARY


def _is_suite_title(at: int, texts: Sequence[str], rules: list[Rule]) -> bool:
    """A suite's title is a few words, such as "error handling", with the line below indented under them."""
    rule, text = rules[at], texts[at].strip()
    is_general = not rule.id or (rule.id.startswith("core/") and rule.id not in (FAILED_TEST, PASSING_TEST))
    is_message = rule.action == ERROR and (": " in text or text[:4].isupper())  # printed between two tests
    return bool(text) and is_general and not is_message and indent(texts[at + 1]) > indent(texts[at]) > 0
