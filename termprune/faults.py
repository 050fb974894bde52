"""Our own failures. The agent never sees them; `termprune doctor` does."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from termprune.errors import TermpruneError
from termprune.home import in_home, private_opener

MAX_FILE_BYTES = 256_000
MAX_MESSAGE_CHARS = 500


def record(where: str, error: BaseException | str) -> None:
    message = str(error) if isinstance(error, TermpruneError | str) else f"{type(error).__name__}: {error}"
    entry = {"time": time.time(), "where": where, "message": message[:MAX_MESSAGE_CHARS]}
    path = in_home("faults.jsonl")
    with suppress(OSError):  # a full disk or a read-only home may be the very fault
        with open(path, "a", encoding="utf-8", opener=private_opener) as file:
            file.write(json.dumps(entry) + "\n")
        if os.path.getsize(path) > MAX_FILE_BYTES:
            os.replace(path, path + ".old")


@contextmanager
def recorded(where: str) -> Iterator[None]:
    """Records whatever goes wrong in the block, instead of raising it."""
    try:
        yield
    except Exception as error:
        record(where, error)


def recent(count: int) -> list[dict[str, Any]]:
    """The last faults, oldest first, each with `time`, `where` and `message`."""
    entries = []
    for name in ("faults.jsonl.old", "faults.jsonl"):
        with suppress(OSError), open(in_home(name), encoding="utf-8", errors="replace") as file:
            for line in file:
                with suppress(ValueError):  # half written
                    entries.append(json.loads(line))
    return entries[-count:]
