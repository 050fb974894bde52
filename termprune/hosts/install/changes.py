"""Works out what `init` or `uninstall` would change, and writes it. Nothing is written until every file has parsed."""

import difflib
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from termprune.errors import TermpruneError
from termprune.home import write_private
from termprune.hosts.install import backups
from termprune.hosts.install.additions import Addition, Block, Hook, Occupied, OwnFile
from termprune.hosts.install.setups import HOOKS, Host

MAX_FILE_BYTES = 2_000_000


class Change(NamedTuple):
    path: Path
    before: str
    after: str
    own: OwnFile | None  # set if the whole file is ours

    def diff(self) -> str:
        old, new = (str(self.path) if text else "(no file)" for text in (self.before, self.after))
        return "\n".join(difflib.unified_diff(self.before.splitlines(), self.after.splitlines(), old, new, lineterm=""))


class Plan(NamedTuple):
    host: Host
    wanted: Collection[str]
    changes: list[Change]
    notes: list[str]  # what was left out or left behind, and why


def installed(host: Host) -> set[str]:
    """Returns the purposes with an addition in place. `plan` finds what they lack."""
    return {addition.purpose for addition in host.additions() if _is_in_place(addition)}


def plan(host: Host, wanted: Collection[str]) -> Plan:
    """Returns the changes that leave the host with the additions for the `wanted` purposes, and no others."""
    additions = host.additions()
    skipped = {each.purpose: reason for each in additions if each.purpose in wanted and (reason := _obstacle(each))}
    is_first = bool(wanted) and not _has_traces(additions)
    files = []
    for path in dict.fromkeys(each.path for each in additions):
        here = [each for each in additions if each.path == path]
        keep = [each for each in here if each.purpose in wanted and each.purpose not in skipped]
        with _naming(path):
            text = before = _read(path)
            original = before if is_first else _read(backups.first_backup(path))
            for addition in reversed(here):
                text = text if addition in keep else addition.remove(text, original)
            for addition in keep:
                text = addition.add(text)
        files.append(Change(path, before, text, here[0] if isinstance(here[0], OwnFile) else None))
    notes, changes = list(skipped.values()), []
    for change in (file for file in files if file.after != file.before):
        if user := _file_that_needs(change, files):
            notes.append(f"Kept {change.path}, since {user} still names it.")
        else:
            changes.append(change)
    # Our files are written before the settings that name them, and deleted after, in case we are interrupted.
    changes.sort(key=lambda change: 1 if not change.own else 0 if change.after else 2)
    return Plan(host, wanted, changes, notes)


def apply(plan: Plan) -> list[Path]:
    """Writes the changes, and returns the copies that were made of the person's files."""
    additions = plan.host.additions()
    backup_of = backups.latest_backup if _has_traces(additions) else backups.first_backup
    saved = []
    for change in plan.changes:
        with _naming(change.path):
            if _read(change.path) != change.before:
                raise ValueError("it has changed meanwhile; run the command again")
            if plan.wanted and not change.own:
                backups.save(backup_of(change.path), change.before)
                saved += [backup_of(change.path)] if change.before else []
            _write(change)
            if not plan.wanted:
                backups.drop_needless(change.path)
            _remove_empty_folders(change.path, plan.host.folder)
    return saved


def _has_traces(additions: list[Addition]) -> bool:
    """Only these kinds prove an earlier `init`. The person may have written any other themselves."""
    return any(_is_in_place(each) for each in additions if isinstance(each, Hook | OwnFile | Block))


def _file_that_needs(change: Change, planned: list[Change]) -> Path | None:
    """Finds a settings file that would still name a program of ours that the change deletes."""
    if change.after or not (change.own and change.own.executable):
        return None
    texts = {file.path: file.after for file in planned if not file.own}
    for path in map(Path, change.own.named_in):
        with _naming(path):
            texts.setdefault(path, _read(path))
    return next((path for path, text in texts.items() if change.path.name in text), None)


def _remove_empty_folders(path: Path, top: Path) -> None:
    with suppress(OSError):  # the first that is not empty
        for folder in path.parents:
            if top in folder.parents:
                folder.rmdir()


def _is_in_place(addition: Addition) -> bool:
    with _naming(addition.path):
        text = _read(addition.path)
        return addition.remove(text, "") != text


def _obstacle(addition: Addition) -> str:
    with _naming(addition.path):
        try:
            addition.add(_read(addition.path))
        except Occupied as error:
            if addition.purpose == HOOKS:
                raise
            return f"Left out the {addition.purpose}: in {addition.path}, {error}."
    return ""


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = "it is not UTF-8 text" if isinstance(error, UnicodeError) else getattr(error, "strerror", None) or error
        raise TermpruneError(f"{path} was left alone: {cause}") from error


def _read(path: Path) -> str:
    if not path.exists():
        return ""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"it is larger than {MAX_FILE_BYTES:,} bytes")
    return path.read_bytes().decode()


def _write(change: Change) -> None:
    if not change.after and not change.path.is_symlink():
        change.path.unlink()
        return
    target = change.path.resolve()  # a link into a dotfiles repository stays a link
    if target.exists() and not os.access(target, os.W_OK):
        raise ValueError("it is read-only")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f"{target.name}.termprune-draft")
    try:
        write_private(str(draft), change.after)
        if change.own and change.own.executable:
            draft.chmod(0o700)
        elif target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
