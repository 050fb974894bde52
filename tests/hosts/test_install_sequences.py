"""No sequence of `init`, hand edits and `uninstall` leaves Claude Code with a setting that names a missing file."""

import json
import random
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from termprune.cli import hosts as commands

PREFIX = "CLAUDE_CODE_SHELL_PREFIX"


def edit(name, change):
    path = Path.home() / ".claude" / name
    path.parent.mkdir(exist_ok=True)
    settings = json.loads(path.read_text()) if path.exists() else {}
    change(settings)
    path.write_text(json.dumps(settings))


def set_prefix(name, value):
    edit(name, lambda settings: settings.setdefault("env", {}).update({PREFIX: value}))


def use_own_prefix():
    script = Path.home() / "audit-then-termprune.sh"
    script.touch()
    set_prefix("settings.json", str(script))


def name_our_prefix(name, template):
    script = Path.home() / ".claude/termprune-shell-prefix"
    if script.exists():
        set_prefix(name, template.format(script))


def remove(pattern):
    for path in Path.home().glob(f".claude/{pattern}"):
        path.unlink()


def run(command, *flags):
    CliRunner().invoke(command, ["claude-code", *flags], catch_exceptions=False)


STEPS = {
    "init": lambda: run(commands.init),
    "init with the allow rule": lambda: run(commands.init, "--allow-show"),
    "uninstall": lambda: run(commands.uninstall),
    "delete the hooks": lambda: edit("settings.json", lambda settings: settings.pop("hooks", None)),
    "delete the variables": lambda: edit("settings.json", lambda settings: settings.pop("env", None)),
    "spoil the sandbox": lambda: edit("settings.json", lambda settings: settings.update(sandbox=False)),
    "delete the instructions": lambda: remove("CLAUDE.md"),
    "delete the backups": lambda: remove("*backup*"),
    "delete the mod": lambda: remove("skills/termprune/hooks/*"),
    "use another prefix": use_own_prefix,
    "wrap our prefix": lambda: name_our_prefix("settings.json", "/usr/bin/env {}"),
    "copy our prefix to the local settings": lambda: name_our_prefix("settings.local.json", "{}"),
}


@pytest.mark.parametrize("seed", range(25))
def test_every_named_prefix_exists(seed):
    names = random.Random(seed).choices(list(STEPS), [3, 1, 3] + [1] * (len(STEPS) - 3), k=7)
    for name in ["init", *names, "uninstall"]:
        STEPS[name]()
        for path in Path.home().glob(".claude/settings*.json"):
            prefix = json.loads(path.read_text()).get("env", {}).get(PREFIX, "")
            assert all(Path(word).exists() for word in prefix.split()), (name, names)
    settings = Path.home() / ".claude/settings.json"
    assert not (settings.exists() and re.search("termprune hook|spool", settings.read_text())), names


def test_a_prefix_of_the_persons_own_is_kept_whatever_its_name():
    use_own_prefix()
    run(commands.init)
    assert "audit-then-termprune.sh" in (Path.home() / ".claude/settings.json").read_text()
