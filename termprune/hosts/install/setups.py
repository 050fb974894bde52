"""Reads each host's `setup.yaml`: what `init` adds to its files, and what `doctor` should know about it."""

import json
import shlex
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from string import Template
from types import ModuleType
from typing import Any

import yaml

from termprune.home import home
from termprune.hosts.install.additions import KINDS, Addition
from termprune.hosts.install.program import hook_command, program
from termprune.log.spool import spool_folder

HOOKS = "hooks"
PREFIX = "shell prefix"
ALLOW_SHOW = "allow rule for `termprune show`"
RUN_TOOL = "MCP run tool"
PLUGIN, PLUGIN_STAND_IN = "plugin", "hooks in the plugin's place"
_HERE = Path(__file__).parent


@dataclass
class Host:
    source: Path  # the host's folder in this package
    adds: dict[str, list[dict[str, Any]]]  # the additions for each purpose, as `setup.yaml` spells them
    if_silent: str  # why installed hooks may never fire
    program: str  # the command that starts it
    home: str = ""  # a folder that shows that it is installed, if its module's folder does not
    reach: Sequence[str] = ()  # what we can prune there: terminal, tools, mcp, history
    sessions: str = ""  # a glob for files that the host writes in every session
    note: str = ""  # what the person must know after `init`
    limit: str = ""  # what the hooks cannot prune
    without: dict[str, str] = field(default_factory=dict)  # what is left of pruning when a purpose is not installed

    @property
    def name(self) -> str:
        return self.source.name.replace("_", "-")

    @property
    def module(self) -> ModuleType:
        return import_module(f"termprune.hosts.{self.source.name}")

    @property
    def folder(self) -> Path:
        return Path(self.module.folder())

    def is_found(self) -> bool:
        """The two folders that we make for VS Code in Copilot CLI's folder are no sign of Copilot CLI."""
        folder = Path(self.home or self.folder).expanduser()
        is_in_use = folder.is_dir() and {path.name for path in folder.iterdir()} != {"hooks", "instructions"}
        return is_in_use or bool(shutil.which(self.program))

    def additions(self) -> list[Addition]:
        system = "windows" if sys.platform == "win32" else "posix"
        placeholders = _placeholders(self.folder)
        return [
            self._addition(purpose, placeholders, **entry)
            for purpose, entries in self.adds.items()
            for entry in entries
            if entry.get("system", system) == system
        ]

    def purposes(self, chosen: set[str]) -> set[str]:
        """Returns what to install. The allow rule, the run tool and the plugin are the person's choice."""
        unwanted = ({ALLOW_SHOW, RUN_TOOL} - chosen) | {PLUGIN_STAND_IN if PLUGIN in chosen else PLUGIN}
        return {addition.purpose for addition in self.additions()} - unwanted

    def _addition(self, purpose: str, placeholders: dict[str, str], kind: str, path: str, **fields: Any) -> Addition:
        fields.pop("system", None)
        if template := fields.pop("template", None):
            fields["value"] = (self.source / template).read_text(encoding="utf-8")
        in_use = _file_in_use(self.folder / path, self.folder / fields.pop("overridden_by", path))
        return KINDS[kind](in_use, purpose, **_filled(fields, placeholders))


def _placeholders(folder: Path) -> dict[str, str]:
    instructions = (_HERE / "instructions.md").read_text(encoding="utf-8")
    return {
        "folder": str(folder),
        "home": home(),
        "spool": spool_folder(),
        "hook": hook_command(),
        "program": program(),
        "program_for_shell": shlex.quote(program()),
        "program_as_json": json.dumps(program()),
        "instructions": instructions,
        "instructions_as_json": json.dumps(instructions),
    }


def _filled(value: Any, placeholders: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(member, placeholders) for key, member in value.items()}
    if isinstance(value, list):
        return [_filled(member, placeholders) for member in value]
    return Template(value).safe_substitute(placeholders) if isinstance(value, str) else value


def _file_in_use(usual: Path, override: Path) -> Path:
    """Returns the one of two files that the host reads, unless an earlier `init` wrote to the usual one."""
    has_ours = usual.is_file() and b"termprune show" in usual.read_bytes()
    return override if override.is_file() and override.stat().st_size and not has_ours else usual


_hosts = (Host(path.parent, **yaml.safe_load(path.read_bytes())) for path in sorted(_HERE.parent.glob("*/setup.yaml")))
HOSTS = {host.name: host for host in _hosts}
