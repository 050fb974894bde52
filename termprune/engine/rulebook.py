"""Packs of rules, and which of them are in force."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from termprune.engine.commands import Command, classify
from termprune.engine.patterns import any_of, is_worth_compiling
from termprune.engine.programs import Programs

BUILTIN = "builtin"
FEATURES = ("ranker", "content", "repeats")
TOOLS = "tools"  # it stores more than `builtin` once did, so it must be named
AGEING = "ageing"  # it changes results that the agent has read already, so it too must be named
SEPARATE_APPROVALS = ("recap", AGEING, "quiet/")
CORE, SECRETS = "core", "secrets"  # these two protect rather than prune, so they need no approval


class Rule(NamedTuple):
    id: str
    action: str
    match: str
    reason: str
    until: str = ""
    drop: Sequence[str] = ()
    keep: Sequence[str] = ()
    line: int = 0
    needs: Sequence[str] = ()
    unless: str = ""
    demoted: bool = False  # from drop to fold, for a line that shows a sign of trouble


class Pack(NamedTuple):
    name: str
    reason: str = ""
    family: str = ""
    commands: Sequence[str] = ()
    detect: Sequence[str] = ()
    rules: Sequence[Rule] = ()
    formats: Sequence[Mapping[str, Any]] = ()
    quiet: Sequence[Mapping[str, Any]] = ()
    origin: str = "user"
    path: str = ""


class RuleFile(NamedTuple):
    pack: Pack | None
    enable: Sequence[str] = ()
    disable: Sequence[str] = ()
    programs: Mapping[str, Sequence[str]] = {}


class Rulebook:
    """The packs and switches of several rule files. It never changes once made, so threads can share it."""

    def __init__(self, files: Iterable[RuleFile] = ()) -> None:
        self.files = tuple(files)
        self.enabled = frozenset(name for file in self.files for name in file.enable)
        self.disabled = frozenset(name for file in self.files for name in file.disable)
        self.packs: dict[str, Pack] = {}
        self.own_rules: set[str] = set()
        for pack in (file.pack for file in self.files if file.pack):
            self.packs[pack.name] = _merged(self.packs[pack.name], pack) if pack.name in self.packs else pack
            if pack.origin != BUILTIN:
                self.own_rules.update(rule.id for rule in pack.rules)
        self.masks = [rule for pack in self.packs.values() for rule in pack.rules if rule.action == "mask"]
        self.masks = [rule for rule in self.masks if self.is_on(rule.id)]

    def plus(self, packs: Iterable[Pack] = (), enable: Iterable[str] = (), disable: Iterable[str] = ()) -> "Rulebook":
        return Rulebook([*self.files, *map(RuleFile, packs), RuleFile(None, tuple(enable), tuple(disable))])

    def is_on(self, name: str) -> bool:
        """Returns whether the pack, rule or feature with this id is in force."""
        owner = name.partition("/")[0]
        if name in self.disabled or owner in self.disabled:
            return False
        if name in (TOOLS, AGEING):  # a person's own pack may have such a name
            return name in self.enabled
        if name in self.enabled or owner in self.enabled or name in self.own_rules or owner in (CORE, SECRETS):
            return True
        if owner in self.packs and self.packs[owner].origin != BUILTIN:
            return True
        return BUILTIN in self.enabled and (owner in self.packs or name in FEATURES)

    @property
    def prunes(self) -> bool:
        chosen = self.own_rules | {name for name in self.enabled if not name.startswith(SEPARATE_APPROVALS)}
        return any(name not in self.disabled for name in chosen)

    @cached_property
    def programs(self) -> Programs:
        """What the files know about programs. It needs no approval, since it omits nothing by itself."""
        lists = [file.programs for file in self.files if file.programs]
        return Programs._make(frozenset().union(*(each.get(key, ()) for each in lists)) for key in Programs._fields)

    def classify(self, command: str) -> Command:
        return classify(command, self.programs)

    def packs_for(self, command: Command, text: str) -> list[Pack]:
        """Returns the packs, in force or not, that know this command or recognise its output."""
        found = _found_in(text, tuple(mark for pack in self.packs.values() for mark in pack.detect))
        names = {"*"}.union(*(step.names for step in command.steps))
        return [
            pack
            for pack in self.packs.values()
            if not names.isdisjoint(pack.commands) or not found.isdisjoint(pack.detect)
        ]


def _found_in(text: str, marks: tuple[str, ...]) -> set[str]:
    if not marks or not is_worth_compiling("packs", len(text)):
        return {mark for mark in marks if mark in text}
    return {marks[index] for index in any_of(_escaped(marks))(text.encode("utf-8", "replace")) or ()}


@lru_cache(maxsize=16)
def _escaped(marks: tuple[str, ...]) -> tuple[str, ...]:
    return tuple("".join(f"\\x{{{ord(char):x}}}" for char in mark) for mark in marks)


def _merged(base: Pack, extra: Pack) -> Pack:
    """A second file with the same pack name adds to the first, and replaces rules that have the same id."""
    rules = {rule.id: rule for rule in (*base.rules, *extra.rules)}
    return base._replace(
        family=extra.family or base.family,
        commands=(*base.commands, *extra.commands),
        detect=(*base.detect, *extra.detect),
        rules=tuple(rules.values()),
        formats=(*base.formats, *extra.formats),
        quiet=(*extra.quiet, *base.quiet),
    )
