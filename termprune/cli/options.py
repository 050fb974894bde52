"""Options that several commands share."""

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
project_option = click.option(
    "--project", "for_project", is_flag=True, help="Save in the project's .termprune/, to commit, not in your home."
)
