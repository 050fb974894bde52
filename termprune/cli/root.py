"""The root of the command line. Each section of `--help` is a module, imported when one of its commands is used."""

import sqlite3
from importlib import import_module
from keyword import iskeyword
from typing import Any

import click

from termprune.cli.printing import complain
from termprune.errors import TermpruneError

SECTIONS = {
    "profiling": ("See where the tokens go", ["demo", "import", "report", "cluster", "outcome", "export"]),
    "deciding": ("Decide what is pruned", ["suggest", "approve", "reject", "rules", "pin", "pause", "resume"]),
    "pruning": ("Prune, and fetch back", ["prune", "run", "show", "recap", "forget"]),
    "hosts": ("Connect agents", ["init", "uninstall", "doctor"]),
    "serving": ("Started by agents and editors", ["hook", "bridge", "mcp"]),
}
MODULES = {name: module for module, (_, names) in SECTIONS.items() for name in names}


def _load(module: str, name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"termprune.cli.{module}"), f"{name}_" if iskeyword(name) else name)
    return command


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(MODULES[cmd_name], cmd_name) if cmd_name in MODULES else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Lists the commands in sections, with whole sentences where click would cut them short."""
        for module, (title, names) in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name, _load(module, name).get_short_help_str(200)) for name in names])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except sqlite3.Error as error:
            ctx.exit(complain(TermpruneError(f"the call log cannot be used: {error}")))
        except BrokenPipeError:
            raise  # click ends quietly
        except (TermpruneError, OSError) as error:
            ctx.exit(complain(error))
        except KeyboardInterrupt:
            ctx.exit(130)


@click.group(cls=LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="termprune")
@click.pass_context
def root(context: click.Context) -> None:
    """See where a coding agent's tokens go, and prune its terminal output without losing the evidence.

    With no command, opens the profiler. New here? Try `termprune demo`, then `termprune init HOST`.
    """
    if context.invoked_subcommand is None:
        context.invoke(_load("profiling", "open_profiler"))
