"""Copies of a person's settings. They may hold keys, so each lies beside the file that it copies, not in our home."""

import shutil
from pathlib import Path

from termprune.home import in_home, write_private
from termprune.hosts.install.setups import HOSTS

SUFFIX = ".termprune-backup"


def first_backup(path: Path) -> Path:
    """This copy is from before the first `init`, so it also tells `uninstall` what was there before us."""
    return path.with_name(path.name + SUFFIX)


def latest_backup(path: Path) -> Path:
    return path.with_name(f"{path.name}{SUFFIX}-latest")


def save(backup: Path, text: str) -> None:
    if text:
        write_private(str(backup), text)
    else:
        backup.unlink(missing_ok=True)


def drop_needless(path: Path) -> None:
    """After `uninstall`, the first copy stays only if it differs from the file."""
    latest_backup(path).unlink(missing_ok=True)
    if first_backup(path).is_file() and path.is_file() and first_backup(path).read_bytes() == path.read_bytes():
        first_backup(path).unlink()


def old_folder() -> Path:
    """Release 0.1.0 kept the copies here."""
    return Path(in_home("backups"))


def move_out_of_home() -> None:
    for host in HOSTS.values():
        for copy in old_folder().glob(f"{host.name}/*"):
            path = host.folder / copy.name.removesuffix(".latest")
            backup = latest_backup(path) if copy.suffix == ".latest" else first_backup(path)
            if not backup.exists():
                write_private(str(backup), copy.read_bytes())
    shutil.rmtree(old_folder(), ignore_errors=True)
