import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

# Without saved bytecode, each of the hundreds of processes that the tests start would compile termprune again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# These could lead a test to the person's own files or models.
OUTSIDE_PREFIXES = (
    "XDG_",
    "TERMPRUNE_",
    "ANTHROPIC_",
    "CLAUDE",
    "CODEX_",
    "OPENAI_",
    "GEMINI_",
    "COPILOT_",
    "OPENCODE",
)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Gives every test a scratch HOME, and returns its scratch TERMPRUNE_HOME."""
    scratch = tmp_path_factory.mktemp("home")
    for name in [name for name in os.environ if name.startswith(OUTSIDE_PREFIXES)]:
        monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(scratch))
    monkeypatch.setenv("TMPDIR", str(tmp_path_factory.mktemp("tmp")))
    monkeypatch.setenv("TERMPRUNE_HOME", str(scratch / "termprune"))
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"])
    return scratch / "termprune"


@pytest.fixture
def termprune_cli(tmp_path):
    """Runs the real command. Its output is text, unless `input` is bytes."""

    def run(*args, input="", cwd=tmp_path):
        command = [sys.executable, "-m", "termprune", *map(str, args)]
        encoding = None if isinstance(input, bytes) else "utf-8"
        return subprocess.run(command, input=input, cwd=cwd, capture_output=True, encoding=encoding, timeout=300)

    return run
