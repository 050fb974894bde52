"""The commands that prune output and fetch it back."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from termprune.cli.printing import write
from termprune.cli.show import show_lines
from termprune.engine.budgets import TASKS, check_options
from termprune.engine.terminal import to_bytes
from termprune.errors import RuleError, TermpruneError
from termprune.home import home, in_home, remove_older_than
from termprune.log import retention
from termprune.log.calls import Call
from termprune.log.database import connect, connect_readonly, log_path
from termprune.log.outputs import CHUNK_BYTES
from termprune.log.recap import latest_session
from termprune.log.spool import FAILURE_SUFFIX, spool_folder, spool_path
from termprune.pipeline import recap as recaps
from termprune.pipeline.capture import Capture
from termprune.pipeline.options import Options
from termprune.rulefiles.load import load_rulebook
from termprune.runner.launch import working_folder
from termprune.runner.main import run_command, session_from_environment

session_option = click.option(
    "--session", default="", metavar="ID", help="Log under this session, and fold what it has seen before."
)
task_option = click.option("--task", metavar=f"[{'|'.join(TASKS)}]", help="Scale the budgets for the work at hand.")
budget_option = click.option("--budget", type=int, metavar="TOKENS", help="Keep about this many tokens.")


@click.command()
@click.argument("file", default="-")
@click.option("--command", default="", help="The command that printed the output, which says how to read it.")
@click.option("--exit-code", default="", metavar="INTEGER", help="That command's exit code.")
@session_option
@task_option
@budget_option
@click.option("--json", "as_json", is_flag=True, help="Print the result with its kept lines and omitted ranges.")
def prune(
    file: str, command: str, exit_code: str, session: str, task: str | None, budget: int | None, as_json: bool
) -> None:
    """Prune a file or standard input.

    The built-in rules apply at once, without approval. The original is stored for `show`.

    \b
    pytest 2>&1 | termprune prune --command pytest
    termprune prune build.log --command make --exit-code 2
    """
    if exit_code and not exit_code.removeprefix("-").isdecimal():
        raise TermpruneError(f"the exit code must be a whole number, not {exit_code!r}")
    check_options(task, budget)
    try:
        load_rulebook(working_folder(), explicit=True)
    except RuleError as error:
        click.echo(f"termprune: {error}; the output is not pruned", err=True)
    call = Call("prune", session=session, project=working_folder(), command=command)
    capture = Capture(call, Options(explicit=True, task=task, budget=budget))
    for block in _read_blocks(file):
        capture.feed(block)
        if not capture.prunes and not as_json:
            write(capture.backlog.take(capture.stored_id))
    result = capture.finish(int(exit_code) if exit_code else None)
    if as_json:
        write(json.dumps(result.to_json()).encode() + b"\n")
    else:
        write(to_bytes(result.text) if result.changed else capture.backlog.take(capture.stored_id))


def _read_blocks(file: str) -> Iterator[bytes]:
    try:
        with click.open_file(file, "rb") as source:
            while block := source.read(CHUNK_BYTES):
                yield block
    except OSError as error:
        raise TermpruneError(f"cannot read {file}: {error.strerror}") from None


@click.command(context_settings={"allow_interspersed_args": False})
@click.option("--raw", is_flag=True, help="Log the output, but print it as it comes and add no quiet flags.")
@task_option
@budget_option
@session_option
@click.argument("command", nargs=-1, required=True, type=click.UNPROCESSED)
def run(command: tuple[str, ...], **options: Any) -> None:
    """Run COMMAND, log its output, and print it pruned.

    One argument is a shell line; several are a program and its arguments. Input, signals and the exit status are
    the command's own. A long command gives an update within 5 seconds of new output.

    \b
    termprune run -- pytest -x
    termprune run --budget 4000 -- 'make && make test'
    """
    raise SystemExit(run_command(list(command), **options))


@click.command()
@click.argument("call_id", metavar="ID")
@click.argument("lines", default="", metavar="[FROM-TO]")
@click.option("--grep", metavar="PATTERN", help="Only the lines that match this RE2 pattern.")
@click.option("--like", type=int, metavar="LINE", help="Only the errors or warnings with the same cause as this line.")
@click.option("--column", default=1, help="Where to start in the first line, if it is longer than a page.")
@click.option("--json", "as_json", is_flag=True, help="Print the page as JSON.")
def show(**options: Any) -> None:
    """Print a call's original lines, numbered, a page at a time.

    ID is in the last line of a pruned output. FROM-TO is 40-60, 40- or 40; by default, every line.
    """
    show_lines(**options)


@click.command()
@click.option("--session", metavar="ID", help="By default the agent's own session, or else the latest.")
def recap(session: str | None) -> None:
    """Print a session's commands, outcomes and still-failing checks, with the ids to fetch."""
    with closing(connect_readonly()) as db:
        session = session or session_from_environment()[1] or latest_session(db)
        text = recaps.recap(db, session)
    if not text:
        raise TermpruneError(f"no commands are logged for session {session!r}")
    click.echo(text, nl=False)


@click.command()
@click.argument("call_id", required=False, metavar="[ID]")
@click.option("--session", metavar="ID", help="Forget every call of this session.")
@click.option("--all", "everything", is_flag=True, help="Forget every call.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask before forgetting every call.")
def forget(call_id: str | None, session: str | None, everything: bool, yes: bool) -> None:
    """Delete a call, a session or everything from the log.

    Rules, approvals and pinned cases stay, and so do the agents' own histories.
    """
    if sum(map(bool, (call_id, session, everything))) != 1:
        raise TermpruneError("name one thing to forget: an ID, --session ID or --all")
    if everything and not yes:
        click.confirm("Delete every logged call?", abort=True)
    count = 0
    for path in filter(os.path.exists, (log_path(), spool_path())):
        with closing(connect(path)) as db:
            count += retention.forget(db, call_id.strip().lower() if call_id else None, session or None)
    if not count and not everything:
        raise TermpruneError(f"no call has the id {call_id!r}" if call_id else f"no session has the id {session!r}")
    shutil.rmtree(in_home("cache"), ignore_errors=True)
    remove_older_than(0, spool_folder(), FAILURE_SUFFIX)
    click.echo(f"Forgot {count} call{'s' * (count != 1)}.")
    if set_aside := sorted(Path(home()).glob("**/*.damaged-*")):
        click.echo("Damaged logs that were set aside may still hold calls; delete them yourself:")
        click.echo("\n".join(map(str, set_aside)))
