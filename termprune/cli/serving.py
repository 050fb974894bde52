"""The commands that agents and editors start. Each server takes half a second to import, so it loads on use."""

import click

from termprune.hosts import hook as hooks


@click.command()
@click.option("--stay", is_flag=True, help="Read a payload from each line, and answer each with one line.")
def hook(stay: bool) -> None:
    """Log one tool call, and answer with its pruned output. Agents run this, with a payload on standard input."""
    hooks.main(["--stay"] if stay else [])


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # many clients pass it unasked
def bridge() -> None:
    """Serve editors over LSP on standard input and output.

    Logs the output that an editor sends and prunes it by the approved rules. Also serves logged calls as documents,
    and checks rule files as they are typed.
    """
    from lsp_bridge.app import serve

    serve()


@click.command()
@click.option("--run-tool", is_flag=True, help="Also offer termprune_run, to which a host's shell rules do not apply.")
@click.option("--agent", default="", metavar="NAME", help="The host's name in the log.")
def mcp(run_tool: bool, agent: str) -> None:
    """Serve MCP on standard input and output, with the tools termprune_show and termprune_search."""
    from termprune.hosts.mcp_server import Server

    Server(run_tool, agent).serve()
