"""What `init` adds for each host, and what `doctor` should know about it."""

import json
import os
import shlex
import sys
from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from termprune.home import home
from termprune.hosts.hooks.copilot import own_hook_file
from termprune.hosts.install.additions import (
    Addition,
    Block,
    Hook,
    Item,
    OwnFile,
    Required,
    Server,
    ServerTable,
    Setting,
)
from termprune.hosts.install.program import hook_command, program
from termprune.log.spool import spool_folder

HOOKS = "hooks"
PREFIX = "shell prefix"
INSTRUCTIONS = "instructions"
ALLOW_SHOW = "allow rule for `termprune show`"
MCP = "MCP server"
RUN_TOOL = "MCP run tool"
_BEGIN, _END = "<!-- termprune: begin -->", "<!-- termprune: end -->"


class Host(NamedTuple):
    name: str
    additions: Callable[[], list[Addition]]
    folder: Callable[[], Path]
    sessions: str  # a glob, in the folder, for files that the host writes in every session
    if_silent: str  # why installed hooks may never fire
    notes: Sequence[str] = ()
    limit: str = ""  # what the hooks cannot prune
    prunes_with: str = HOOKS  # the purpose without which nothing is pruned


def purposes(host: Host, allow_show: bool, run_tool: bool) -> set[str]:
    """What to install, given the two choices that are the person's."""
    unwanted = {purpose for purpose, is_chosen in ((ALLOW_SHOW, allow_show), (RUN_TOOL, run_tool)) if not is_chosen}
    return {addition.purpose for addition in host.additions()} - unwanted


def _folder(variable: str, default: str, *below: str) -> Callable[[], Path]:
    return lambda: Path(os.environ.get(variable) or default, *below).expanduser()


_claude = _folder("CLAUDE_CONFIG_DIR", "~/.claude")
_codex = _folder("CODEX_HOME", "~/.codex")
_gemini = _folder("GEMINI_CLI_HOME", "~", ".gemini")
_copilot = _folder("COPILOT_HOME", "~/.copilot")
_opencode = _folder("XDG_CONFIG_HOME", "~/.config", "opencode")
_opencode_data = _folder("XDG_DATA_HOME", "~/.local/share", "opencode")


def _template(name: str, **values: str) -> str:
    text = files("termprune.hosts.install").joinpath("templates", name).read_text(encoding="utf-8")
    for key, value in values.items():
        text = text.replace(f"@{key}@", value)
    return text


def _json(value: Any) -> str:
    return json.dumps(value, indent=2) + "\n"


def _grouped_hooks(path: Path, *events: str) -> list[Addition]:
    group = {"hooks": [{"type": "command", "command": hook_command()}]}
    return [Hook(path, HOOKS, ("hooks", event), group) for event in events]


def _instructions(path: Path) -> Block:
    content = f"{_BEGIN}\n{_template('instructions.md')}{_END}"
    return Block(path, INSTRUCTIONS, content, f"{_BEGIN}(?s:(?!{_BEGIN}).)*?{_END}")


def _in_use(preferred: Path, usual: Path, mark: str) -> Path:
    """The one of two files that the host reads, unless an earlier `init` left its `mark` in the usual one."""
    is_marked = usual.is_file() and mark.encode() in usual.read_bytes()
    return preferred if preferred.is_file() and preferred.stat().st_size and not is_marked else usual


def _claude_code_additions() -> list[Addition]:
    settings = _claude() / "settings.json"
    script = _claude() / "termprune-shell-prefix"
    prefix = [
        OwnFile(script, PREFIX, _template("shell-prefix.sh", PROGRAM=shlex.quote(program())), executable=True),
        Setting(settings, PREFIX, ("env", "CLAUDE_CODE_SHELL_PREFIX"), str(script)),
        Item(settings, PREFIX, ("sandbox", "filesystem", "allowWrite"), spool_folder()),
    ]
    return [
        *([] if sys.platform == "win32" else prefix),
        *_grouped_hooks(settings, "SessionStart", "PostToolUse", "PostToolUseFailure", "PostCompact"),
        Item(settings, ALLOW_SHOW, ("permissions", "allow"), "Bash(termprune show:*)"),
        _instructions(_claude() / "CLAUDE.md"),
    ]


def _codex_additions() -> list[Addition]:
    table = (
        "[mcp_servers.termprune]\n"
        f"command = {json.dumps(program(), ensure_ascii=False)}\n"
        'args = ["mcp", "--run-tool", "--agent", "codex"]\n'
        f"env = {{ TERMPRUNE_HOME = {json.dumps(home(), ensure_ascii=False)} }}\n"
        "tool_timeout_sec = 660"
    )
    rule = 'prefix_rule(pattern=["termprune", "show"], decision="allow")\n'
    return [
        *_grouped_hooks(_codex() / "hooks.json", "SessionStart", "PostToolUse", "PostCompact"),
        OwnFile(_codex() / "rules/termprune.rules", ALLOW_SHOW, rule),
        ServerTable(_codex() / "config.toml", RUN_TOOL, table),
        _instructions(_in_use(_codex() / "AGENTS.override.md", _codex() / "AGENTS.md", _BEGIN)),
    ]


def _gemini_additions() -> list[Addition]:
    rule = (
        '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "termprune show"\ndecision = "allow"\npriority = 1\n'
    )
    return [
        *_grouped_hooks(_gemini() / "settings.json", "SessionStart", "AfterTool"),
        OwnFile(_gemini() / "policies/termprune.toml", ALLOW_SHOW, rule),
        _instructions(_gemini() / "GEMINI.md"),
    ]


def _copilot_additions() -> list[Addition]:
    # Without `&`, PowerShell takes a quoted path for a string.
    shell, command = ("powershell", f"& {hook_command()}") if sys.platform == "win32" else ("bash", hook_command())
    hook = {"type": "command", shell: command}
    hooks = {event: [hook] for event in ("sessionStart", "postToolUse", "postToolUseFailure", "preCompact")}
    return [
        OwnFile(Path(own_hook_file()), HOOKS, _json({"version": 1, "hooks": hooks})),
        _instructions(_copilot() / "copilot-instructions.md"),
    ]


def _opencode_additions() -> list[Addition]:
    # The plugin carries the instructions: a new AGENTS.md would stop OpenCode from reading ~/.claude/CLAUDE.md.
    instructions = json.dumps(_template("instructions.md"))
    plugin = _template("opencode-plugin.js", PROGRAM=json.dumps(program()), INSTRUCTIONS=instructions)
    rule = "termprune show *"
    settings = _in_use(_opencode() / "opencode.jsonc", _opencode() / "opencode.json", rule)
    return [
        OwnFile(_opencode() / "plugins/termprune.js", HOOKS, plugin),
        Setting(settings, ALLOW_SHOW, ("permission", "bash", rule), "allow"),
    ]


def _vscode_additions() -> list[Addition]:
    folder = Path.home() / ".copilot"
    hooks = {event: [{"type": "command", "command": hook_command()}] for event in ("PostToolUse", "PreCompact")}
    return [
        OwnFile(folder / "hooks/termprune-vscode.json", HOOKS, _json({"version": 1, "hooks": hooks})),
        OwnFile(folder / "instructions/termprune.instructions.md", INSTRUCTIONS, _template("vscode.instructions.md")),
    ]


def _cursor_additions() -> list[Addition]:
    hooks, servers = Path.home() / ".cursor/hooks.json", Path.home() / ".cursor/mcp.json"
    events = ("afterShellExecution", "preCompact")
    # Clients start a server with few of their own variables.
    server = {"command": program(), "args": ["mcp", "--agent", "cursor"], "env": {"TERMPRUNE_HOME": home()}}
    return [
        Required(hooks, "hook file version", ("version",), 1),
        *(Hook(hooks, HOOKS, ("hooks", event), {"command": hook_command()}) for event in events),
        Server(servers, MCP, ("mcpServers", "termprune"), server),
        Item(servers, RUN_TOOL, ("mcpServers", "termprune", "args"), "--run-tool"),
    ]


_RESTART = "Restart it, since hooks are read at start."

HOSTS = {
    host.name: host
    for host in (
        Host(
            "claude-code",
            _claude_code_additions,
            _claude,
            "projects/*/*.jsonl",
            f"{_RESTART} Check that no settings file sets disableAllHooks or allowManagedHooksOnly.",
        ),
        Host(
            "codex",
            _codex_additions,
            _codex,
            "sessions/*/*/*/*.jsonl",
            "Codex silently skips hooks until you trust them: open /hooks in Codex.",
            ["Codex skips new or changed hooks until you trust them: start Codex and open /hooks."],
            "models that use code mode are only logged, except through the tool from `init codex --run-tool`",
        ),
        Host(
            "gemini",
            _gemini_additions,
            _gemini,
            "tmp/*/chats/*",
            f"{_RESTART} Check /hooks in Gemini CLI, and that you trust the folder.",
        ),
        Host(
            "copilot",
            _copilot_additions,
            _copilot,
            "session-state/*/events.jsonl",
            f"{_RESTART} Check that no settings file sets disableAllHooks.",
            ["Copilot allows a program as a whole: allow `termprune show` each time, since `run` can run anything."],
        ),
        Host("opencode", _opencode_additions, _opencode_data, "opencode.db*", "Restart it, and without --pure."),
        Host(
            "vscode",
            _vscode_additions,
            Path.home,
            "",
            "Check the setting chat.useHooks.",
            ["Install the termprune extension too: its tools are what prunes."],
            "the built-in terminal tool is only logged; the extension's tools prune",
            prunes_with="extension",
        ),
        Host(
            "cursor",
            _cursor_additions,
            Path.home,
            "",
            _RESTART,
            limit="the built-in terminal is only logged; the tool from `init cursor --run-tool` prunes",
            prunes_with=RUN_TOOL,
        ),
    )
}
