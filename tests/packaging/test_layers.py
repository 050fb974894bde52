"""Which part may import which."""

import ast
import json
import re
import subprocess
import sys
import tomllib
from contextlib import closing
from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import pytest

from termprune.log.database import connect
from termprune.rulefiles.decisions import approve_builtin
from tests.hosts.payloads import claude_code
from tests.stored import failing_run

ROOT = Path(__file__).parents[2]
PACKAGES = {"termprune", "profiler", "lsp_bridge"}
# A module may import from its own layer and from those listed before it.
LAYERS = [
    {"termprune.errors"},
    {"termprune.engine"},
    {"termprune.home", "termprune.cache", "termprune.faults"},
    {"termprune.settings", "termprune.log", "termprune.rulefiles"},
    {"termprune.prices"},
    {"termprune.pipeline"},
    {"termprune.runner"},
    {"termprune.hosts", "termprune.api"},
    {"profiler", "lsp_bridge"},
    {"termprune.cli", "termprune.__main__"},
]
FREE_OF_IO = {"bisect", "collections", "functools", "heapq", "itertools", "json", "math", "operator", "posixpath"}
FREE_OF_IO |= {"__future__", "contextlib", "enum", "re", "re2", "shlex", "string", "typing", "zlib"}


@cache
def nodes(folder):
    paths = (ROOT / folder).rglob("*.py")
    return [
        (path.relative_to(ROOT).as_posix(), node) for path in paths for node in ast.walk(ast.parse(path.read_bytes()))
    ]


def module_of(file):
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


@cache
def our_modules():
    return {module_of(path.relative_to(ROOT).as_posix()) for name in PACKAGES for path in (ROOT / name).rglob("*.py")}


@cache
def imports(folder):
    """Returns each file with each module that it imports, wherever in the file it does so."""
    found = set()
    for file, node in nodes(folder):
        if isinstance(node, ast.Import):
            found |= {(file, alias.name) for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {(file, name if name in our_modules() else node.module) for name in names}
    return found


def our_imports():
    return {(module_of(file), name) for package in PACKAGES for file, name in imports(package) if top(name) in PACKAGES}


def layer(module):
    return next(
        rank for rank, names in enumerate(LAYERS) if ".".join(module.split(".")[:2]) in names or top(module) in names
    )


def top(module):
    return module.partition(".")[0]


@pytest.mark.parametrize("package", sorted(PACKAGES))
def test_only_the_command_line_names_another_package(package):
    importers = {file for file, module in imports(package) if top(module) in PACKAGES - {package, "termprune"}}
    assert all(file.startswith("termprune/cli/") for file in importers)


def test_nothing_imports_upward():
    pairs = [pair for pair in our_imports() if "termprune" not in pair]
    assert sorted((module, imported) for module, imported in pairs if layer(imported) > layer(module)) == []


def test_there_is_no_import_cycle():
    graph = TopologicalSorter()
    for module, imported in our_imports():
        graph.add(module, imported)
    graph.prepare()


def test_screens_and_widgets_do_not_import_the_app():
    assert [module for module, name in our_imports() if name == "profiler.tui.app" and top(module) == "profiler"] == []


def test_only_the_log_package_holds_sql_on_the_log():
    with closing(connect()) as db:
        tables = "|".join(name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'"))
    names_a_table = re.compile(rf"\b(FROM|INTO|UPDATE|JOIN) ({tables})\b").search
    strings = [(file, node.value) for name in PACKAGES for file, node in nodes(name) if isinstance(node, ast.Constant)]
    files = {file for file, value in strings if isinstance(value, str) and names_a_table(value)}
    assert sorted(file for file in files if not file.startswith("termprune/log/")) == []


def test_the_engine_does_no_io():
    outside = {module for _, module in imports("termprune/engine") if not module.startswith("termprune.engine")}
    assert {module for module in outside if top(module) not in FREE_OF_IO} <= {"termprune.errors"}
    names = {node.id for _, node in nodes("termprune/engine") if isinstance(node, ast.Name)}
    assert names.isdisjoint({"open", "print", "input"})


def test_every_library_that_is_imported_is_a_declared_dependency():
    def normal(requirement):
        return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0].lower())

    declared = set(map(normal, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]))
    declared |= {normal(each) for name in ("pygls", "mcp") for each in requires(name)}  # their interfaces' types
    libraries = {top(module) for package in PACKAGES for _, module in imports(package)}
    libraries -= {*sys.stdlib_module_names, *PACKAGES, "compression", "backports"}  # zstd's home depends on the version
    providers = packages_distributions()
    assert [name for name in libraries if declared.isdisjoint(map(normal, providers[name]))] == []


def test_a_hook_call_loads_no_heavy_library(tmp_path):
    approve_builtin()
    for call_id in ("fills the caches", "counts"):
        payload = claude_code(tmp_path, "pytest", failing_run(), call_id=call_id, session_id=call_id)
        command = [sys.executable, "-X", "importtime", "-m", "termprune", "hook"]
        done = subprocess.run(command, input=json.dumps(payload), cwd=tmp_path, capture_output=True, text=True)
    loaded = {top(line.rpartition("|")[2].strip()) for line in done.stderr.splitlines()}
    assert "lines omitted" in done.stdout and "sqlite3" in loaded
    assert loaded.isdisjoint({"click", "yaml", "sqlite_utils", "rich", "textual", "pygls", "mcp", "profiler", "socket"})
