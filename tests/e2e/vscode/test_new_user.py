"""The first minutes: no termprune command, and no folder open."""

import sys
from pathlib import Path

from tests.e2e.vscode.editor import RETRIED_IF_NOT_STARTED, ROOT, Editor, wait_for

SCRIPTS = Path(sys.executable).parent
WALKTHROUGH = "termprune.termprune#start"
# The namespace has no network, so this stands in for pipx. It checks that it was given a Python project.
PIPX = f'#!/bin/sh\n[ "$1" = install ] && [ -f "$2/pyproject.toml" ] && ln -s {SCRIPTS}/termprune ~/.local/bin/\n'


@RETRIED_IF_NOT_STARTED
def test_the_walkthrough_leads_from_nothing_to_pruning(tmp_path_factory):
    editor = Editor(tmp_path_factory.mktemp("new-user"))
    editor.env["PATH"] = editor.env["PATH"].replace(f"{SCRIPTS}:", "")
    programs = editor.home / ".local/bin"
    programs.mkdir(parents=True)
    (programs / "pipx").write_text(PIPX)
    (programs / "pipx").chmod(0o700)

    def press(button):
        editor.page.locator(".notification-list-item .monaco-button", has_text=button).dispatch_event("click")

    def ticked():
        steps = editor.page.locator(".getting-started-step:has(.codicon.complete)")
        return [step.get_attribute("data-step-id").partition("#start#")[2] for step in steps.all()]

    with editor.opened(folder=False):
        editor.wait_for_status("termprune: off")
        press("Open Setting")
        editor.page.locator(".setting-item-contents[data-key='termprune.path']").wait_for()
        editor.command("workbench.action.closeAllEditors")

        step = editor.page.locator(".getting-started-step", has_text="Approve what to prune")
        # VS Code takes a while to load an extension's walkthrough, and opens its own until then.
        wait_for(lambda: step.count() or editor.command("workbench.action.openWalkthrough", WALKTHROUGH))
        step.click()
        editor.command("termprune.restart")
        assert ticked() == []
        press("Install")
        editor.page.locator(".quick-input-box input").fill(str(ROOT))
        editor.page.keyboard.press("Enter")
        editor.wait_for_status("termprune: observing")
        wait_for(lambda: ticked() == ["install"])

        connected = editor.begin("await vscode.commands.executeCommand('termprune.logBuiltInAgent')")
        editor.wait_for_terminal("termprune_run")
        assert ticked() == ["install"]
        press("Write")
        connected()
        wait_for(lambda: ticked() == ["install", "agent"])

        editor.termprune("approve", "--builtin")
        wait_for(lambda: ticked() == ["install", "agent", "approve"])

        # An installation made outside the editor is noticed too.
        (programs / "termprune").unlink()
        editor.command("termprune.restart")
        editor.wait_for_status("termprune: off")
        (programs / "termprune").symlink_to(SCRIPTS / "termprune")
        editor.wait_for_status("termprune: pruning")
