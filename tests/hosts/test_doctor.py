import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from termprune import faults
from termprune.cli.checkup import examine
from termprune.hosts.hook import answer_to
from tests.hosts import payloads


def about(topic, level=None):
    findings = examine(str(Path.home()))
    return " | ".join(each.message for each in findings if each.topic == topic and level in (None, each.level))


def use_codex(when):
    rollout = Path.home() / ".codex/sessions/2027/01/02/rollout-1.jsonl"
    rollout.parent.mkdir(parents=True, exist_ok=True)
    rollout.touch()
    os.utime(rollout, (when, when))


def test_a_new_home_is_healthy(termprune_cli):
    done = termprune_cli("doctor")
    assert done.returncode == 0
    assert "not installed: `termprune init codex`" in done.stdout
    assert "logging only" in done.stdout


def test_a_hook_that_is_installed_and_never_fires_is_a_problem(termprune_cli, hook, tmp_path):
    use_codex(time.time() - 60)
    termprune_cli("init", "codex")
    assert "never fired so far" in about("codex", "warning")
    use_codex(time.time() + 1)
    assert "/hooks" in about("codex", "problem")
    assert termprune_cli("doctor").returncode == 1
    hook(payloads.codex(tmp_path, "ls", "a.py"))
    assert about("codex", "ok") == "hooks installed, last fired just now; logging only"
    assert "code mode" in about("codex", "note")
    use_codex(time.time() + 3 * 24 * 3600)
    assert "but the host was used" in about("codex", "problem")


def test_a_missing_prefix_script_is_a_problem(termprune_cli):
    termprune_cli("init", "claude-code")
    (Path.home() / ".claude/termprune-shell-prefix").unlink()
    assert "termprune init claude-code" in about("claude-code", "problem")


def test_pruning_is_reported_on_paused_or_broken(approve, home, monkeypatch):
    approve()
    assert about("pruning") == "on"
    monkeypatch.setenv("TERMPRUNE_OFF", "1")
    assert "paused" in about("pruning")
    (home / "rules/bad.yaml").write_text("pack: a\nnonsense: 1\n")
    assert "bad.yaml" in about("pruning", "problem")


def test_each_host_says_whether_it_prunes(termprune_cli, approve, tmp_path):
    approve()
    settings = Path.home() / ".claude/settings.json"
    settings.parent.mkdir()
    settings.write_text('{"env": {"CLAUDE_CODE_SHELL_PREFIX": "/opt/audit"}}')
    effects = {"gemini": "; pruning", "cursor": "; logging only", "claude-code": "for want of the shell prefix"}
    for host, effect in effects.items():
        assert "once you approve" not in termprune_cli("init", host).stdout
        answer_to(json.dumps(payloads.ALL[host](tmp_path, "ls", "a.py")).encode(), is_staying=True)
        assert about(host, "ok").endswith(effect)


def test_hooks_without_the_plugin_say_that_failures_are_not_pruned(termprune_cli, approve, hook):
    approve()
    termprune_cli("init", "claude-code", "--no-plugin")  # the hooks that release 0.1.0 wrote
    hook({"session_id": "s1", "hook_event_name": "SessionStart"})
    assert "failures are not pruned without the plugin: `termprune init claude-code`" in about("claude-code")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on the size of files")
def test_a_home_that_takes_no_more_is_a_problem(approve):
    approve()
    assert about("home") == ""
    doctor = ["sh", "-c", 'ulimit -f 8; exec "$0" -m termprune doctor', sys.executable]
    done = subprocess.run(doctor, capture_output=True, text=True)
    assert done.returncode == 1 and "nothing is logged or pruned: cannot write to" in done.stdout


def test_faults_and_broken_files_are_named(home):
    faults.record("hook gemini", "the disk is full")
    faults.record("run", "the log is locked")
    (home / "config.yaml").write_text("holdout: often\n")
    (Path.home() / ".cursor").mkdir()
    (Path.home() / ".cursor/mcp.json").write_text("{")
    assert "the disk is full" in about("gemini")
    assert "the log is locked" in about("fault")
    assert "config.yaml" in about("settings", "problem")
    assert "mcp.json" in about("cursor", "problem")


def test_a_session_that_starts_without_the_plugin_is_a_problem(termprune_cli, hook):
    termprune_cli("init", "claude-code")
    hook({"session_id": "s1", "hook_event_name": "SessionStart"})
    assert "--no-plugin" in about("claude-code", "problem")
    answer_to(b'{"hook_event_name": "ModLoaded"}', is_staying=True)
    assert about("claude-code", "problem") == ""
