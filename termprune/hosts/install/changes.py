"""Works out what `init` or `uninstall` would change, and writes it. Nothing is written until every file has parsed."""

import difflib
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from termprune.errors import TermpruneError
from termprune.home import in_home, make_private_folder, write_private
from termprune.hosts.install.additions import Addition, Occupied, OwnFile
from termprune.hosts.install.setups import HOOKS, Host

MAX_FILE_BYTES = 2_000_000


class Change(NamedTuple):
    path: Path
    before: str
    after: str
    executable: bool

    def diff(self) -> str:
        old, new = (str(self.path) if text else "(no file)" for text in (self.before, self.after))
        return "\n".join(difflib.unified_diff(self.before.splitlines(), self.after.splitlines(), old, new, lineterm=""))


class Plan(NamedTuple):
    changes: list[Change]
    skipped: list[str]


def installed(host: Host) -> set[str]:
    """Returns the purposes whose every addition is in place."""
    additions = host.additions()
    return {each.purpose for each in additions} - {each.purpose for each in additions if not _is_in_place(each)}


def plan(host: Host, wanted: Collection[str]) -> Plan:
    """Returns the changes that leave the host with the additions for the `wanted` purposes, and no others."""
    additions = host.additions()
    skipped = {each.purpose: reason for each in additions if each.purpose in wanted and (reason := _obstacle(each))}
    is_first = not _has_hooks(host)
    changes = []
    for path in dict.fromkeys(each.path for each in additions):
        here = [each for each in additions if each.path == path]
        keep = [each for each in here if each.purpose in wanted and each.purpose not in skipped]
        with _naming(path):
            text = before = _read(path)
            original = before if is_first and wanted else _read(backup_folder(host) / path.name)
            for addition in reversed(here):
                text = text if addition in keep else addition.remove(text, original)
            for addition in keep:
                text = addition.add(text)
        if text != before:
            changes.append(Change(path, before, text, any(isinstance(own, OwnFile) and own.executable for own in keep)))
    # No setting may ever name a file that is missing.
    return Plan(sorted(changes, key=lambda change: not change.after), list(skipped.values()))


def apply(host: Host, changes: list[Change]) -> bool:
    """Returns whether any of the person's files had to be backed up."""
    is_first = not _has_hooks(host)
    shared = {addition.path for addition in host.additions() if not isinstance(addition, OwnFile)}
    make_private_folder(str(backup_folder(host)))
    os.utime(backup_folder(host))  # tells `doctor` since when the hooks should have fired
    for path in shared:
        with _naming(path):
            # The first backup also tells `uninstall` what was there before us, so later ones go beside it.
            backup = backup_folder(host) / (path.name if is_first else f"{path.name}.latest")
            if text := _read(path):
                write_private(str(backup), text)
            else:
                backup.unlink(missing_ok=True)
    for change in changes:
        with _naming(change.path):
            if _read(change.path) != change.before:
                raise ValueError("it has changed meanwhile; run the command again")
            _write(change)
    return any(change.before and change.path in shared for change in changes)


def backup_folder(host: Host) -> Path:
    return Path(in_home("backups", host.name))


def _has_hooks(host: Host) -> bool:
    return any(_is_in_place(addition) for addition in host.additions() if addition.purpose == HOOKS)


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
        with suppress(OSError):
            change.path.parent.rmdir()
        return
    target = change.path.resolve()  # a link into a dotfiles repository stays a link
    if target.exists() and not os.access(target, os.W_OK):
        raise ValueError("it is read-only")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f"{target.name}.termprune-draft")
    try:
        write_private(str(draft), change.after)
        if change.executable:
            draft.chmod(0o700)
        elif target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
