"""The person's `config.yaml`, and the pause switch."""

import os
from contextlib import suppress
from typing import Any

from termprune import faults
from termprune.cache import cached, stamp
from termprune.errors import TermpruneError
from termprune.home import in_home, write_private

DEFAULTS: dict[str, Any] = {
    "budgets": {},
    "retention": {"days": 30, "megabytes": 500},
    "exclude": {"commands": [], "projects": []},
    "holdout": 0.0,
    "summariser": {"url": "", "model": "", "api_key_env": "", "max_tokens": 8000, "timeout": 20},
    "health": {"min_rate": 0.0},
    "prices": {},
}


def settings() -> dict[str, Any]:
    """The settings in force. A file that cannot be used counts as a fault, and leaves the defaults."""
    try:
        return read_settings()
    except (TermpruneError, OSError) as error:
        faults.record("settings", error)
        return DEFAULTS


def read_settings() -> dict[str, Any]:
    """Reads `config.yaml` over the defaults, and raises with the file and line of a mistake."""
    path = in_home("config.yaml")
    if not os.path.exists(path):
        return DEFAULTS
    chosen: dict[str, Any] = cached("config", stamp([path, __file__]), lambda: _parsed(path))
    return chosen


def _parsed(path: str) -> dict[str, Any]:
    from termprune.rulefiles.document import Document, read_text

    document = Document(read_text(path), path)
    merged = dict(DEFAULTS)
    for name, node in document.mapping(document.root, DEFAULTS).items():
        default = DEFAULTS[name]
        if not isinstance(default, dict):
            merged[name] = document.like(default, node, name)
            if name == "holdout" and merged[name] > 1:
                raise document.error(node, "holdout is a share of sessions, from 0 to 1")
        elif name == "prices":
            merged[name] = document.like({}, node, name)
        elif name == "exclude":
            entries = document.mapping(node, default).items()
            merged[name] = default | {key: list(document.texts(entry, key)) for key, entry in entries}
        else:
            expected = default or _budget_defaults()
            entries = document.mapping(node, expected).items()
            merged[name] = default | {key: document.like(expected[key], entry, key) for key, entry in entries}
    return merged


def _budget_defaults() -> dict[str, int]:
    from termprune.engine.budgets import FAMILY_BUDGETS

    return FAMILY_BUDGETS


def is_paused() -> bool:
    return os.environ.get("TERMPRUNE_OFF", "") not in ("", "0") or os.path.exists(in_home("paused"))


def set_paused(paused: bool) -> None:
    if paused:
        write_private(in_home("paused"), "")
    else:
        with suppress(FileNotFoundError):
            os.remove(in_home("paused"))
