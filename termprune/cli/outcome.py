"""`termprune outcome`."""

import os
from contextlib import closing

import click

from profiler.health.outcomes import OUTCOMES, latest_session, record_outcome
from termprune.log.database import connect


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
        logged = db.execute("SELECT 1 FROM calls WHERE session = ? LIMIT 1", (session,)).fetchone()
    remark = "" if logged else " No call of that session is logged yet: check the id, or import its history."
    click.echo(f"Recorded {result} for session {session!r}.{remark}")
