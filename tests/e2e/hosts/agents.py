"""Runs a real agent CLI in a scratch home, cut off from every network but the mock model's."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.e2e.hosts import mock_model

PROGRAMS = Path(__file__).parents[3] / ".cache/hosts/node_modules/.bin"
MODEL = f"http://127.0.0.1:{mock_model.PORT}"
PROMPT = "Run the tests"
# On a busy machine a CLI can miss a time limit of its own as it starts. Any other failure may be a race of ours.
RETRIED = pytest.mark.flaky(reruns=2, only_rerun="HostDidNotStart")

CODEX_CONFIG = f"""\
model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
[sandbox_workspace_write]
exclude_slash_tmp = true # or the scratch home would be writable, and the sandbox would leave folders in /tmp
[analytics]
enabled = false
[model_providers.mock]
name = "mock"
base_url = "{MODEL}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
"""

GEMINI_POLICY = """\
[[rule]]
toolName = "run_shell_command"
commandPrefix = "touch"
decision = "deny"
priority = 500
"""


class Setup(NamedTuple):
    """How to start a CLI, and the settings of a person who allows every command but `touch`."""

    command: list
    env: dict
    files: dict


SETUPS = {
    "claude-code": Setup(
        ["claude", "--permission-mode", "default", "-p"],
        {
            "ANTHROPIC_BASE_URL": MODEL,
            "ANTHROPIC_API_KEY": "dummy",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_TELEMETRY": "1",
            "DISABLE_ERROR_REPORTING": "1",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        },
        {".claude/settings.json": {"permissions": {"allow": ["Bash", "Edit", "mcp__lab"], "deny": ["Bash(touch:*)"]}}},
    ),
    "codex": Setup(
        ["codex", "exec", "-s", "workspace-write", "--dangerously-bypass-hook-trust"],
        {"MOCK_KEY": "dummy"},
        {
            ".codex/config.toml": CODEX_CONFIG,
            ".codex/rules/default.rules": 'prefix_rule(pattern=["touch"], decision="forbidden")\n',
        },
    ),
    "gemini": Setup(
        ["gemini", "-m", "gemini-2.5-flash", "--approval-mode", "yolo", "-p"],
        {"GEMINI_API_KEY": "dummy", "GOOGLE_GEMINI_BASE_URL": MODEL, "GEMINI_CLI_TRUST_WORKSPACE": "true"},
        {
            ".gemini/settings.json": {
                "security": {"auth": {"selectedType": "gemini-api-key"}},
                "privacy": {"usageStatisticsEnabled": False},
                "telemetry": {"enabled": False},
                "general": {"enableAutoUpdate": False},
            },
            ".gemini/policies/mine.toml": GEMINI_POLICY,
        },
    ),
    "copilot": Setup(
        ["copilot", "--allow-all-tools", "--deny-tool", "shell(touch)", "-p"],
        {
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_PROVIDER_BASE_URL": f"{MODEL}/v1",
            "COPILOT_PROVIDER_API_KEY": "dummy",
            "COPILOT_MODEL": "gpt-4.1",
        },
        {},
    ),
    "opencode": Setup(
        ["opencode", "run"],
        {
            "npm_config_offline": "true",
            "OPENCODE_DISABLE_AUTOUPDATE": "1",
            "OPENCODE_DISABLE_MODELS_FETCH": "1",
            "OPENCODE_DISABLE_DEFAULT_PLUGINS": "1",
            "OPENCODE_DISABLE_LSP_DOWNLOAD": "1",
        },
        {
            ".config/opencode/opencode.json": {
                "model": "mock/m",
                "share": "disabled",
                "permission": {"bash": {"*": "allow", "touch *": "deny"}},
                "provider": {
                    "mock": {
                        "npm": "@ai-sdk/openai-compatible",
                        "options": {"baseURL": f"{MODEL}/v1", "apiKey": "dummy"},
                        "models": {"m": {"name": "m", "limit": {"context": 200000, "output": 8000}}},
                    }
                },
            }
        },
    ),
}


class HostDidNotStart(Exception):
    """The CLI failed before its first request to the model."""


class Session(NamedTuple):
    results: list  # each tool result, as the model first received it
    requests: list
    times: list  # of the requests, in seconds
    killed: int  # processes, by "kill" steps
    printed: str


class Agent:
    def __init__(self, host, folder):
        self.host = host
        self.setup = SETUPS[host]
        self.home = folder / "home"
        self.project = self.home / "project"
        self.project.mkdir(parents=True)
        (folder / "tmp").mkdir()
        path = [PROGRAMS, Path(sys.executable).parent, Path(shutil.which("node")).parent, "/usr/bin:/bin:/usr/sbin"]
        # Built from nothing, so that no key or setting of the real user can reach the agent.
        self.env = {
            "HOME": str(self.home),
            "TERMPRUNE_HOME": str(self.home / "termprune"),
            "TMPDIR": str(folder / "tmp"),
            "PATH": os.pathsep.join(map(str, path)),
            "PWD": str(self.project),
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            **self.setup.env,
        }
        for name, content in self.setup.files.items():
            self.write(name, content)
        subprocess.run(["git", "init", "-q"], cwd=self.project, env=self.env, check=True)

    def write(self, name, content):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2))

    def change_settings(self, name, change):
        path = self.home / name
        settings = json.loads(path.read_text()) if path.exists() else {}
        change(settings)
        self.write(name, settings)

    def termprune(self, *args, check=True):
        done = subprocess.run(
            ["termprune", *args], cwd=self.project, env=self.env, input="", capture_output=True, text=True, check=False
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done.stdout

    def play(self, *steps, command=None, prompt=PROMPT):
        job = {"steps": steps, "command": [*(command or self.setup.command), prompt], "env": self.env}
        # The process namespace ends whatever the agent leaves running.
        namespaces = ["--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
        as_root = ["--map-root-user"] if os.getuid() else []
        done = subprocess.run(
            ["unshare", *as_root, *namespaces, sys.executable, mock_model.__file__],
            input=json.dumps(job),
            cwd=self.project,
            env=self.env,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.stdout, done.stderr
        session = Session(**json.loads(done.stdout), printed=done.stderr)
        if done.returncode and not session.requests:
            raise HostDidNotStart(done.stderr)
        assert done.returncode == 0, done.stderr
        return session
