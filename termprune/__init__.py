"""Prune tool output for a coding agent. The names below load on first use: every hook call imports this file."""

TYPE_CHECKING = False  # importing typing would cost more than the rest of this file
if TYPE_CHECKING:
    from termprune.api import Stream, note_compaction, prune, prune_history, run, show, wrap
    from termprune.engine.result import Result
    from termprune.errors import TermpruneError
    from termprune.log.show import Page
    from termprune.runner.running import Finished

__all__ = [
    "Finished",
    "Page",
    "Result",
    "Stream",
    "TermpruneError",
    "note_compaction",
    "prune",
    "prune_history",
    "run",
    "show",
    "wrap",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'termprune' has no attribute {name!r}")
    from termprune import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
