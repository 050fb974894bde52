"""The folder that holds everything termprune stores."""

import os
import sys
import time
from contextlib import suppress


def home() -> str:
    if chosen := os.environ.get("TERMPRUNE_HOME"):
        return os.path.abspath(os.path.expanduser(chosen))
    return os.path.join(_data_folder(), "termprune")


def _data_folder() -> str:
    # Importing platformdirs for this would cost every hook 8 ms, a third of its time.
    if sys.platform == "win32":
        return os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/AppData/Local")
    if sys.platform == "darwin":
        return os.path.expanduser("~/Library/Application Support")
    return os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")


def in_home(*parts: str) -> str:
    return os.path.join(home(), *parts)


def make_private_folder(path: str) -> None:
    """Like os.makedirs, whose mode applies to the last folder only."""
    if not os.path.isdir(path):
        make_private_folder(os.path.dirname(os.path.abspath(path)))
        os.makedirs(path, mode=0o700, exist_ok=True)


def private_opener(path: str, flags: int) -> int:
    """For `open(..., opener=)`: a new file, and its folder, are the owner's alone."""
    make_private_folder(os.path.dirname(os.path.abspath(path)))
    return os.open(path, flags, 0o600)


def remove_older_than(seconds: float, folder: str, suffix: str) -> None:
    with suppress(FileNotFoundError):  # there is no such folder, or another process was quicker
        for file in list(os.scandir(folder)):
            if file.name.endswith(suffix) and time.time() - file.stat().st_mtime >= seconds:
                os.remove(file)


def write_private(path: str, data: str | bytes) -> None:
    """Replaces the file in one step, so that a reader never sees half of it."""
    draft = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        with open(draft, "wb", opener=private_opener) as file:
            file.write(data.encode() if isinstance(data, str) else data)
        os.replace(draft, path)
    finally:
        if os.path.exists(draft):
            os.remove(draft)
