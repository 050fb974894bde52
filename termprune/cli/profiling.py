"""The commands that show where the tokens go.

The importer, the report and the app each take 50 ms or more to load, so a command imports only the one it uses.
"""

import gc
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, cast

import click

from profiler import clustering
from termprune.cli.options import json_option
from termprune.cli.printing import write
from termprune.engine.terminal import plain, split_lines
from termprune.errors import TermpruneError
from termprune.log.database import connect, connect_readonly
from termprune.log.listings import is_empty
from termprune.log.outcomes import OUTCOMES, latest_session, record_outcome
from termprune.log.scope import Scope, names_in
from termprune.log.totals import breakdown
from termprune.settings import read_settings

REPORT_TABLES = ("model", "day", "agent", "project", "session", "tool", "command", "line-type", "repeat")
TOP_IN_TABLES = 10
PROBLEMS_NAMED = 5
# Python's 5 ms would let work on other threads hold up each of the many small steps of answering a key.
THREAD_SWITCH_SECONDS = 0.0005


@click.command()
def open_profiler() -> None:
    """Open the profiler. With an empty log it offers to import the histories it finds, or the demo."""
    if _run_app(os.getcwd(), demo=False) == "demo":
        click.get_current_context().invoke(demo)


@click.command()
def demo() -> None:
    """Open the profiler on bundled data.

    It runs in a throw-away home, so nothing that you approve there applies to your agents.
    """
    click.echo("Loading the demo…", err=True)
    with demo_home() as project:
        _run_app(project, demo=True)


@contextmanager
def demo_home() -> Iterator[str]:
    """Switches to a temporary home that holds the demo, and yields a temporary project folder."""
    from profiler.demo import load_demo
    from profiler.tui.background import wait_for_jobs

    wait_for_jobs()
    own_home = os.environ.get("TERMPRUNE_HOME", "")
    with tempfile.TemporaryDirectory(prefix="termprune-demo-", ignore_cleanup_errors=True) as folder:
        project = os.path.join(folder, "project")
        os.makedirs(os.path.join(project, ".termprune"))
        os.environ["TERMPRUNE_HOME"] = os.path.join(folder, "home")
        try:
            load_demo()
            yield project
        finally:
            wait_for_jobs()
            os.environ["TERMPRUNE_HOME"] = own_home


def _run_app(project: str, demo: bool) -> str | None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        click.echo("The profiler needs a terminal, so this is `termprune report` instead.", err=True)
        click.get_current_context().invoke(report)
        return None
    from profiler.tui.background import Background

    connect().close()  # a log that cannot be opened is a one-line error, not an empty screen
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    background = Background()
    background.prepare(breakdown, Scope(), "tool")  # the calls are added up while Textual is still being imported
    from profiler.tui.app import ProfilerApp

    gc.freeze()  # each full collection would go through all that was imported, and hold up a key
    app = ProfilerApp(project, demo, background)
    choice = app.run()
    if app.return_code:
        sys.exit(app.return_code)
    return choice


@click.command("import")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--forgotten", is_flag=True, help="Also read what `termprune forget` removed.")
def import_(paths: tuple[Path, ...], forgotten: bool) -> None:
    """Read agents' histories into the call log.

    Without PATHS, it looks in the usual places of Claude Code, Codex, Gemini CLI, Copilot CLI, OpenCode, pi and VS Code
    chat. PATHS are files or folders of those agents, of mini-swe-agent, of `termprune export`, or in plain JSON lines.
    Histories are only read, and a second run adds only what is new.
    """
    from rich.console import Console
    from rich.progress import Progress

    from profiler.history import find_histories, import_histories

    if not paths and not find_histories():
        click.echo("No history found in the usual places. Name a file or folder, or try `termprune demo`.")
        return
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Importing", total=None)
        summary = import_histories(
            paths or None, lambda n, total: bar.update(task, completed=n, total=total), forgotten
        )
    problems = summary.problems + [summary.others[path] for path in paths if path in summary.others]
    if summary.files or not paths:
        click.echo(summary.describe())
    elif not problems:
        problems = [f"{', '.join(map(str, paths))}: holds no history in any format that termprune knows"]
    if problems:
        raise TermpruneError("; ".join(problems[:PROBLEMS_NAMED]) + ("; and more" if problems[PROBLEMS_NAMED:] else ""))


@click.command()
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV that is safe to open in a spreadsheet.")
@click.option("--markdown", is_flag=True, help="Print Markdown that is safe to send: no projects, paths or output.")
@click.option("--by", type=click.Choice(REPORT_TABLES, case_sensitive=False), multiple=True, help="Only these tables.")
@click.option(
    "--top",
    type=click.IntRange(1),
    help="Rows in each table. Default: 10; in JSON and CSV, all but for 100 line types.",
)
@click.option("--agent", help="Only this agent's calls, such as claude-code.")
@click.option("--since", metavar="AGE|DATE", help="Only calls since then: 12h, 7d, 2026-03-01.")
@click.option("--until", metavar="AGE|DATE", help="Only calls before then. A date counts as a whole day.")
@click.option("--project", help="Only this project, by path or folder name.")
@click.option("--session", help="Only this session, by its id or the start of it. Also plots its context.")
@click.option("--tool", help="Only this tool, such as shell or Read.")
@click.option("--command", help="Only this program, such as pytest or 'git diff'.")
def report(
    as_json: bool,
    as_csv: bool,
    markdown: bool,
    by: tuple[str, ...],
    top: int | None,
    since: str | None,
    until: str | None,
    **filters: str | None,
) -> None:
    """Show where the money goes, and what to change.

    Token counts of tool output are estimates. Dollars are list prices, and need the providers' own usage figures,
    which come with `termprune import`.
    """
    from profiler.report.gather import gather
    from profiler.report.markdown import TABLES, to_markdown
    from profiler.report.printing import print_report
    from profiler.report.records import to_json
    from profiler.report.spreadsheet import to_csv
    from profiler.usage.choosing import choose_scope, parse_period

    if as_json + as_csv + markdown > 1:
        raise TermpruneError("choose one of --json, --csv and --markdown")
    if markdown and not {*by} <= {*TABLES}:
        raise TermpruneError(f"--markdown has only the tables that are safe to send: {', '.join(TABLES)}")
    read_settings()  # a mistake there would quietly change the prices and the warnings
    rows = None if markdown else top or (None if as_json or as_csv else TOP_IN_TABLES)
    with closing(connect_readonly()) as db:
        scope = choose_scope(db, parse_period(since, until), cast(Any, filters))
        has_calls = not is_empty(db)
        found = gather(db, scope, by or (TABLES if markdown else ()), rows, os.getcwd())
    if as_json:
        click.echo(json.dumps(to_json(found), indent=2))
    elif as_csv:
        click.echo(to_csv(found, is_whole=not by).encode(), nl=False)
    elif markdown:
        click.echo(to_markdown(found, top or TOP_IN_TABLES).encode())
    elif found.summary.totals.calls or found.summary.bill.requests:
        print_report(found, is_whole=not by)
    elif has_calls:
        click.echo("No calls match these filters.")
    else:
        click.echo(
            "No calls are logged yet. Run `termprune import` to read your agents' histories, or `termprune demo`."
        )


@click.command()
@click.argument("file")
@json_option
def cluster(file: str, as_json: bool) -> None:
    """Group the lines of a log by type, with the most tokens first.

    FILE may be - for standard input.
    """
    with click.open_file(file, "rb") as source:
        clusters = clustering.cluster(split_lines(plain(source.read()).removeprefix("\ufeff")))
    if as_json:
        rows = [
            {"template": each.template, "count": len(each.lines), "tokens": each.tokens, "lines": each.lines}
            for each in clusters
        ]
        text = json.dumps(rows)
    else:
        shown = (f"{each.tokens:9,} {len(each.lines):8,} {each.lines[0]:8}  {each.template}" for each in clusters)
        text = "\n".join(["   tokens    lines    first  template", *shown])
    write(f"{text}\n".encode())


@click.command()
@click.argument("result", type=click.Choice(OUTCOMES, case_sensitive=False))
@click.option("--session", metavar="ID", help="The session. By default, the latest one in this folder.")
def outcome(result: str, session: str | None) -> None:
    """Record whether a session's task succeeded.

    Health shows outcomes beside the pruning rate, and the holdout trial compares them. Recording again replaces a
    session's outcome.
    """
    with closing(connect()) as db:
        session = session or latest_session(db, os.getcwd())
        record_outcome(db, session, result)
        logged = names_in(db, "agent", Scope(session=session))
    remark = "" if logged else " No call of that session is logged yet: check the id, or import its history."
    click.echo(f"Recorded {result} for session {session!r}.{remark}")


@click.command()
@click.option("--since", metavar="AGE|DATE", help="Only figures since then: 12h, 7d, 2026-03-01.")
def export(since: str | None) -> None:
    """Print the log's figures for a team to add up.

    It prints one line of JSON for each tool call, request and compaction, with no output text, commands or paths.
    `termprune import` reads these files, and so does DuckDB.
    """
    from profiler.history.live import update_log
    from profiler.history.sharing import exported_lines
    from profiler.usage.choosing import parse_time

    start = parse_time(since, "--since") if since else 0
    read_settings()  # a mistake there would quietly change the prices
    update_log()
    with closing(connect_readonly()) as db:
        sys.stdout.writelines(exported_lines(db, start))
