"""The commands that connect termprune to agents."""

import json
import os
import sys
import textwrap

import click

from termprune.cli.checkup import examine, is_pruning
from termprune.cli.printing import printable
from termprune.errors import TermpruneError
from termprune.home import make_private_folder
from termprune.hosts.install import backups, changes
from termprune.hosts.install.program import path_problem
from termprune.hosts.install.setups import ALLOW_SHOW, HOSTS, PLUGIN, PREFIX, RUN_TOOL, Host
from termprune.log.spool import spool_folder

host_argument = click.argument("name", metavar="[HOST]", type=click.Choice(list(HOSTS), False), required=False)
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask. Nothing is asked without a terminal, either.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show the change and stop.")
LONGEST_OWN_DIFF = 12  # lines
LEVEL_COLOURS = {"ok": "green", "note": None, "warning": "yellow", "problem": "red"}


@click.command()
@host_argument
@yes_option
@dry_run_option
@click.option(
    "--allow-show/--no-allow-show",
    default=None,
    help="Let the agent run `termprune show`, and nothing else, without asking you. Offered if not given.",
)
@click.option(
    "--run-tool/--no-run-tool",
    default=None,
    help="For cursor and codex: add an MCP tool that runs commands and prunes their output."
    " The host's shell rules and sandbox do not apply to it.",
)
@click.option(
    "--no-plugin",
    is_flag=True,
    help="For a Claude Code that loads no mods: use command hooks, which are slower and cannot prune failures.",
)
def init(
    name: str | None, yes: bool, dry_run: bool, allow_show: bool | None, run_tool: bool | None, no_plugin: bool
) -> None:
    """Connect your agents, so that their tool calls are logged.

    HOST is claude-code, codex, gemini, copilot, opencode, vscode or cursor. Without it, every one that is installed is
    connected. Shows the change, backs your files up and keeps all else in them. Nothing is pruned until you approve
    rules.
    """
    hosts = [HOSTS[name]] if name else [host for host in HOSTS.values() if host.is_found()]
    if not hosts:
        raise TermpruneError(f"found no agent on this machine; name one of {', '.join(HOSTS)}")
    if run_tool and not any(RUN_TOOL in host.adds for host in hosts):
        raise TermpruneError("--run-tool is for cursor and codex; other agents have no need of it")
    asks = not yes and not dry_run and sys.stdin.isatty()
    lacks_rule = allow_show is None and any(ALLOW_SHOW in host.adds.keys() - changes.installed(host) for host in hosts)
    if lacks_rule and asks and name:
        allow_show = click.confirm("Let the agent run `termprune show` (it only reads) without asking?", default=True)
    choices = {ALLOW_SHOW: allow_show, RUN_TOOL: run_tool, PLUGIN: not no_plugin}
    plans = _carry_out({host.name: _wanted(host, choices) for host in hosts}, "Connect", asks, dry_run)
    if dry_run:
        return
    for host, wanted, made, _ in plans:
        if PREFIX in wanted:
            make_private_folder(spool_folder())  # the sandbox can be opened only to a folder that exists
        click.echo(f"Set up {host.name}. Restart it if it is running." if made else f"{host.name} is already set up.")
        for note in filter(None, [host.note, host.limit and f"Note: {host.limit}."]):
            click.echo(textwrap.indent(note, "  "))
    if not is_pruning(os.getcwd()):
        click.echo("Output is pruned once you approve rules: in `termprune`, or with `termprune approve --builtin`.")
    if lacks_rule and allow_show is None:
        click.echo("Add --allow-show to let the agent run `termprune show` without asking.")
    if problem := path_problem():
        click.echo(problem)


def _wanted(host: Host, choices: dict[str, bool | None]) -> set[str]:
    """A choice that was not given stays as an earlier `init` left it."""
    present = changes.installed(host)
    return host.purposes(
        chosen={each for each, choice in choices.items() if choice or (choice is None and each in present)}
    )


@click.command()
@host_argument
@yes_option
@dry_run_option
def uninstall(name: str | None, yes: bool, dry_run: bool) -> None:
    """Remove exactly what `init` added to HOST, or to every agent. The log and your rules stay."""
    nothing: dict[str, set[str]] = {each: set() for each in ([name] if name else HOSTS)}
    plans = _carry_out(nothing, "Disconnect", not yes and sys.stdin.isatty(), dry_run)
    if not (changed := ", ".join(plan.host.name for plan in plans if plan.changes)):
        click.echo(f"termprune is not installed in {name or 'any agent'}.")
    elif not dry_run:
        click.echo(f"Removed termprune from {changed}. Restart what is running, or it will look for what is gone.")


def _carry_out(wanted: dict[str, set[str]], verb: str, asks: bool, dry_run: bool) -> list[changes.Plan]:
    """Shows what would leave each host with its wanted purposes, and does it after one confirmation."""
    if not dry_run:
        backups.move_out_of_home()
    plans = [changes.plan(HOSTS[name], purposes) for name, purposes in wanted.items()]
    for plan in plans:
        for change in plan.changes:
            lines = change.diff().splitlines()
            if change.own and len(lines) > LONGEST_OWN_DIFF and not dry_run:
                lines[2:] = ["(a file of termprune's own; --dry-run shows it)"]
            for line in [*lines, ""]:
                _echo(line, {"+": "green", "-": "red"}.get(line[:1]))
        for note in plan.notes:
            click.echo(note)
    if not dry_run and (changed := ", ".join(plan.host.name for plan in plans if plan.changes)):
        if asks:
            click.confirm(f"{verb} {changed} with these changes?", default=True, abort=True)
        for plan in plans:
            for backup in changes.apply(plan):
                click.echo(f"Your file as it was: {backup}")
    return plans


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a list of {topic, level, message}.")
def doctor(as_json: bool) -> None:
    """Check each agent's hooks, the rules and the log, and show what last went wrong.

    Exits 1 if it finds a problem that stops logging or pruning.
    """
    findings = examine(os.getcwd())
    if as_json:
        click.echo(json.dumps([finding._asdict() for finding in findings], indent=2))
    else:
        for topic, level, message in findings:
            _echo(f"{level:<8} {topic:<12} {message}", LEVEL_COLOURS[level])
    sys.exit(any(finding.level == "problem" for finding in findings))


def _echo(line: str, colour: str | None) -> None:
    click.secho(printable(line), fg=None if os.environ.get("NO_COLOR") else colour)
