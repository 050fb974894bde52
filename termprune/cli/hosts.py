"""The commands that connect termprune to agents."""

import json
import os
import sys

import click

from termprune.cli.checkup import examine, is_pruning
from termprune.cli.printing import printable
from termprune.errors import TermpruneError
from termprune.home import make_private_folder
from termprune.hosts.install import changes
from termprune.hosts.install.program import path_problem
from termprune.hosts.install.setups import ALLOW_SHOW, HOSTS, PREFIX, RUN_TOOL, Host
from termprune.log.spool import spool_folder

host_argument = click.argument("name", metavar="HOST", type=click.Choice(list(HOSTS), case_sensitive=False))
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask. Nothing is asked without a terminal, either.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show the change and stop.")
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
def init(name: str, yes: bool, dry_run: bool, allow_show: bool | None, run_tool: bool | None) -> None:
    """Connect an agent, so that its tool calls are logged.

    HOST is claude-code, codex, gemini, copilot, opencode, vscode or cursor. Shows the change, backs your files up and
    keeps all else in them. Nothing is pruned until you approve rules.
    """
    host = HOSTS[name]
    possible, present = {addition.purpose for addition in host.additions()}, changes.installed(host)
    if run_tool and RUN_TOOL not in possible:
        raise TermpruneError(f"--run-tool is for cursor and codex; {name} has no need of it")
    asks = not yes and not dry_run and sys.stdin.isatty()
    offers_rule = allow_show is None and ALLOW_SHOW in possible - present
    if offers_rule and asks:
        allow_show = click.confirm("Let the agent run `termprune show` (it only reads) without asking?", default=True)
    wanted = host.purposes(
        allow_show=ALLOW_SHOW in present if allow_show is None else allow_show,
        run_tool=RUN_TOOL in present if run_tool is None else run_tool,
    )
    is_changed = _carry_out(host, changes.plan(host, wanted), asks, dry_run)
    if dry_run:
        return
    if PREFIX in wanted:
        make_private_folder(spool_folder())  # the sandbox can be opened only to a folder that exists
    click.echo(f"Set up {name}. Restart it if it is running." if is_changed else f"{name} is already set up.")
    if not is_pruning(os.getcwd()):
        click.echo("Output is pruned once you approve rules: in `termprune`, or with `termprune approve --builtin`.")
    offer = "Add --allow-show to let the agent run `termprune show` without asking." if offers_rule and not asks else ""
    for note in filter(None, [host.note, host.limit and f"Note: {host.limit}.", offer, path_problem()]):
        click.echo(note)


@click.command()
@host_argument
@yes_option
@dry_run_option
def uninstall(name: str, yes: bool, dry_run: bool) -> None:
    """Remove exactly what `init` added to an agent. The log and your rules stay."""
    host = HOSTS[name]
    plan = changes.plan(host, ())
    if not plan.changes:
        click.echo(f"termprune is not installed in {name}.")
    elif _carry_out(host, plan, not yes and sys.stdin.isatty(), dry_run):
        click.echo(f"Removed termprune from {name}. Restart it if it is running, or it will look for what is gone.")


def _carry_out(host: Host, plan: changes.Plan, asks: bool, dry_run: bool) -> bool:
    for change in plan.changes:
        for line in change.diff().splitlines():
            _echo(line, {"+": "green", "-": "red"}.get(line[:1]))
        click.echo()
    for skipped in plan.skipped:
        click.echo(skipped)
    if dry_run or not plan.changes:
        return False
    if asks:
        click.confirm("Make these changes?", default=True, abort=True)
    if changes.apply(host, plan.changes):
        click.echo(f"Your files as they were: {changes.backup_folder(host)}")
    return True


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
