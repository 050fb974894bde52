import json
import os
import shutil
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from termprune.cli import hosts as commands
from termprune.errors import TermpruneError
from termprune.hosts.install import jsonc, program
from termprune.hosts.install import setups as hosts
from termprune.hosts.routes import connected_agents

OWN_HOOK = {"hooks": [{"type": "command", "command": "./format.sh"}]}
OWN_FILES = {
    ".claude/settings.json": json.dumps({"hooks": {"PostToolUse": [OWN_HOOK]}, "permissions": {"allow": []}}, indent=2),
    ".claude/CLAUDE.md": "# Mine\r\n\r\nBe brief.",
    ".codex/config.toml": '# mine\nmodel = "gpt-5.5"\n',
    ".codex/hooks.json": '{"hooks": {}}',
    ".gemini/settings.json": '\ufeff{\r\n\t// mine\r\n\t"theme": "dark" // é\r\n}\r\n',
    ".copilot/copilot-instructions.md": "Be brief.\n",
    ".config/opencode/opencode.jsonc": '{\n  "permission": {"bash": {"*": "ask"}}, /* mine */\n}\n',
    ".cursor/mcp.json": '{\n    "mcpServers": {\n        "db": {"command": "db"}\n    }\n}\n',
}


def invoke(command, *args):
    return CliRunner().invoke(command, args, catch_exceptions=False).output


def write(name, text):
    path = Path.home() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def files():
    paths = [path for path in Path.home().glob(".*/**/*") if path.is_file()]
    return {path.relative_to(Path.home()).as_posix(): path.read_bytes().decode() for path in paths}


@pytest.mark.parametrize("own_files", [{}, OWN_FILES], ids=["new home", "own settings"])
@pytest.mark.parametrize("host", hosts.HOSTS)
def test_init_runs_twice_and_uninstall_restores_every_byte(host, own_files):
    for name, text in own_files.items():
        write(name, text)
    flags = ["--allow-show"] + ["--run-tool"] * (host in ("cursor", "codex"))
    assert "+++ " in invoke(commands.init, host, *flags)
    installed = files()
    assert installed != own_files
    assert "already set up" in invoke(commands.init, host)
    assert files() == installed
    invoke(commands.uninstall, host)
    assert files() == own_files


def test_init_keeps_other_hooks_and_backs_the_file_up(home):
    settings = write(".claude/settings.json", OWN_FILES[".claude/settings.json"])
    invoke(commands.init, "claude-code", "--yes")
    data = json.loads(settings.read_text())
    assert data["hooks"]["PostToolUse"][0] == OWN_HOOK
    assert data["permissions"]["allow"] == []
    assert data["sandbox"] == {"filesystem": {"allowWrite": [str(home / "spool")]}}
    assert files()[".claude/settings.json.termprune-backup"] == OWN_FILES[".claude/settings.json"]


def test_the_allow_rule_covers_show_alone():
    invoke(commands.init, "claude-code", "--allow-show")
    assert json.loads(files()[".claude/settings.json"])["permissions"] == {"allow": ["Bash(termprune show:*)"]}
    invoke(commands.init, "claude-code", "--no-allow-show")
    assert "permissions" not in json.loads(files()[".claude/settings.json"])


def test_uninstall_keeps_what_the_person_added_before_and_since():
    settings = write(".claude/settings.json", '{"permissions": {"allow": ["Bash(termprune show:*)"]}}')
    invoke(commands.init, "claude-code", "--allow-show", "--no-plugin")
    data = json.loads(settings.read_text())
    data["hooks"]["PostToolUse"][0]["hooks"] += OWN_HOOK["hooks"]
    data["env"]["EDITOR"] = "vi"
    settings.write_text(json.dumps(data))
    notes = write(".claude/CLAUDE.md", files()[".claude/CLAUDE.md"] + "Be brief.\n")
    invoke(commands.uninstall, "claude-code")
    assert json.loads(settings.read_text()) == {
        "permissions": {"allow": ["Bash(termprune show:*)"]},
        "env": {"EDITOR": "vi"},
        "hooks": {"PostToolUse": [OWN_HOOK]},
    }
    assert notes.read_text() == "Be brief.\n"


def test_cursors_hook_file_keeps_its_version_while_it_has_hooks():
    invoke(commands.init, "cursor")
    text = jsonc.insert(files()[".cursor/hooks.json"], ("hooks",), "stop", [{"command": "x"}])
    path = write(".cursor/hooks.json", text)
    invoke(commands.uninstall, "cursor")
    assert json.loads(path.read_text()) == {"version": 1, "hooks": {"stop": [{"command": "x"}]}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{\n"a": 1\n"b": 2}', "line 3"), ("[]", "not an object"), ('{"hooks": {"SessionStart": {}}}', "not a list")],
)
def test_a_file_that_cannot_be_used_stops_everything(text, cause):
    write(".claude/settings.json", text)
    with pytest.raises(TermpruneError, match=f"settings.json was left alone: .*{cause}"):
        invoke(commands.init, "claude-code")
    assert files() == {".claude/settings.json": text}


def test_another_shell_prefix_is_kept():
    write(".claude/settings.json", '{"env": {"CLAUDE_CODE_SHELL_PREFIX": "/opt/audit"}}')
    assert "Left out the shell prefix" in invoke(commands.init, "claude-code")
    data = json.loads(files()[".claude/settings.json"])
    assert (data["env"], set(data)) == ({"CLAUDE_CODE_SHELL_PREFIX": "/opt/audit"}, {"env", "hooks"})


def test_a_moved_installation_replaces_its_old_entries(monkeypatch):
    with monkeypatch.context() as moved:
        moved.setattr(hosts, "hook_command", lambda: "'/old place/termprune' hook || true")
        invoke(commands.init, "gemini")
    invoke(commands.init, "gemini")
    [group] = json.loads(files()[".gemini/settings.json"])["hooks"]["AfterTool"]
    assert group["hooks"] == [{"type": "command", "command": hosts.hook_command()}]


def test_a_linked_file_stays_linked_and_keeps_its_mode(tmp_path):
    target = tmp_path / "dotfiles.json"
    target.write_text("{}")
    target.chmod(0o640)
    link = Path.home() / ".gemini/settings.json"
    link.parent.mkdir()
    link.symlink_to(target)
    invoke(commands.init, "gemini")
    assert (link.is_symlink(), "AfterTool" in target.read_text(), target.stat().st_mode & 0o777) == (True, True, 0o640)


def test_the_run_tool_exists_only_on_request():
    write(".codex/config.toml", OWN_FILES[".codex/config.toml"])
    for host in ("cursor", "codex"):
        invoke(commands.init, host)
    assert not any("--run-tool" in text for text in files().values())
    for host in ("cursor", "codex"):
        invoke(commands.init, host, "--run-tool")
    assert "--run-tool" in json.loads(files()[".cursor/mcp.json"])["mcpServers"]["termprune"]["args"]
    assert "--run-tool" in tomllib.loads(files()[".codex/config.toml"])["mcp_servers"]["termprune"]["args"]


def test_what_the_person_adds_to_our_codex_server_stays_until_uninstall(monkeypatch):
    own, later = OWN_FILES[".codex/config.toml"], "\n# theirs\n[tui]\nanimations = false\n"
    config = write(".codex/config.toml", own)
    invoke(commands.init, "codex", "--run-tool")
    extras = '\n# slow\nstartup_timeout_sec = 60\n\n[mcp_servers.termprune.tools.termprune_run]\nmode = "approve"\n'
    config.write_text(config.read_text() + extras + later)
    assert "already set up" in invoke(commands.init, "codex")
    monkeypatch.setattr(hosts, "program", lambda: "C:\\moved\\termprune")
    invoke(commands.init, "codex")
    server = tomllib.loads(config.read_text())["mcp_servers"]["termprune"]
    assert (server["command"], server["startup_timeout_sec"], len(server["tools"])) == ("C:\\moved\\termprune", 60, 1)
    invoke(commands.uninstall, "codex")
    assert config.read_text() == own + later


def test_the_persons_own_codex_server_gains_the_run_tool_only_on_request_and_outlasts_us():
    text = '[mcp_servers.termprune]\ncommand = "termprune"\nargs = ["mcp"]\n'
    config = write(".codex/config.toml", text)
    invoke(commands.init, "codex")
    assert "--run-tool" not in config.read_text()
    invoke(commands.init, "codex", "--run-tool")
    assert tomllib.loads(config.read_text())["mcp_servers"]["termprune"]["args"] == ["mcp", "--run-tool"]
    invoke(commands.uninstall, "codex")
    assert tomllib.loads(config.read_text())["mcp_servers"]["termprune"]["args"] == ["mcp"]


def test_what_the_person_adds_to_our_cursor_server_stays(monkeypatch):
    invoke(commands.init, "cursor", "--run-tool")
    data = json.loads(files()[".cursor/mcp.json"])
    data["mcpServers"]["termprune"]["env"]["CI"] = "1"
    path = write(".cursor/mcp.json", json.dumps(data))
    assert "already set up" in invoke(commands.init, "cursor")
    monkeypatch.setattr(hosts, "program", lambda: "/moved/termprune")
    invoke(commands.init, "cursor")
    data["mcpServers"]["termprune"]["command"] = "/moved/termprune"
    assert json.loads(path.read_text()) == data


def test_codexs_instructions_shadow_nothing_and_are_found_again():
    write(".codex/AGENTS.md", "Be brief.\n")
    override = write(".codex/AGENTS.override.md", "")
    invoke(commands.init, "codex")
    assert override.read_text() == ""
    override.write_text("Be kind.\n")
    invoke(commands.uninstall, "codex")
    assert files() == {".codex/AGENTS.md": "Be brief.\n", ".codex/AGENTS.override.md": "Be kind.\n"}


def test_a_hook_is_known_again_by_the_name_that_windows_gives_it(monkeypatch):
    monkeypatch.setattr(hosts, "hook_command", lambda: '"C:/Program Files/termprune.EXE" hook')
    invoke(commands.init, "gemini")
    assert "already set up" in invoke(commands.init, "gemini")


def test_a_dry_run_writes_nothing(home):
    assert "AfterTool" in invoke(commands.init, "gemini", "--dry-run")
    assert (files(), home.exists()) == ({}, False)


def test_init_says_when_the_agent_would_not_find_us(monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    assert "not on PATH" in invoke(commands.init, "copilot")


@pytest.fixture
def no_agents_on_path(monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable))


def test_without_a_name_every_installed_agent_is_connected_after_one_question(no_agents_on_path, monkeypatch):
    for name in (".claude/history.jsonl", ".gemini/installation_id", ".vscode/argv.json"):
        write(name, "{}")
    before = files()
    questions = []
    monkeypatch.setattr(commands, "sys", type("Terminal", (), {"stdin": type("Input", (), {"isatty": lambda: True})}))
    monkeypatch.setattr(commands.click, "confirm", lambda question, **_: questions.append(question))
    invoke(commands.init)
    assert questions == ["Connect claude-code, gemini, vscode with these changes?"]
    assert connected_agents() == {"claude-code", "gemini", "vscode"}
    assert "copilot" not in invoke(commands.init)
    invoke(commands.uninstall)
    assert files() == before


def test_without_a_name_or_an_agent_init_says_so(no_agents_on_path):
    with pytest.raises(TermpruneError, match="found no agent"):
        invoke(commands.init)


def test_backups_of_the_first_release_leave_our_home_and_still_serve(home):
    own = '{"permissions": {"allow": ["Bash(termprune show:*)"]}}'
    settings = write(".claude/settings.json", own)
    invoke(commands.init, "claude-code", "--allow-show")
    (home / "backups/claude-code").mkdir(parents=True)
    shutil.move(f"{settings}.termprune-backup", home / "backups/claude-code/settings.json")
    invoke(commands.init, "gemini")
    assert not (home / "backups").exists()
    assert Path(f"{settings}.termprune-backup").stat().st_mode & 0o777 == 0o600
    invoke(commands.uninstall, "claude-code")
    assert settings.read_text() == own


def test_a_windows_command_starts_with_no_quote(monkeypatch):
    monkeypatch.setattr(program.sys, "platform", "win32")
    monkeypatch.setattr(program, "program", lambda: "C:\\Users\\A B\\.local\\bin\\termprune.exe")
    assert program.hook_command() == 'C:/Users/"A B"/.local/bin/termprune.exe hook'


def test_the_plugin_and_the_hooks_on_tools_take_each_others_place():
    for flags in (["--no-plugin"], [], ["--no-plugin"]):
        invoke(commands.init, "claude-code", *flags)
        assert ("PostToolUse" in files()[".claude/settings.json"]) == bool(flags)
        assert (Path.home() / ".claude/skills").exists() != bool(flags)
