from typing import NamedTuple


class Options(NamedTuple):
    """How one call's output is to be treated."""

    explicit: bool = False  # the caller asked for pruning, so the built-in rules need no approval
    task: str | None = None
    budget: int | None = None
    limit: int | None = None  # the most characters that the host accepts
    host_text: str | None = None  # what the host would show, if it cuts the output itself
    log_only: bool = False
    repeats: bool = True
    numbered_from: int = 0  # the number that the host will put before our first line, if it numbers them
    written: str = ""  # the text that an editing tool was given
    # A fold points only to what the host is sure to hold: so many calls and tokens back, and not across such a pause.
    held_calls: int = 400
    held_tokens: int = 200_000
    held_idle_seconds: float = float("inf")
    database: str | None = None  # the path of another log
