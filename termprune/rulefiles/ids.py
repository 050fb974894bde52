"""The ids that `enable` and `disable` can name, and what each one turns on."""

from termprune.engine.rulebook import Rulebook

TOOLS_STORED = "File reads, searches, fetched pages and MCP results are then stored in the log, with secrets masked."
EVERY_BUILTIN = (
    f"Every built-in pack, the ranker, content compaction, folding, and other tools' results. {TOOLS_STORED}"
)
QUIET_FLAGS = "Adds flags that stop noise being printed."
FEATURES = {  # a title and a reason for each
    "ranker": ("Cut long logs to a budget", "Keeps a log's errors, their context and its summary, and marks each gap."),
    "content": ("Compact diffs, searches and listings", "Removes padding and repeated paths, and cuts only huge text."),
    "repeats": ("Fold what the agent has seen", "Lines that are still in the context become a pointer to them."),
    "tools": ("Prune other tools' results", f"Folds what reads repeat, and compacts searches and data. {TOOLS_STORED}"),
    "ageing": ("Shrink old results", "In OpenCode, old results become a short form when that pays for the lost cache."),
    "recap": ("Recap after a compaction", "Reminds the agent of its commands and failing checks, in about 300 tokens."),
}


def known_ids(rulebook: Rulebook) -> dict[str, str]:
    """Maps the id of each feature, pack, rule and set of quiet flags to a sentence about it."""
    ids = {name: reason for name, (_, reason) in FEATURES.items()}
    for pack in rulebook.packs.values():
        ids[pack.name] = pack.reason
        ids |= {rule.id: rule.reason for rule in pack.rules}
        if pack.quiet:
            ids[f"quiet/{pack.name}"] = QUIET_FLAGS
    return ids
