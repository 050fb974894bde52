"""`termprune import`."""

from pathlib import Path

import click

from termprune.errors import TermpruneError

PROBLEMS_NAMED = 5


@click.command("import")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
def import_command(paths: tuple[Path, ...]) -> None:
    """Read agents' histories into the call log.

    Without PATHS, it looks in the usual places of Claude Code, Codex, Gemini CLI, Copilot CLI, OpenCode and VS Code
    chat. PATHS are files or folders of those agents, of mini-swe-agent, or in plain JSON lines. Histories are only
    read, and a second run adds only what is new.
    """
    from rich.console import Console
    from rich.progress import Progress

    from profiler.history import find_histories, import_histories

    chosen = list(paths) or find_histories()
    if not chosen:
        click.echo("No history found in the usual places. Name a file or folder, or try `termprune demo`.")
        return
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Importing", total=None)
        summary = import_histories(chosen, lambda done, total: bar.update(task, completed=done, total=total))
    problems = summary.problems + [summary.others[path] for path in paths if path in summary.others]
    if summary.files or not paths:
        click.echo(summary.describe())
    elif not problems:
        problems = [f"{', '.join(map(str, paths))}: holds no history in any format that termprune knows"]
    if problems:
        raise TermpruneError("; ".join(problems[:PROBLEMS_NAMED]) + ("; and more" if problems[PROBLEMS_NAMED:] else ""))
