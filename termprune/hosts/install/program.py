"""Where this installation of termprune is, for the hosts that must start it."""

import os
import re
import shlex
import shutil
import sys
import sysconfig

from termprune.errors import TermpruneError


def program() -> str:
    """Returns an absolute path, since an editor started from the desktop does not have the shell's PATH."""
    found = shutil.which("termprune", path=sysconfig.get_path("scripts")) or shutil.which("termprune")
    if found is None:
        raise TermpruneError("termprune is not on PATH; install it with `pipx install` or `uv tool install`")
    return os.path.abspath(found)


def hook_command() -> str:
    if sys.platform == "win32":
        import ctypes

        # pip's launcher misreads quotes that cmd leaves inside its path, so a folder with spaces gets its short name.
        folder, name = os.path.split(path := program())
        short = ctypes.create_unicode_buffer(32_768)
        if " " in folder and ctypes.windll.kernel32.GetShortPathNameW(folder, short, len(short)):
            path = os.path.join(short.value, name)
        # PowerShell takes a word that starts with a quote for a string, so only the names that need it are quoted.
        names = [name if re.fullmatch(r"[\w.:~-]*", name) else f'"{name}"' for name in path.split("\\")]
        return "/".join(names) + " hook"
    # Gemini CLI takes a hook's exit code 127 as a refusal, so a missing termprune must not be an error.
    return f"{shlex.quote(program())} hook || true"


def path_problem() -> str | None:
    """Says why an agent's shell might not find `termprune show`."""
    found = shutil.which("termprune")
    advice = f"Link {program()} into a folder on PATH, or install with `pipx` or `uv tool`."
    if found is None:
        return f"termprune is not on PATH, so an agent cannot run `termprune show`. {advice}"
    if activated := os.environ.get("VIRTUAL_ENV"):
        others = [folder for folder in os.get_exec_path() if os.path.dirname(folder) != activated]
        if not shutil.which("termprune", path=os.pathsep.join(others)):
            return f"termprune is on PATH only while {activated} is active; other agents cannot run it. {advice}"
    return None
