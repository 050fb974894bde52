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
    while block:
        capture.feed(block)
        if not capture.prunes and not as_json:
            write(capture.backlog.take(capture.stored_id))
        block = next(blocks, b"")
    result = capture.finish(exit_code)
    if as_json:
        write(json.dumps(result.to_json()).encode() + b"\n")
    elif result.changed:
        write(to_bytes(result.text))
    else:
        write(capture.backlog.take(capture.stored_id))
    return 0


def _blocks(file: str) -> Iterator[bytes]:
    try:
        with open(sys.stdin.fileno() if file == "-" else file, "rb", closefd=file != "-") as source:
            while block := source.read(CHUNK_BYTES):
                yield block
    except OSError as error:
        raise TermpruneError(f"cannot read {file}: {error.strerror}") from None
