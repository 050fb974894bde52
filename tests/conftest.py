import gc
import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
# Hypothesis would draw on the constants of the modules imported so far, so its examples would follow the tests' order.
providers.is_local_module_file = lambda path: False

# Without saved bytecode, each of the hundreds of processes that the tests start would compile termprune again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# These could lead a test to the person's own files, models or shell settings.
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
    "BASH_ENV",
)
# These would change how output is laid out and coloured.
TERMINAL_PREFIXES = ("COLUMNS", "LINES", "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TEXTUAL")

TERMPRUNE = [sys.executable, "-m", "termprune"]
FORKED = Path(__file__).with_name("forked.py")

# A test module may load the rules as it is imported, before any fixture has given it a scratch home.
IMPORT_HOME = tempfile.TemporaryDirectory()
os.environ["TERMPRUNE_HOME"] = IMPORT_HOME.name

gc.set_threshold(50_000)  # as the command does


def pytest_collection_finish():
    gc.freeze()  # spares every later collection a walk through all that the tests imported


@pytest.fixture(scope="session")
def new_folder(tmp_path_factory):
    """Makes scratch folders. pytest's own `mktemp` lists all the earlier ones each time."""
    parent, numbers = tmp_path_factory.mktemp("scratch"), itertools.count()

    def make(name):
        folder = parent / f"{name}{next(numbers)}"
        folder.mkdir(mode=0o700)
        return folder

    return make


@pytest.fixture(autouse=True)
def home(new_folder, monkeypatch):
    """Gives every test a scratch HOME, and returns its scratch TERMPRUNE_HOME."""
    scratch = new_folder("home")
    for name in [name for name in os.environ if name.startswith(OUTSIDE_PREFIXES + TERMINAL_PREFIXES)]:
        monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(scratch))
    monkeypatch.setenv("TMPDIR", str(new_folder("tmp")))
    monkeypatch.setenv("TERMPRUNE_HOME", str(scratch / "termprune"))
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"])
    return scratch / "termprune"


@pytest.fixture(scope="session")
def forked_termprune(new_folder):
    """Returns a command line that does what `python -m termprune` does, but starts sooner."""
    if not hasattr(os, "fork"):
        yield TERMPRUNE
        return
    folder = new_folder("forks")
    env = os.environ | {"HOME": str(folder), "TERMPRUNE_HOME": str(folder)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, "-P", FORKED, "serve", folder], env=env, text=True, **pipes) as server:
        while (line := server.stdout.readline()) != "ready\n":
            assert line, "the server did not start"
            print(line, end="")
        yield [sys.executable, "-IS", FORKED, "start", folder]


@pytest.fixture
def termprune_cli(forked_termprune, tmp_path):
    """Runs the real command. Its output is text, unless `input` is bytes."""

    def run(*args, input="", cwd=tmp_path):
        # Agents start these two, so their signals and their imports are tested in a new Python.
        program = TERMPRUNE if args[:1] in (("run",), ("hook",)) else forked_termprune
        command = [*program, *map(str, args)]
        encoding = None if isinstance(input, bytes) else "utf-8"
        return subprocess.run(command, input=input, cwd=cwd, capture_output=True, encoding=encoding, timeout=300)

    return run
