"""What `termprune prune` does."""

import json
import sys
from collections.abc import Iterator

from termprune.cli.quick import write
from termprune.engine.budgets import check_options
from termprune.engine.terminal import to_bytes
from termprune.errors import RuleError, TermpruneError
from termprune.log.calls import Call
from termprune.log.outputs import CHUNK_BYTES
from termprune.pipeline.capture import Capture
from termprune.pipeline.options import Options
from termprune.rulefiles.load import load_rulebook
from termprune.runner.launch import working_folder


def prune_file(
    file: str = "-",
    command: str = "",
    exit_code: int | None = None,
    session: str = "",
    task: str | None = None,
    budget: int | None = None,
    as_json: bool = False,
) -> int:
    check_options(task, budget)
    blocks = _blocks(file)
    block = next(blocks, b"")
    project = working_folder()
    try:
        load_rulebook(project, explicit=True)
    except RuleError as error:
        print(f"termprune: {error}; the output is not pruned", file=sys.stderr)
    call = Call("prune", session=session, project=project, command=command)
    capture = Capture(call, Options(explicit=True, task=task, budget=budget))
    unsent = Unsent()
    while block:
        capture.feed(block)
        unsent.add(block)
        if not capture.prunes and not as_json:
            unsent.send(capture)
        block = next(blocks, b"")
    result = capture.finish(exit_code)
    if as_json:
        write(json.dumps(result.to_json()).encode() + b"\n")
    elif result.changed:
        write(to_bytes(result.text))
    else:
        unsent.send(capture)
    return 0


class Unsent:
    """The raw output, in case it has to pass through. Of a large one, the start is read back from the log."""

    MAX_BLOCKS = 16

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._lines_dropped = 0

    def add(self, block: bytes) -> None:
        self._blocks.append(block)
        if len(self._blocks) > self.MAX_BLOCKS:
            self._lines_dropped += self._blocks.pop(0).count(b"\n") or not self._lines_dropped

    def send(self, capture: Capture) -> None:
        if self._lines_dropped:
            write(f"[1-{self._lines_dropped + 1}: too large to hold: termprune show {capture.id} FROM-TO]\n".encode())
        write(b"".join(self._blocks))
        self._blocks, self._lines_dropped = [], 0


def _blocks(file: str) -> Iterator[bytes]:
    try:
        with open(sys.stdin.fileno() if file == "-" else file, "rb", closefd=file != "-") as source:
            while block := source.read(CHUNK_BYTES):
                yield block
    except OSError as error:
        raise TermpruneError(f"cannot read {file}: {error.strerror}") from None
