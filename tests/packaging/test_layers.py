"""Which part may import which."""

import ast
import json
import re
import subprocess
import sys
from functools import cache
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import pytest

from termprune.rulefiles.decisions import approve_builtin
from tests.hosts.payloads import claude_code
from tests.stored import failing_run

ROOT = Path(__file__).parents[2]
PACKAGES = {"termprune", "profiler", "lsp_bridge"}
FREE_OF_IO = {"bisect", "collections", "functools", "heapq", "itertools", "json", "math", "operator", "posixpath"}
FREE_OF_IO |= {"__future__", "contextlib", "re", "re2", "shlex", "string", "typing", "zlib"}


@cache
def nodes(folder):
    paths = (ROOT / folder).rglob("*.py")
    return [
        (path.relative_to(ROOT).as_posix(), node) for path in paths for node in ast.walk(ast.parse(path.read_bytes()))
    ]


def imports(folder):
    """Each file, with each module that it imports."""
    found = nodes(folder)
    plain = {(file, alias.name) for file, node in found if isinstance(node, ast.Import) for alias in node.names}
    return plain | {(file, node.module or ".") for file, node in found if isinstance(node, ast.ImportFrom)}


def top(module):
    return module.partition(".")[0]


@pytest.mark.parametrize("package", sorted(PACKAGES))
def test_only_the_command_line_names_another_package(package):
    importers = {file for file, module in imports(package) if top(module) in PACKAGES - {package, "termprune"}}
    assert all(file.startswith("termprune/cli/") for file in importers)


def test_the_engine_does_no_io():
    outside = {module for _, module in imports("termprune/engine") if not module.startswith("termprune.engine")}
    assert {module for module in outside if top(module) not in FREE_OF_IO} <= {"termprune.errors"}
    names = {node.id for _, node in nodes("termprune/engine") if isinstance(node, ast.Name)}
    assert names.isdisjoint({"open", "print", "input"})


def test_every_library_that_is_imported_is_a_declared_dependency():
    def normal(requirement):
        return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0].lower())

    declared = {normal(each) for each in requires("termprune") if "extra ==" not in each}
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
