"""Cuts a long line down to the parts that matter."""

import re

from termprune.engine.signals import ERROR, HINT, KEEP, SUMMARY, Signals

WIDTH = 240
ERROR_WIDTH = 600
_UNPRINTABLE = r"[\x00-\x08\x0b-\x1f\x7f\ufffd]{2,}|[\x00-\x08\x0b-\x1f\x7f]"


def shortened(text: str, action: str, budget: int, signals: Signals) -> str:
    """Keeps the start, the end, and the first sign of trouble between them."""
    text = text.rstrip()
    width = min(ERROR_WIDTH if action in (ERROR, KEEP, SUMMARY, HINT) else WIDTH, max(budget * 2, 80))
    if len(text) > width * 1.2:
        head, tail = width // 2, width // 4
        trouble = signals.first_trouble(text[:-tail])
        if trouble > head // 2:
            start = max(trouble - width // 8, head // 2)
            parts = [text[: head // 2], text[start : min(start + head, len(text) - tail)], text[-tail:]]
        else:
            parts = [text[:head], text[-tail:]]
        text = "…".join(parts)
    return text if text.isprintable() else re.sub(_UNPRINTABLE, "…", text)
