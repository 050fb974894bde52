from typing import NamedTuple


class Options(NamedTuple):
    """How one call's output is to be treated."""

    explicit: bool = False  # the caller asked for pruning, so the built-in rules need no approval
    task: str | None = None
    budget: int | None = None
    limit: int | None = None  # the most characters that the host accepts
    host_text: str | None = None  # what the host would show, if it cuts the output itself
    log_only: bool = False
    failures_only: bool = False  # a success passes through, to a hook that knows more about it
    repeats: bool = True
    database: str | None = None  # the path of another log
