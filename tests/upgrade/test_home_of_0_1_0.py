"""A home that release 0.1.0 made opens whole.

The archive holds `/home/dev` after `init` for every host, some hooked calls, approvals, a trusted project and a pinned
case. `answers.json` is what 0.1.0 printed for `show` and `rules history`.
"""

import json
import shutil
import sqlite3
import subprocess
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

import termprune
from termprune.log.database import connect, log_path
from termprune.log.outputs import read_view
from termprune.rulefiles.load import load_rulebook
from termprune.settings import settings
from tests.hosts import payloads
from tests.log.test_schema import assert_holds, contents

OWN_SETTINGS = {
    "claude-code": (".claude/settings.json", '{\n  "model": "opus",\n  "permissions": {"allow": ["Bash(ls:*)"]}\n}\n'),
    "codex": (".codex/config.toml", '# my settings\napproval_policy = "on-request"\n'),
    "gemini": (".gemini/settings.json", '{\n  // my theme\n  "ui": {"theme": "GitHub"}\n}\n'),
}


@pytest.fixture
def old(home):
    """Unpacks the archive into the scratch HOME, and points its paths there."""
    folder = home.parent
    with tarfile.open(Path(__file__).with_name("home-0.1.0.tar.gz")) as archive:
        for member in archive:
            data, path = archive.extractfile(member).read(), folder / member.name
            if path.suffix != ".db":
                data = data.replace(b"/home/dev/.local/bin/termprune", shutil.which("termprune").encode())
                data = data.replace(b"/home/dev", bytes(folder))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            path.chmod(member.mode)
    return folder


def answers(old):
    return json.loads((old / "answers.json").read_text())


def test_the_log_keeps_its_rows_outputs_and_views(old):
    with closing(sqlite3.connect(log_path())) as db:
        before = {table: rows for table, rows in contents(db).items() if rows}
    with closing(connect()) as db:
        assert_holds(db, before)
        views = [read_view(db, row["call_id"]) for row in before["views"]]
    assert len(views) == 4 and all(view.lines and f"termprune show {view.id}" in view.text for view in views)
    pages = answers(old)["pages"]
    assert len(pages) == 6 and {call_id: termprune.show(call_id).text for call_id in pages} == pages


def test_rules_settings_and_trust_stay_in_force(old):
    rulebook = load_rulebook(str(old / "shop"))
    assert all(
        map(rulebook.is_on, ["ranker", "content", "repeats", "recap", "npm", "deploy/uploads", "tickets/ticket"])
    )
    assert not any(map(rulebook.is_on, ["yarn", "tools", "ageing"]))
    assert settings()["budgets"] == {"test": 1500}


def test_decisions_and_pinned_cases_still_work(old, termprune_cli):
    history = json.loads(termprune_cli("rules", "history", "--json").stdout)
    assert all(then.items() <= now.items() for then, now in zip(answers(old)["history"], history, strict=True))
    tested = termprune_cli("rules", "test", cwd=old / "shop")
    assert tested.returncode == 0 and "1 of 1 lines" in tested.stdout
    assert termprune_cli("rules", "undo").returncode == 0
    assert load_rulebook().is_on("yarn")


def test_the_installed_hook_and_shell_prefix_still_work(old):
    installed = json.loads((old / ".claude/settings.json").read_text())
    hook = installed["hooks"]["PostToolUse"][0]["hooks"][0]["command"]
    payload = json.dumps(payloads.claude_code(old / "shop", "pytest -v", payloads.suite()))
    answer = subprocess.run(hook, shell=True, input=payload, capture_output=True, text=True).stdout
    assert "termprune show" in payloads.replacement(json.loads(answer))
    script = "{ true; } && eval 'echo ran; exit 3' < /dev/null && pwd -P >| /dev/null"
    ran = subprocess.run([installed["env"]["CLAUDE_CODE_SHELL_PREFIX"], script], capture_output=True, text=True)
    assert (ran.stdout, ran.returncode) == ("ran\n", 3)


def test_uninstall_gives_back_the_persons_own_settings(old, termprune_cli):
    for host, (path, text) in OWN_SETTINGS.items():
        assert termprune_cli("uninstall", host, "--yes").returncode == 0
        assert (old / path).read_text() == text
    assert (old / ".claude/CLAUDE.md").read_text() == "Prefer small commits.\n"
