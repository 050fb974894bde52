"""The figures that the log keeps of a call."""

import json
import zlib
from typing import Any, NamedTuple

from termprune.engine.result import Request, Result
from termprune.engine.rulebook import Rulebook
from termprune.engine.secrets import mask, mask_bytes
from termprune.engine.terminal import plain, plain_bytes, to_bytes
from termprune.engine.tokens import estimate
from termprune.log.calls import Call
from termprune.pipeline.options import Options
from termprune.settings import settings

MAX_COMMAND_CHARS = 20_000
LARGEST_HOST_LIMIT = 50_000  # the most characters of a command's output that any host shows by default


class Size(NamedTuple):
    """Of an output, counted as it arrives."""

    newlines: int = 0
    line_open: bool = False
    length: int = 0
    masked_length: int = 0
    checksum: int = 0  # importing hashlib would cost every hook 2 ms

    def plus(self, data: bytes, masked: bytes) -> "Size":
        """The checksum is of the masked text. Beside that text, one of the original would give a password away."""
        if not data:
            return self
        newlines, checksum = self.newlines + data.count(b"\n"), zlib.crc32(masked, self.checksum)
        lengths = self.length + len(data), self.masked_length + len(masked)
        return Size(newlines, not data.endswith(b"\n"), *lengths, checksum)


def hash_of(data: bytes) -> str:
    return _hash(zlib.crc32(data), len(data))


def _hash(checksum: int, length: int) -> str:
    return f"{checksum:08x}-{length:x}"


def request_for(call: Call, options: Options) -> Request:
    limit = min(filter(None, [len(options.host_text or ""), options.limit]), default=None)
    request = Request(call.command, call.exit_code, options.task, options.budget, limit, budgets=settings()["budgets"])
    return request._replace(tool=call.tool, numbered_from=options.numbered_from)


def host_tokens(result: Result, size: Size, options: Options) -> int:
    """What the host would have shown of the unpruned output."""
    if options.host_text is not None:
        return estimate(plain(options.host_text))
    if options.limit and size.length > options.limit:
        return result.tokens_raw * options.limit // size.length
    return result.tokens_raw


def figures_of(
    call: Call, size: Size, result: Result, delivered: bool, options: Options, rulebook: Rulebook
) -> dict[str, Any]:
    """`result` was either `delivered` to the agent, or is what pruning would have given."""
    if call.source == "run" and not options.limit:  # some host runs it, though we cannot tell which
        options = options._replace(limit=LARGEST_HOST_LIMIT)
    terminal, host = call.tool == "shell", host_tokens(result, size, options)
    pruned = min(result.tokens, host)
    share = (host - pruned) / max(result.tokens_raw - result.tokens, 1)
    command = mask(call.command, rulebook)[:MAX_COMMAND_CHARS]
    return {
        "terminal": terminal,
        "command": command,
        "program": _program(command, result, rulebook) if terminal else "",
        "family": result.family if terminal else "",
        "line_count": size.newlines + size.line_open,
        "byte_count": size.length,
        "output_hash": _hash(size.checksum, size.masked_length),
        "view_hash": hash_of(mask_bytes(plain_bytes(to_bytes(result.text)), rulebook)) if delivered else "",
        "tokens_raw": result.tokens_raw,
        "tokens_host": host,
        "tokens_shown": pruned if delivered else host,
        "tokens_pruned": pruned,
        "pruned": delivered,
        "rules": json.dumps({rule: round(tokens * share) for rule, tokens in result.rules.items()}),
        "error_lines": result.error_lines,
    }


def _program(masked_command: str, result: Result, rulebook: Rulebook) -> str:
    """Returns the step that printed most, unless masking changed its name."""
    line = rulebook.classify(masked_command)
    return result.program if result.program in line.programs else line.program
