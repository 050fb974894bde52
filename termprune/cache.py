"""JSON copies of parsed YAML, because importing a YAML parser would double a hook's time."""

import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from termprune.home import in_home, write_private


def stamp(paths: Iterable[str]) -> str:
    """Changes whenever one of the files does."""
    stats = ((path, os.stat(path)) for path in paths)
    return "|".join(f"{path}:{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}" for path, stat in stats)


def cached(name: str, current_stamp: str, build: Callable[[], Any]) -> Any:
    path = in_home("cache", f"{name}.json")
    with suppress(OSError, ValueError, LookupError, TypeError), open(path, "rb") as file:
        entry = json.load(file)
        if entry["stamp"] == current_stamp:
            return entry["value"]
    text = json.dumps({"stamp": current_stamp, "value": build()})
    with suppress(OSError):  # a read-only home is only slower
        write_private(path, text)
    return json.loads(text)["value"]
