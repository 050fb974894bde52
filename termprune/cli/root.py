"""The command line's root. It alone names the other packages, and imports a command only when it is used."""

import sqlite3
from importlib import import_module
from typing import Any

import click

from termprune.cli.quick import complain
from termprune.errors import TermpruneError

SECTIONS = {
    "See where the tokens go": {
        "demo": "termprune.cli.app:demo",
        "import": "termprune.cli.importing:import_command",
        "report": "termprune.cli.report:report",
        "cluster": "termprune.cli.suggestions:cluster",
        "outcome": "termprune.cli.outcome:outcome",
    },
    "Decide what is pruned": {
        "suggest": "termprune.cli.suggestions:suggest",
        "approve": "termprune.cli.suggestions:approve",
        "reject": "termprune.cli.suggestions:reject",
        "rules": "termprune.cli.rules:rules",
        "pin": "termprune.cli.rules:pin",
        "pause": "termprune.cli.commands:pause",
        "resume": "termprune.cli.commands:resume",
    },
    "Prune, and fetch back": {
        "prune": "termprune.cli.commands:prune",
        "run": "termprune.cli.run:run",
        "show": "termprune.cli.commands:show",
        "recap": "termprune.cli.recap:recap",
        "forget": "termprune.cli.commands:forget",
    },
    "Connect agents": {
        "init": "termprune.cli.hosts:init",
        "uninstall": "termprune.cli.hosts:uninstall",
        "doctor": "termprune.cli.hosts:doctor",
    },
    "Started by agents and editors": {
        "hook": "termprune.cli.hosts:hook",
        "bridge": "termprune.cli.bridge:bridge",
        "mcp": "termprune.cli.hosts:mcp",
    },
}
COMMANDS = {name: path for commands in SECTIONS.values() for name, path in commands.items()}
PROFILER = "termprune.cli.app:open_profiler"


def _load(name: str) -> click.Command:
    module, attribute = name.split(":")
    command: click.Command = getattr(import_module(module), attribute)
    return command


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """In sections, and with whole sentences where click would cut them short."""
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name, _load(path).get_short_help_str(200)) for name, path in commands.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except sqlite3.Error as error:
            ctx.exit(complain(TermpruneError(f"the call log cannot be used: {error}")))
        except BrokenPipeError:
            raise  # click ends quietly
        except (TermpruneError, OSError) as error:
            ctx.exit(complain(error))


@click.group(cls=LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="termprune")
@click.pass_context
def root(context: click.Context) -> None:
    """See where a coding agent's tokens go, and prune its terminal output without losing the evidence.

    With no command, opens the profiler. New here? Try `termprune demo`, then `termprune init HOST`.
    """
    if context.invoked_subcommand is None:
        context.invoke(_load(PROFILER))
