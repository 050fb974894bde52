"""`termprune` and `termprune demo`."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from termprune.cli.report import report

# Python's 5 ms would let work on other threads hold up each of the many small steps of answering a key.
THREAD_SWITCH_SECONDS = 0.0005


@click.command()
def open_profiler() -> None:
    """Open the profiler. With an empty log it offers to import the histories it finds, or the demo."""
    if _run_app(os.getcwd(), demo=False) == "demo":
        _run_demo()


@click.command()
def demo() -> None:
    """Open the profiler on bundled data.

    It runs in a throw-away home, so nothing that you approve there applies to your agents.
    """
    _run_demo()


@contextmanager
def demo_home() -> Iterator[str]:
    """Makes a temporary folder the home, filled with the demo. Yields a project folder that is as short-lived."""
    import tempfile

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


def _run_demo() -> None:
    click.echo("Loading the demo…", err=True)
    with demo_home() as project:
        _run_app(project, demo=True)


def _run_app(project: str, demo: bool) -> str | None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        click.echo("The profiler needs a terminal, so this is `termprune report` instead.", err=True)
        click.get_current_context().invoke(report)
        return None
    from profiler.tui.background import Background
    from termprune.log.database import connect

    connect().close()  # a log that cannot be opened is a one-line error, not an empty screen
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    background = Background()
    background.prepare_overview()
    from profiler.tui.app import ProfilerApp

    gc.freeze()  # each full collection would go through all that was imported, and hold up a key
    app = ProfilerApp(project, demo, background)
    choice = app.run()
    if app.return_code:
        sys.exit(app.return_code)
    return choice
