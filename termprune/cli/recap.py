"""`termprune recap`."""

from contextlib import closing

import click

from termprune.errors import TermpruneError
from termprune.log.database import connect_readonly
from termprune.pipeline import recap as recaps
from termprune.runner.main import session_from_environment


@click.command()
@click.option("--session", metavar="ID", help="By default the agent's own session, or else the latest.")
def recap(session: str | None) -> None:
    """Print a session's commands, outcomes and still-failing checks, with the ids to fetch."""
    with closing(connect_readonly()) as db:
        session = session or session_from_environment()[1] or recaps.latest_session(db)
        text = recaps.recap(db, session)
    if not text:
        raise TermpruneError(f"no commands are logged for session {session!r}")
    click.echo(text, nl=False)
