"""Installs the checkout's wheel in real Python for Windows, and runs its `termprune.exe` under Wine."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
CACHE = (ROOT / ".cache/windows").resolve()
WINE = {
    "WINEPREFIX": str(CACHE / "wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    "LANG": "C.UTF-8",
    "PATH": "/usr/bin:/bin",
}


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture(scope="session")
def scripts(tmp_path_factory):
    """Returns the Scripts folder of a virtual environment that has termprune."""
    folder = tmp_path_factory.mktemp("windows") / "Program Files"  # the space tests our quoting
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    env = WINE | {"HOME": str(folder), "WINEPATH": windows_path(CACHE / "python/Library/bin")}
    # Wine's services hold the streams of whatever starts them, and last while the server does.
    quiet = {"env": env, "stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "--persistent=20"], **quiet)
    subprocess.run(["wine", "cmd", "/c", "exit"], check=True, **quiet)
    python, wheel = folder / "Scripts/python.exe", next(folder.glob("*.whl"))
    for command in (
        [CACHE / "python/python.exe", "-m", "venv", "--system-site-packages", "--without-pip", windows_path(folder)],
        [python, "-m", "pip", "install", "--no-index", "--no-deps", "--no-cache-dir", windows_path(wheel)],
    ):
        done = subprocess.run(["wine", *command], env=env, input="", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
    return python.parent


class Windows:
    def __init__(self, scripts, folder):
        self.scripts = scripts
        self.home, self.project = folder / "Zoë", folder / "project"
        self.home.mkdir()
        self.project.mkdir()
        folders = [scripts, CACHE / "python", CACHE / "python/Library/bin"]
        self.env = WINE | {
            "HOME": str(self.home),
            "WINEPATH": ";".join(map(windows_path, folders)),
            "TERMPRUNE_HOME": windows_path(self.home / "termprune"),
            # Wine sets USERPROFILE itself, so each host is sent to the scratch home by its own variable.
            "CLAUDE_CONFIG_DIR": windows_path(self.home / ".claude"),
            "CODEX_HOME": windows_path(self.home / ".codex"),
            "COPILOT_HOME": windows_path(self.home / ".copilot"),
            "GEMINI_CLI_HOME": windows_path(self.home),
            "XDG_CONFIG_HOME": windows_path(self.home / ".config"),
        }

    def start(self, program, *args, input=b""):
        command = ["wine", program, *map(os.fspath, args)]
        return subprocess.run(command, input=input, cwd=self.project, env=self.env, capture_output=True, timeout=120)

    def termprune(self, *args, input="", status=0):
        """Returns what the command printed, having checked its status and that it had no complaint."""
        done = self.start("termprune", *args, input=input.encode() if isinstance(input, str) else input)
        assert (done.returncode, done.stderr.decode()) == (status, ""), done.stdout
        return done.stdout.decode()

    def python(self, script):
        (self.project / "script.py").write_text(script)
        done = self.start("python", "script.py")
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode().replace("\r\n", "\n")


@pytest.fixture
def windows(scripts, tmp_path):
    windows = Windows(scripts, tmp_path)
    yield windows
    faults = windows.home / "termprune/faults.jsonl"
    assert not faults.exists(), faults.read_text()
