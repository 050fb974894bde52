"""`termprune report`."""

import json
from contextlib import closing

import click

from termprune.errors import TermpruneError

SECTIONS = ("agent", "project", "session", "tool", "command", "line-type", "repeat")
TOP_IN_TABLES = 10


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV that is safe to open in a spreadsheet.")
@click.option("--by", type=click.Choice(SECTIONS, case_sensitive=False), multiple=True, help="Only these tables.")
@click.option(
    "--top",
    type=click.IntRange(1),
    help="Rows in each table. Default: 10; in JSON and CSV, all but for 100 line types.",
)
@click.option("--agent", help="Only this agent's calls, such as claude-code.")
@click.option("--since", metavar="AGE|DATE", help="Only calls since then: 12h, 7d, 2026-03-01.")
@click.option("--project", help="Only this project, by path or folder name.")
@click.option("--session", help="Only this session, by its id or the start of it. Also plots its context.")
@click.option("--tool", help="Only this tool, such as shell or Read.")
@click.option("--command", help="Only this program, such as pytest or 'git diff'.")
def report(
    as_json: bool,
    as_csv: bool,
    by: tuple[str, ...],
    top: int | None,
    agent: str | None,
    since: str | None,
    project: str | None,
    session: str | None,
    tool: str | None,
    command: str | None,
) -> None:
    """Show where the tokens went, what pruning saved, and what it would save.

    Token counts are estimates. Carried tokens and costs need the providers' own usage figures, which come with
    `termprune import`.
    """
    from profiler.report.gather import gather, to_json
    from profiler.report.printing import print_report
    from profiler.report.spreadsheet import to_csv
    from profiler.usage.choosing import choose_scope
    from termprune.log.database import connect_readonly
    from termprune.settings import read_settings

    if as_json and as_csv:
        raise TermpruneError("choose one of --json and --csv")
    read_settings()  # a mistake there would quietly change the prices and the warnings
    with closing(connect_readonly()) as db:
        scope = choose_scope(
            db, since, {"agent": agent, "project": project, "session": session, "tool": tool, "command": command}
        )
        sections = by or tuple(section for section in SECTIONS if getattr(scope, section, None) is None)
        found = gather(db, scope, sections, top or (None if as_json or as_csv else TOP_IN_TABLES))
    if as_json:
        click.echo(json.dumps(to_json(found), indent=2))
    elif as_csv:
        click.echo(to_csv(found).encode(), nl=False)
    elif found.totals.calls:
        print_report(found, with_health=not by)
    elif found.health.days:
        click.echo("No calls match these filters.")
    else:
        click.echo(
            "No calls are logged yet. Run `termprune import` to read your agents' histories, or `termprune demo`."
        )
