"""The built wheel, installed in an environment of its own and run from a project that has our folders' names."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from tests.stored import CAUSE, failing_run, save

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def programs(wheel):
    """It borrows the dependencies, but not the checkout, from the environment of the tests."""
    folder = wheel.parent / "environment"
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--no-index", "--no-deps", "--no-cache-dir", "--no-compile", wheel], check=True)
    save(next(folder.glob("lib/*/site-packages")) / "dependencies.pth", sysconfig.get_path("purelib"))
    return folder / "bin"


def test_the_wheel_holds_every_source_and_data_file_and_no_other_package(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    packages = [path for name in ("termprune", "profiler", "lsp_bridge") for path in (ROOT / name).rglob("*.*")]
    sources = {path.relative_to(ROOT).as_posix() for path in packages if path.suffix != ".pyc"}
    assert names == sources | {f"termprune/builtin-rules/{path.name}" for path in (ROOT / "rules").iterdir()}


@pytest.mark.parametrize(
    ("command", "folder"),
    [(["termprune"], "."), (["python", "-m", "termprune"], "."), (["termprune"], "src")],
    ids=["script", "module", "elsewhere on PYTHONPATH"],
)
def test_a_projects_own_folders_do_not_shadow_ours(programs, tmp_path, command, folder):
    for name in ("profiler/__init__.py", "lsp_bridge/__init__.py", "rules/__init__.py", "rules/core.yaml", "yaml.py"):
        save(tmp_path / folder / name, "raise SystemExit('the project was imported')")

    def run(*args, data=""):
        done = subprocess.run(
            [programs / command[0], *command[1:], *args],
            input=data,
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": folder},
            capture_output=True,
            text=True,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    result = json.loads(run("prune", "--json", "--command", "pytest", data=failing_run()))
    assert any(gap["rule"].startswith("pytest/") for gap in result["omitted"])
    assert run("show", result["id"], "101") == f"101| {CAUSE}\n"
    assert json.loads(run("report", "--json"))["calls"] == 1
    assert run("hook", data="{}") == ""
    assert "Connect agents" in run("--help")


def test_nor_do_they_in_a_worker_process(programs, tmp_path):
    save(tmp_path / "src/profiler/__init__.py", "raise SystemExit('the project was imported')")
    script = """
import operator
from termprune.__main__ import _put_our_modules_first
_put_our_modules_first()
from profiler.worker_process import Worker
with Worker("The test") as worker:
    print(worker.run(operator.is_not))
"""
    env = os.environ | {"PYTHONPATH": "src"}
    assert subprocess.check_output([programs / "python", "-c", script], cwd=tmp_path, env=env, text=True) == "True\n"


def test_the_rules_come_from_the_wheel_and_are_not_importable(programs, tmp_path):
    script = (
        "import importlib.util as u, termprune.rulefiles.load as l; print(u.find_spec('rules'), l.builtin_folder())"
    )
    spec, folder = subprocess.check_output([programs / "python", "-c", script], cwd=tmp_path, text=True).split(" ", 1)
    assert spec == "None" and Path(folder).is_relative_to(programs.parent)
