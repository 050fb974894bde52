"""Lists what is wrong with a rule file, for `rules test` and for editors."""

from collections.abc import Iterator

from termprune.engine.patterns import compiled
from termprune.engine.rulebook import BUILTIN, CORE, Pack, Rule, Rulebook
from termprune.engine.secrets import apply_mask
from termprune.engine.signals import ERROR, Signals
from termprune.errors import RuleError
from termprune.rulefiles.document import Document
from termprune.rulefiles.ids import known_ids
from termprune.rulefiles.load import never_applies
from termprune.rulefiles.parse import FILE_KEYS, read_document

TAKES_LINES = ("drop", "fold", "library", "harmless", "mask")
# Lines with nothing in common. A pattern that matches half of them names no noise in particular.
UNRELATED_LINES = (
    "total = price * quantity",
    "    at Cart.total (src/cart.js:12:9)",
    "The 3 orders were sent to the warehouse.",
    "2026-01-02 10:00:41 listening on port 8080",
    '  "name": "shop",',
    "README.md",
    "| 7 | Oslo | 19.90 |",
    "Saved to /var/backups/shop.tar",
)


def problems_in(text: str, path: str, origin: str, rulebook: Rulebook) -> list[RuleError]:
    """The rulebook holds the other files. It may hold this one too, as it was last saved."""
    try:
        document = Document(text, path)
        file = read_document(document, origin)
    except RuleError as error:
        return [error]
    rulebook = Rulebook([*(other for other in rulebook.files if not other.pack or other.pack.path != path), file])
    problems = list(_useless_names(document, rulebook))
    if file.pack:
        problems += never_applies(rulebook.packs[file.pack.name]) + failing_samples(file.pack, rulebook)
    return sorted(problems, key=lambda problem: problem.line)


def _useless_names(document: Document, rulebook: Rulebook) -> Iterator[RuleError]:
    entries = document.mapping(document.root, FILE_KEYS)
    ids = {*known_ids(rulebook), BUILTIN, "quiet"}
    for node in document.items(entries.get("enable")) + document.items(entries.get("disable")):
        if node.value.lower() not in ids:
            yield document.error(node, f"{node.value!r} names no pack, rule or feature")
    for node in document.items(entries.get("commands")):
        name = document.words(node)
        steps = rulebook.classify(name).steps
        if name != "*" and not any(name in step.names for step in steps):
            advice = f"write {steps[0].program!r}" if steps else "it prints nothing of its own"
            yield document.error(node, f"the command {name!r} can never match: {advice}")


def failing_samples(pack: Pack, rulebook: Rulebook) -> list[RuleError]:
    core = rulebook.packs[CORE].rules if CORE in rulebook.packs and pack.name != CORE else ()
    signals = Signals([*pack.rules, *core])
    return [
        RuleError(pack.path, rule.line, f"{rule.id}: {problem}")
        for rule in pack.rules
        for problem in _sample_problems(rule, signals)
    ]


def _claims(rule: Rule, sample: str) -> bool:
    if rule.action == "mask":
        return apply_mask(sample.encode(), rule) != sample.encode()
    return bool(compiled(rule.match).search(sample))


def _sample_problems(rule: Rule, signals: Signals) -> Iterator[str]:
    matching, others = (rule.drop, rule.keep) if rule.action in TAKES_LINES else (rule.keep, rule.drop)
    pattern = compiled(rule.match)
    yields_to_errors = rule.action in ("drop", "fold")
    if yields_to_errors and 2 * sum(bool(pattern.search(line)) for line in UNRELATED_LINES) >= len(UNRELATED_LINES):
        yield "the pattern matches lines of any kind; make it name the noise"
    if yields_to_errors and not matching:
        yield "a rule that omits lines needs an example of one under 'samples: drop'"
    for sample in matching:
        if not _claims(rule, sample):
            yield f"the pattern does not match the sample {sample!r}"
        elif yields_to_errors and signals.action_of(sample) == ERROR:
            yield f"the sample {sample!r} looks like an error, and errors outrank rules"
    for sample in others:
        if _claims(rule, sample) and not (yields_to_errors and signals.action_of(sample) == ERROR):
            yield f"the pattern must not match the sample {sample!r}"
