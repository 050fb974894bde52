"""However a person has written Codex's `config.toml`, `init` keeps its meaning and `uninstall` restores its bytes."""

import random
import tomllib
from pathlib import Path

import pytest

from termprune.hosts.install import changes
from termprune.hosts.install.setups import HOSTS, RUN_TOOL

# One of each list is chosen. Those without a header must come first.
SECTIONS = [
    ["", 'model = "gpt-5.5"  # mine\n', "# only a comment\n"],
    [
        "",
        '[shell_environment_policy]\ninherit = "core"\n',
        '[shell_environment_policy]\nset = { CI = "1" }\n',
        '[shell_environment_policy]\nset.CI = "1"\n',
        '[shell_environment_policy.set]\nCI = "1"\n',
        'shell_environment_policy.inherit = "core"\n',
        'shell_environment_policy = { inherit = "core" }\n',
    ],
    [
        "",
        "[sandbox_workspace_write]\nnetwork_access = true\n",
        "[sandbox_workspace_write]\nwritable_roots = []\n",
        '[sandbox_workspace_write]\nwritable_roots = ["/a"]  # mine\n',
        '[sandbox_workspace_write]\nwritable_roots = [\n  "/a",  # mine\n]\n',
        "sandbox_workspace_write.network_access = true\n",
    ],
    ["", '[mcp_servers.db]\ncommand = "db"\n', '[mcp_servers]\ndb = { command = "db" }\n'],
    ["", '# trusted\n[projects."/a b"]\ntrust_level = "trusted"\n'],
    ["", '# later\n[mcp_servers.web]\ncommand = "web"\n[mcp_servers.web.env]\nA = "1"\n'],
]


def random_config(chance):
    sections = [chance.choice(choices) for choices in SECTIONS]
    text = chance.choice(["", "\n"]).join(filter(None, sorted(sections, key=lambda section: "[" in section[:11])))
    text = text.removesuffix("\n") if chance.random() < 0.2 else text
    return "\ufeff" + text.replace("\n", "\r\n") if text and chance.random() < 0.2 else text


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    return whole[: len(part)] == part if isinstance(part, list) else whole == part


@pytest.mark.parametrize("seed", [*range(30), 113, 142])
def test_init_adds_to_any_layout_and_uninstall_takes_it_back(seed):
    host, text = HOSTS["codex"], random_config(random.Random(seed))
    config = Path.home() / ".codex/config.toml"
    config.parent.mkdir()
    config.write_bytes(text.encode())
    changes.apply(changes.plan(host, host.purposes({RUN_TOOL})))
    installed = tomllib.loads(config.read_text("utf-8-sig"))
    assert holds(installed, tomllib.loads(text.removeprefix("\ufeff")))
    assert installed["shell_environment_policy"]["set"]["SHLVL"] == "2"
    assert installed["sandbox_workspace_write"]["writable_roots"][-1].endswith("spool")
    assert installed["mcp_servers"]["termprune"]["args"][-1] == "--run-tool"
    changes.apply(changes.plan(host, ()))
    assert (config.read_bytes().decode() if config.exists() else "") == text
