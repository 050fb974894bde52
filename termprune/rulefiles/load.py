"""Finds the rule files that apply, and loads them quickly enough for every call."""

import json
import os
import zlib
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import Any

from termprune.cache import cached, stamp
from termprune.engine.rulebook import BUILTIN, TOOLS, Pack, Rule, Rulebook, RuleFile
from termprune.errors import RuleError, TermpruneError
from termprune.home import home, in_home, write_private

PROJECT_FOLDER = ".termprune"
_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


@lru_cache(maxsize=1)
def builtin_folder() -> str:
    in_wheel = os.path.join(_PACKAGE, "builtin-rules")
    return in_wheel if os.path.isdir(in_wheel) else os.path.join(os.path.dirname(_PACKAGE), "rules")


def user_folder() -> str:
    return in_home("rules")


def project_folder(project: str) -> str | None:
    """Returns the nearest `.termprune/` at or above the folder."""
    folder = os.path.abspath(project) if project else ""
    while folder:
        candidate = os.path.join(folder, PROJECT_FOLDER)
        if os.path.isdir(candidate) and candidate != home():
            return candidate
        parent = os.path.dirname(folder)
        folder = parent if parent != folder else ""
    return None


def rule_paths(folder: str) -> list[str]:
    try:
        files = [entry for entry in os.scandir(folder) if entry.is_file()] if os.path.isdir(folder) else []
    except OSError as error:
        raise RuleError(folder, 1, f"cannot be read: {error.strerror}") from None
    return sorted(file.path for file in files if file.name.lower().endswith((".yaml", ".yml")) and file.name[0] != ".")


def is_trusted(folder: str) -> bool:
    trusted = _trusted()
    known = " ".join(trusted.get(place, "") for place in (os.path.realpath(folder), _in_main_worktree(folder))).split()
    return bool(known) and _content_hash(folder) in known


def untrusted_folder(project: str) -> str | None:
    """Returns the project's `.termprune/` if it holds rules that are off for want of trust."""
    folder = project_folder(project)
    return folder if folder and rule_paths(folder) and not is_trusted(folder) else None


def trust(folder: str) -> None:
    """Trusts the rule files as they are now, in every worktree of this repository that holds the same ones."""
    trusted, place = _trusted(), _in_main_worktree(folder)
    trusted[place] = " ".join(dict.fromkeys([*trusted.get(place, "").split(), _content_hash(folder)]))
    write_private(in_home("trusted.json"), json.dumps(trusted, indent=1))


def trust_project(project: str) -> str:
    """Trusts the nearest `.termprune/`, unless its rules do not load. Returns that folder."""
    folder = project_folder(project)
    if folder is None:
        raise TermpruneError(f"there is no {PROJECT_FOLDER}/ in or above {project}")
    checked(Rulebook([*builtin_rulebook().files, *read_folder(folder, "project")]))
    trust(folder)
    return folder


def _in_main_worktree(folder: str) -> str:
    """Returns the folder's real path, or in a linked git worktree the path that it has in the main one."""
    folder = root = os.path.realpath(folder)
    while not os.path.lexists(os.path.join(root, ".git")) and root != os.path.dirname(root):
        root = os.path.dirname(root)
    with suppress(OSError), open(os.path.join(root, ".git"), "rb") as link:  # a folder in the main worktree
        private = os.path.realpath(os.path.join(root, os.fsdecode(link.read(4096)).removeprefix("gitdir:").strip()))
        worktrees = os.path.dirname(private)
        if os.path.basename(worktrees) == "worktrees":
            main = os.path.dirname(worktrees).removesuffix(os.sep + ".git")
            return os.path.join(main, os.path.relpath(folder, root))
    return folder


def _trusted() -> dict[str, str]:
    try:
        with open(in_home("trusted.json"), "rb") as file:
            return {place: str(hashes) for place, hashes in dict(json.load(file)).items()}
    except (OSError, ValueError, TypeError):
        return {}


def _content_hash(folder: str) -> str:
    import hashlib

    digest = hashlib.sha256()
    for path in rule_paths(folder):
        with open(path, "rb") as file:
            digest.update(os.fsencode(os.path.basename(path)) + b"\0" + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def own_folders(project: str, untrusted: bool = False) -> list[tuple[str, str]]:
    """Returns the user's and the project's rule folders, each with its origin."""
    own = project_folder(project)
    return [(user_folder(), "user"), *([(own, "project")] if own and (untrusted or is_trusted(own)) else [])]


def read_folder(folder: str, origin: str) -> list[RuleFile]:
    """Parses the files afresh, samples included."""
    return [_read(path, origin) for path in rule_paths(folder)]


def _read(path: str, origin: str) -> RuleFile:
    from termprune.rulefiles.document import read_text
    from termprune.rulefiles.parse import parse_rule_file

    return parse_rule_file(read_text(path), path, origin)


def load_rulebook(project: str = "", explicit: bool = False) -> Rulebook:
    """Returns the rules for a call in this folder, without samples. `explicit` counts the built-in ones as approved."""
    return _rulebook(tuple((*each, _stamp(each[0])) for each in own_folders(project)), explicit)


def builtin_rulebook() -> Rulebook:
    return _rulebook((), False)


def masking_rulebook(project: str = "") -> Rulebook:
    """Returns the rules to use while a file is broken: they prune nothing, but mask what the sound files mask."""
    files = []
    for folder, origin in own_folders(project):
        for path in rule_paths(folder):
            with suppress(RuleError):
                files.append(RuleFile(_read(path, origin).pack))
    rulebook = builtin_rulebook().plus()
    rulebook.masks = Rulebook([*rulebook.files, *files]).masks
    return rulebook


def _stamp(folder: str) -> str:
    paths = rule_paths(folder)
    return stamp([__file__, *paths]) if paths else ""  # a new release may cache another shape


@lru_cache(maxsize=1)
def _builtin_files() -> list[RuleFile]:
    return _cached_folder(builtin_folder(), BUILTIN, _stamp(builtin_folder()))


@lru_cache(maxsize=32)
def _rulebook(folders: tuple[tuple[str, str, str], ...], explicit: bool) -> Rulebook:
    files = [file for folder in folders for file in _cached_folder(*folder)]
    return checked(Rulebook([*_builtin_files(), *files, RuleFile(None, (BUILTIN, TOOLS) if explicit else ())]))


def checked(rulebook: Rulebook) -> Rulebook:
    """Raises for the mistakes that only show once all files are together."""
    for problem in chain.from_iterable(map(never_applies, rulebook.packs.values())):
        raise problem
    return rulebook


def never_applies(pack: Pack) -> list[RuleError]:
    if pack.commands or pack.detect or all(rule.action == "mask" for rule in pack.rules):
        return []
    return [RuleError(pack.path, 1, f"the pack {pack.name!r} needs 'commands' or 'detect', or it never applies")]


@lru_cache(maxsize=32)
def _cached_folder(folder: str, origin: str, current_stamp: str) -> list[RuleFile]:
    if not current_stamp:
        return []
    name = f"rules-{origin}-{zlib.crc32(os.fsencode(folder)):08x}"
    stored = cached(name, current_stamp, lambda: list(map(_without_samples, read_folder(folder, origin))))
    return [RuleFile(_restored(pack) if pack else None, *rest) for pack, *rest in stored]


def _without_samples(file: RuleFile) -> RuleFile:
    if file.pack is None:
        return file
    return file._replace(pack=file.pack._replace(rules=[rule._replace(drop=(), keep=()) for rule in file.pack.rules]))


def _restored(fields: list[Any]) -> Pack:
    pack = Pack._make(fields)
    return pack._replace(rules=tuple(map(Rule._make, pack.rules)))
