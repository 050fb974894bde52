"""The commands that decide what is pruned. The `rules` group has a file of its own."""

import json
import os
import re
from contextlib import closing
from itertools import chain

import click

from profiler import suggestions
from profiler.history.live import update_log
from profiler.report.words import money
from termprune.cli.options import json_option, project_option
from termprune.cli.rules import echo
from termprune.cli.rules import rules as rules
from termprune.errors import TermpruneError
from termprune.log.database import connect_readonly
from termprune.rulefiles import cases, decisions
from termprune.rulefiles.ids import known_ids
from termprune.rulefiles.load import load_rulebook
from termprune.settings import set_paused


@click.command()
@json_option
def suggest(as_json: bool) -> None:
    """Propose rules from the logged calls, best first.

    Each is replayed over the log. Its saving is beyond the rules in force; ~ marks one scaled up from a sample.
    """
    update_log()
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


def _describe(suggestion: suggestions.Suggestion) -> None:
    about = "~" * suggestion.estimated
    dollars = "" if suggestion.saved_usd is None else f" ({money(suggestion.saved_usd)})"
    saving = f"saves {about}{suggestion.saved_tokens:,} tokens{dollars}, " if suggestion.saved_tokens else ""
    calls = f"{about}{suggestion.calls:,} call{'s' * (suggestion.calls != 1)}, " if suggestion.calls else ""
    click.secho(suggestion.id, bold="NO_COLOR" not in os.environ or None, nl=False)
    echo(f"  {saving}{calls}{suggestion.risk} risk")
    details = [suggestion.reason] if suggestion.rules else [suggestion.title, suggestion.reason]
    details += [suggestion.risk_reason, suggestion.instruction and f"Or tell the agent: {suggestion.instruction}"]
    for rule in suggestion.rules:
        details += [f"{rule.id}  {rule.action}  {rule.pattern}", *(f"    {line[:100]}" for line in rule.samples[:2])]
    if not suggestion.rules:
        details += [f"{sample.call_id} {sample.number}| {sample.text[:100]}" for sample in suggestion.samples[:2]]
    for detail in filter(None, details):
        echo(f"    {detail}")
    echo()


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--builtin", is_flag=True, help="Turn on every built-in rule that leaves commands unchanged.")
@project_option
def approve(ids: tuple[str, ...], builtin: bool, for_project: bool) -> None:
    """Put suggestions, packs or features in force.

    An ID may name all of a command's learned rules, or just one. Each approval is a new YAML file.
    One that would lose a pinned line is stopped.
    """
    if not ids and not builtin:
        raise click.UsageError("name an id from `termprune suggest`, or --builtin")
    chosen = _find([name for name in ids if name != "builtin"])
    if builtin or "builtin" in ids:
        _tell(decisions.approve_builtin(os.getcwd(), for_project))
    for suggestion in chosen:
        _tell(decisions.approve(suggestion.id, suggestion.rule_text, os.getcwd(), for_project))


def _tell(decision: decisions.Decision) -> None:
    for line in decision.message.splitlines():
        echo(line)


@click.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
def reject(ids: tuple[str, ...]) -> None:
    """Turn suggestions down, so that they are not made again."""
    chosen = _find(list(ids))
    rulebook = load_rulebook(os.getcwd())
    names = (name for each in chosen for name in (each.id, *(rule.id for rule in each.rules)))
    if approved := next((name for name in names if name in known_ids(rulebook) and rulebook.is_on(name)), None):
        raise TermpruneError(f"{approved} is in force; turn it off with `termprune rules disable {approved}`")
    for suggestion in chosen:
        echo(decisions.reject(suggestion.id, suggestion.rule_text).message)


def _find(ids: list[str]) -> list[suggestions.Suggestion]:
    if not ids:
        return []
    with closing(connect_readonly()) as db:
        return suggestions.find(db, [name.lower() for name in ids], os.getcwd())


@click.command()
@click.argument("call_id", metavar="ID")
@click.argument("lines", nargs=-1, required=True, metavar="LINES...")
@project_option
def pin(call_id: str, lines: tuple[str, ...], for_project: bool) -> None:
    """Save a logged call as a regression case, with the lines that must survive.

    LINES are numbers and ranges as in `termprune show`, such as 41 44-47.
    """
    ranges = [_range(text) for text in ",".join(lines).split(",")]
    with closing(connect_readonly()) as db:
        case = cases.pin(db, call_id, chain.from_iterable(ranges), os.getcwd(), for_project)
    echo(f"Pinned {len(case.keep)} line{'s' * (len(case.keep) > 1)} of {call_id}: {case.path}")


def _range(text: str) -> range:
    match = re.fullmatch(r"(\d{1,12})(?:-(\d{1,12}))?", text.strip())
    if match is None or int(match[1]) > int(match[2] or match[1]):
        raise TermpruneError(f"{text!r} is no line or range; write them like 41 or 44-47")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


@click.command()
def pause() -> None:
    """Stop pruning everywhere, while logging goes on.

    TERMPRUNE_OFF=1 does the same for one process.
    """
    set_paused(True)
    click.echo("Pruning is paused, and calls are still logged. `termprune resume` starts it again.")


@click.command()
def resume() -> None:
    """Start pruning again after `pause`."""
    set_paused(False)
    click.echo("Pruning is resumed.")
