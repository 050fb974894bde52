"""Real VS Code (code-server) with the built extension, in a scratch home and a network namespace of its own."""

import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import pytest
from playwright.sync_api import Error as BrowserError
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[3]
CODE_SERVER = ROOT / ".cache/code-server/bin"
EXTENSIONS = (ROOT / "vscode-client/termprune.vsix", ROOT / ".cache/driver.vsix")
ADDRESS = "127.0.0.1:8123"  # inside the namespace
PATIENCE = int(os.environ.get("VSCODE_TEST_PATIENCE", 180))  # seconds
SETTINGS = {
    "telemetry.telemetryLevel": "off",
    "workbench.startupEditor": "none",
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.welcomePage.walkthroughs.openOnInstall": False,
    "security.workspace.trust.startupPrompt": "never",
    "terminal.integrated.gpuAcceleration": "off",  # so that the terminal's text is in the page
    "extensions.autoCheckUpdates": False,
    "git.enabled": False,
}
# As on Debian and Ubuntu. Both lines change what bash tells VS Code about a command.
BASHRC = "HISTCONTROL=ignoreboth\nalias ls='ls --color=auto'\nPS1='\\W$ '\n"
INVOKE = """
    globalThis.cancellation = new vscode.CancellationTokenSource();
    const result = await vscode.lm.invokeTool(name, { input }, cancellation.token);
    return result.content.map((part) => part.value).join("");"""


class EditorError(Exception):
    pass


class EditorDidNotStart(Exception):
    """The only failure that is retried, since any other may be a race of ours."""


RETRIED_IF_NOT_STARTED = pytest.mark.flaky(reruns=1, only_rerun=["EditorDidNotStart"])


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.2)
    return value


class Editor:
    def __init__(self, folder):
        self.home, self.project = folder, folder / "project"
        self.project.mkdir()
        self.page = None
        self.env = {
            "HOME": str(folder),
            "TERMPRUNE_HOME": str(folder / "termprune"),
            # code-server needs the Node that it comes with.
            "PATH": f"{CODE_SERVER}:{Path(sys.executable).parent}:/usr/sbin:/usr/bin:/sbin:/bin",
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "EXTENSIONS_GALLERY": "{}",
            "DRIVER_SOCKET": str(folder / "driver.sock"),
        }

    @contextmanager
    def opened(self, *, trusted=True, settings=None, folder=True):
        (self.home / ".bashrc").write_text(BASHRC)
        # VS Code takes its PATH from a login shell.
        (self.home / ".profile").write_text(f"PATH='{self.env['PATH']}'\n")
        (self.home / "data/User").mkdir(parents=True)
        (self.home / "data/User/settings.json").write_text(json.dumps(SETTINGS | (settings or {})))
        with ExitStack() as running:
            try:
                server = running.enter_context(self._code_server(trusted))
                chromium = running.enter_context(sync_playwright()).chromium
                browser = running.enter_context(
                    chromium.launch(executable_path=self._chromium_beside(server), env=self.env)
                )
                self.page = browser.new_page(viewport={"width": 1400, "height": 860})
                self.page.set_default_timeout(PATIENCE * 1000)
                self.page.goto(f"http://{ADDRESS}/?" + (f"folder={self.project}" if folder else "ew=true"))
                wait_for(Path(self.env["DRIVER_SOCKET"]).exists)  # the test's driver, not our extension
            except (AssertionError, BrowserError) as error:
                raise EditorDidNotStart(error) from error
            running.callback(self.page.screenshot, path=self.home / "last-screen.png")
            yield self

    @contextmanager
    def _code_server(self, trusted):
        offline = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
        command = [*offline, "code-server", f"--user-data-dir={self.home}/data", f"--extensions-dir={self.home}/added"]
        subprocess.run([*command, *(f"--install-extension={path}" for path in EXTENSIONS)], env=self.env, check=True)
        command += ["--auth=none", f"--bind-addr={ADDRESS}", "--disable-telemetry", "--disable-update-check"]
        command += ["--disable-workspace-trust"] * trusted
        log = self.home / "code-server.log"
        with log.open("w") as output:
            server = subprocess.Popen(command, env=self.env, stdout=output, stderr=output, start_new_session=True)
        try:
            wait_for(lambda: "HTTP server listening" in log.read_text())
            self._server = server
            yield server
        finally:
            os.killpg(server.pid, signal.SIGKILL)
            server.wait()

    def _chromium_beside(self, server):
        """Playwright talks to the browser over pipes, so only the browser has to enter the namespace."""
        launcher = self.home / "chromium"
        enter = f"nsenter --target {server.pid} --user --net --preserve-credentials"
        launcher.write_text(f'#!/bin/sh\nexec {enter} {shutil.which("chromium")} "$@"\n')
        launcher.chmod(0o700)
        return launcher

    def begin(self, body, **values):
        """Starts a JavaScript function body in the extension host. Returns a function that waits for its result."""
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(PATIENCE)
        connection.connect(self.env["DRIVER_SOCKET"])
        connection.sendall(json.dumps({"body": body, "values": values}).encode())
        connection.shutdown(socket.SHUT_WR)

        def result():
            with connection, connection.makefile("rb") as stream:
                answer = json.load(stream)
            if "error" in answer:
                raise EditorError(answer["error"])
            return answer.get("result")

        return result

    def evaluate(self, body, **values):
        return self.begin(body, **values)()

    def command(self, name, *arguments):
        return self.evaluate("return vscode.commands.executeCommand(name, ...args)", name=name, args=arguments)

    def configure(self, name, value):
        body = "await vscode.workspace.getConfiguration().update(name, value ?? undefined, true)"
        self.evaluate(body, name=name, value=value)

    def tool(self, name, **arguments):
        return self.evaluate(INVOKE, name=name, input=arguments)

    def ask_to_run(self, command, **arguments):
        """Invokes the run tool. Returns the confirmation's text, and a function that waits for the result."""
        result = self.begin(INVOKE, name="termprune_run", input={"command": command, **arguments})
        return self.page.locator(".monaco-dialog-box").inner_text(), result

    def answer(self, button):
        self.page.locator(".monaco-dialog-box .monaco-button", has_text=button).dispatch_event("click")

    def start(self, command, **arguments):
        _, result = self.ask_to_run(command, **arguments)
        self.answer("Yes")
        return result

    def run(self, command, **arguments):
        return self.start(command, **arguments)()

    def reload(self):
        socket_file = Path(self.env["DRIVER_SOCKET"])
        with self.page.expect_navigation():
            self.evaluate("setTimeout(() => vscode.commands.executeCommand('workbench.action.reloadWindow'), 100)")
            socket_file.unlink()
        wait_for(socket_file.exists)

    def type_in_new_terminal(self, name, command):
        body = """
            const terminal = vscode.window.createTerminal(name);
            terminal.show();
            const ready = vscode.window.onDidChangeTerminalShellIntegration;
            await new Promise((resolve) => ready((fired) => fired.terminal === terminal && resolve()));"""
        self.evaluate(body, name=name)
        self.type_until_prompt(command + "\r")

    def type_keys(self, keys):
        self.evaluate("vscode.window.activeTerminal.sendText(keys, false)", keys=keys)

    def type_until_prompt(self, keys):
        body = """
            vscode.window.activeTerminal.sendText(keys, false);
            await new Promise((resolve) => vscode.window.onDidEndTerminalShellExecution(() => resolve()));"""
        self.evaluate(body, keys=keys)

    def open_file(self, path):
        self.evaluate("await vscode.window.showTextDocument(vscode.Uri.parse(path))", path=str(path))

    def shown_text(self):
        return self.evaluate("return vscode.window.activeTextEditor?.document.getText()") or ""

    def wait_for_terminal(self, text):
        self.page.locator(".terminal-wrapper.active .xterm-rows", has_text=text).wait_for()

    def wait_for_status(self, text):
        self.page.locator(".statusbar-item", has_text=text).wait_for()

    def termprune(self, *arguments):
        command = [sys.executable, "-m", "termprune", *arguments]
        subprocess.run(command, env=self.env, cwd=self.project, check=True, capture_output=True)

    def logged(self, command):
        with closing(sqlite3.connect(self.home / "termprune/log.db")) as db:
            db.row_factory = sqlite3.Row
            return db.execute("SELECT * FROM calls WHERE command = ? ORDER BY seq", (command,)).fetchall()

    def bridge_ids(self):
        """The bridges that this editor started: they share the session that we made for it."""
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                ours = os.getsid(int(process.name)) == self._server.pid
                if ours and (process / "cmdline").read_bytes().endswith(b"termprune\0bridge\0"):
                    found.append(int(process.name))
        return found
