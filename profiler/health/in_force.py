"""Health speaks only of rules that a person can still do something about."""

from termprune.errors import TermpruneError


def is_in_force(rule: str, project: str) -> bool:
    from termprune.rulefiles.load import load_rulebook

    try:
        rulebook = load_rulebook(project)
    except TermpruneError:  # no rule applies then, and `doctor` names the file
        return False
    pack, _, name = rule.partition("/")
    exists = not name or (pack in rulebook.packs and any(known.id == rule for known in rulebook.packs[pack].rules))
    return exists and rulebook.is_on(rule)
