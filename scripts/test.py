"""Installs what the tests need, and runs them.

python3 scripts/test.py [PYTEST OPTIONS]   the tests of the Python packages and of the VS Code client
python3 scripts/test.py hosts              five real agents against a mock model (Linux, as root)
python3 scripts/test.py vscode             the extension in real VS Code (Linux, as root)
python3 scripts/test.py tools              quiet flags with the real tools that take them (Linux)
python3 scripts/test.py windows            the commands in Python for Windows, under Wine (Linux, as root)
"""

import shutil
import sys

from environment import BIN, ROOT, prepare, run

SUITES = ("hosts", "vscode", "tools", "windows")


def main(args: list[str]) -> None:
    prepare("dev")
    if args and args[0] in SUITES:
        suite = f"tests/e2e/{args[0]}"
        run("bash", f"{suite}/install.sh")
        run(BIN / "pytest", suite, *args[1:])
        return
    run(BIN / "pytest", *args)
    if not args:
        npm = shutil.which("npm") or sys.exit("the VS Code client's checks need Node 20 or newer, with npm")
        run(npm, "install", "--no-audit", "--no-fund", "--no-package-lock", cwd=ROOT / "vscode-client")
        run(npm, "test", cwd=ROOT / "vscode-client")
        run(npm, "run", "package", cwd=ROOT / "vscode-client")


if __name__ == "__main__":
    main(sys.argv[1:])
