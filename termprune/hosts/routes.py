"""What our route to each host can deliver, for the figures that must not promise more."""

from contextlib import suppress

from termprune.errors import TermpruneError
from termprune.hosts.install.changes import installed
from termprune.hosts.install.setups import HOOKS, HOSTS


def can_prune(agent: str, tool: str, terminal: bool, failed: bool) -> bool:
    """An agent that is no host of ours is taken to call `run` or the API, which reach every call."""
    if agent not in HOSTS:
        return True
    reach = HOSTS[agent].reach
    if terminal:
        return "terminal" in reach
    return not failed and ("tools" in reach or ("mcp" in reach and tool.startswith("mcp__")))


def can_shrink_history(agent: str) -> bool:
    return agent not in HOSTS or "history" in HOSTS[agent].reach


def connected_agents() -> set[str]:
    """Returns the hosts whose settings hold our hooks. Settings that cannot be read count as not holding them."""
    connected = set()
    for name, host in HOSTS.items():
        with suppress(TermpruneError):
            if HOOKS in installed(host):
                connected.add(name)
    return connected
