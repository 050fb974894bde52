"""Decides which of an output's control characters are its own, and which a terminal's."""

from termprune.engine.rulebook import Rulebook
from termprune.engine.secrets import mask_bytes
from termprune.engine.terminal import plain_bytes, with_line_ends
from termprune.log.calls import Call


def stored_form(data: bytes, call: Call, rulebook: Rulebook) -> bytes:
    """Returns the bytes that are pruned and stored. Content keeps its escapes and its CRLF; a log loses them."""
    if b"\x1b" not in data and b"\r" not in data:
        return data
    if call.tool == "shell":
        steps = rulebook.classify(call.command).steps
        is_file = any(step.reads for step in steps) and not any(step.noisy for step in steps)
        if not is_file:
            data = with_line_ends(data)
        is_from_terminal = data.count(b"\n") == data.count(b"\r\n")
        is_coloured = b"\x1b" in data and (not is_file or is_from_terminal or "color" in call.command)
        if is_coloured or (steps and all(step.noisy for step in steps)):
            return plain_bytes(data)
    plain = plain_bytes(data)
    hides_secret = plain != data and plain_bytes(mask_bytes(data, rulebook)) != mask_bytes(plain, rulebook)
    return plain if hides_secret else data
