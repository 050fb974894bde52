"""Rewrites the generated part of docs/commands.md from the commands' own help.

.venv/bin/python scripts/command_reference.py
"""

import inspect
import textwrap
from collections.abc import Iterator
from pathlib import Path

import click

from termprune.cli.root import SECTIONS, root

PAGE = Path(__file__).resolve().parent.parent / "docs" / "commands.md"
MARKER = "<!-- scripts/command_reference.py writes the rest of this page from the commands' help. -->\n"


def page() -> str:
    context = click.Context(root, info_name="termprune")
    blocks = [PAGE.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER.rstrip()]
    for title, names in SECTIONS.values():
        blocks.append(f"## {title}")
        for name in names:
            blocks += _described(root, name, context)
    return "\n\n".join(blocks) + "\n"


def _described(group: click.Group, name: str, parent: click.Context) -> Iterator[str]:
    command = group.get_command(parent, name)
    assert command and command.help, f"{name} has no help"
    context = click.Context(command, parent, info_name=name)
    yield f"### {context.command_path.removeprefix('termprune ')}"
    options = [each for each in command.params if isinstance(each, click.Option) and not each.hidden]
    usage = [piece for piece in command.collect_usage_pieces(context) if options or piece != "[OPTIONS]"]
    yield f"    {' '.join([context.command_path, *usage])}"
    yield from map(_paragraph, inspect.cleandoc(command.help).split("\n\n"))
    if options:
        yield "\n".join(["| Option | Effect |", "|---|---|", *(_row(option, context) for option in options)])
    if isinstance(command, click.Group):
        for subcommand in command.list_commands(context):
            yield from _described(command, subcommand, context)


def _paragraph(text: str) -> str:
    is_example = text.startswith("\b\n")
    return textwrap.indent(text[2:], "    ") if is_example else text


def _row(option: click.Option, context: click.Context) -> str:
    record = option.get_help_record(context)
    assert record and option.help, f"{context.command_path} {option.opts[0]} has no help"
    names, effect = (text.replace("|", "\\|") for text in (record[0], option.help))
    return f"| `{names}` | {effect} |"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
