"""`cluster`, `suggest`, `approve` and `reject`. Each imports what it needs, so that none waits for another's."""

import json
import os
from contextlib import closing
from typing import TYPE_CHECKING

import click

from termprune.engine.terminal import displayed

if TYPE_CHECKING:
    from profiler.suggestions import Suggestion

as_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
for_project_option = click.option(
    "--project", "for_project", is_flag=True, help="Save in the project's .termprune/, to commit, not in your home."
)


def echo(text: str = "") -> None:
    """Prints a line that may quote captured output, which must not drive the terminal."""
    click.echo(displayed(text.replace("\r", " ").replace("\n", " ")))


@click.command()
@click.argument("file")
@as_json_option
def cluster(file: str, as_json: bool) -> None:
    """Group the lines of a log by type, with the most tokens first.

    FILE may be - for standard input.
    """
    from termprune.cli.cluster import print_clusters

    print_clusters(file, as_json)


@click.command()
@as_json_option
def suggest(as_json: bool) -> None:
    """Propose rules from the logged calls, best first.

    Each is replayed over the log. Its saving is beyond the rules in force; ~ marks one scaled up from a sample.
    """
    from profiler import suggestions
    from termprune.log.database import connect_readonly

    with closing(connect_readonly()) as db:
        found = suggestions.suggest(db, os.getcwd())
    if as_json:
        click.echo(json.dumps([suggestion.to_json() for suggestion in found], indent=2))
        return
    for suggestion in found:
        _describe(suggestion)
    if found:
        echo("Decide with `termprune approve ID` or `termprune reject ID`, or run `termprune` to see previews.")
    else:
        echo("Nothing to suggest. Log more calls with `termprune import` or `termprune init HOST`.")


def _describe(suggestion: "Suggestion") -> None:
    about = "~" * suggestion.estimated
    saving = (
        ""
        if suggestion.kind == "quiet" or not suggestion.calls
        else f"saves {about}{suggestion.saved_tokens:,} tokens, "
    )
    calls = f"{about}{suggestion.calls:,} call{'s' * (suggestion.calls != 1)}, " if suggestion.calls else ""
    click.secho(suggestion.id, bold="NO_COLOR" not in os.environ or None, nl=False)
    echo(f"  {saving}{calls}{suggestion.risk} risk")
    details = [suggestion.title[:200], f"match: {suggestion.pattern}" if suggestion.editable else suggestion.reason]
    details += [suggestion.risk_reason, suggestion.instruction and f"Or tell the agent: {suggestion.instruction}"]
    details += [f"{sample.call_id} {sample.number}| {sample.text[:100]}" for sample in suggestion.samples[:2]]
    for detail in filter(None, details):
        echo(f"    {detail}")
    echo()


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--builtin", is_flag=True, help="Turn on every built-in rule that leaves commands unchanged.")
@for_project_option
def approve(ids: tuple[str, ...], builtin: bool, for_project: bool) -> None:
    """Put suggestions, packs or features in force.

    Each approval is a new YAML file. One that would lose a pinned line is stopped.
    """
    from termprune.rulefiles import decisions

    if not ids and not builtin:
        raise click.UsageError("name an id from `termprune suggest`, or --builtin")
    chosen = _find([name for name in ids if name != "builtin"])
    if builtin or "builtin" in ids:
        echo(decisions.approve_builtin(os.getcwd(), for_project).message)
    for suggestion in chosen:
        echo(decisions.approve(suggestion.id, suggestion.rule_text, os.getcwd(), for_project).message)


@click.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
def reject(ids: tuple[str, ...]) -> None:
    """Turn suggestions down, so that they are not made again."""
    from termprune.errors import TermpruneError
    from termprune.rulefiles import decisions
    from termprune.rulefiles.load import load_rulebook

    chosen = _find(list(ids))
    rulebook = load_rulebook(os.getcwd())
    if approved := next((each.id for each in chosen if rulebook.is_on(each.id)), None):
        raise TermpruneError(f"{approved} is in force; turn it off with `termprune rules disable {approved}`")
    for suggestion in chosen:
        echo(decisions.reject(suggestion.id, suggestion.rule_text).message)


def _find(ids: list[str]) -> "list[Suggestion]":
    if not ids:
        return []
    from profiler.suggestions import find
    from termprune.log.database import connect_readonly

    with closing(connect_readonly()) as db:
        return find(db, [name.lower() for name in ids], os.getcwd())
