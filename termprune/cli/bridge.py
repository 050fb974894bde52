"""`termprune bridge`."""

import click


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # many clients pass it unasked
def bridge() -> None:
    """Serve editors over LSP on standard input and output.

    Logs the output that an editor sends and prunes it by the approved rules. Also serves logged calls as documents,
    and checks rule files as they are typed.
    """
    from lsp_bridge.app import serve  # pygls takes half a second to import, which `--help` can do without

    serve()
