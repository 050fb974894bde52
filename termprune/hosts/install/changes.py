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
    """The purposes whose every addition is in place."""
    present: dict[str, bool] = {}
    for addition in host.additions():
        with _naming(addition.path):
            present[addition.purpose] = present.get(addition.purpose, True) and addition.is_in(_read(addition.path))
    return {purpose for purpose, is_present in present.items() if is_present}


def plan(host: Host, wanted: Collection[str]) -> Plan:
    """The changes that leave the host with the additions for the `wanted` purposes, and no others."""
    additions = host.additions()
    skipped = dict(_obstacles([addition for addition in additions if addition.purpose in wanted]))
    keep = [addition for addition in additions if addition.purpose in wanted and addition.purpose not in skipped]
    is_first = not _has_hooks(host)
    changes = []
    for path in dict.fromkeys(addition.path for addition in additions):
        with _naming(path):
            text = before = _read(path)
            original = before if is_first and wanted else _read(_backup(host, path))
            for addition in reversed(additions):
                if addition.path == path and addition not in keep:
                    text = addition.remove(text, original)
            for addition in keep:
                if addition.path == path:
                    text = addition.add(text)
        if text != before:
            executable = any(isinstance(own, OwnFile) and own.path == path and own.executable for own in keep)
            changes.append(Change(path, before, text, executable))
    # No setting may ever name a file that is missing.
    changes.sort(key=lambda change: not change.after)
    return Plan(changes, list(skipped.values()))


def apply(host: Host, changes: list[Change]) -> bool:
    """Returns whether any of the person's files had to be backed up."""
    is_first = not _has_hooks(host)
    shared = {addition.path for addition in host.additions() if not isinstance(addition, OwnFile)}
    make_private_folder(str(backup_folder(host)))
    os.utime(backup_folder(host))  # tells `doctor` since when the hooks should have fired
    for path in shared:
        with _naming(path):
            # The first backup also tells `uninstall` what was there before us, so later ones go beside it.
            backup = _backup(host, path) if is_first else Path(f"{_backup(host, path)}.latest")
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


def _backup(host: Host, path: Path) -> Path:
    return backup_folder(host) / path.name


def _has_hooks(host: Host) -> bool:
    for addition in host.additions():
        with _naming(addition.path):
            if addition.purpose == HOOKS and addition.is_in(_read(addition.path)):
                return True
    return False


def _obstacles(additions: list[Addition]) -> Iterator[tuple[str, str]]:
    for addition in additions:
        with _naming(addition.path):
            try:
                addition.add(_read(addition.path))
            except Occupied as error:
                if addition.purpose == HOOKS:
                    raise
                yield addition.purpose, f"Left out the {addition.purpose}: in {addition.path}, {error}."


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
