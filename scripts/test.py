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
ON_SEVERAL_CORES = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")
CLIENT = ROOT / "vscode-client"


def main(args: list[str]) -> None:
    prepare("dev")
    if args and args[0] in SUITES:
        suite = f"tests/e2e/{args[0]}"
        run("bash", f"{suite}/install.sh")
        run(BIN / "pytest", suite, *args[1:])
    elif args:
        run(BIN / "pytest", *args)
    else:
        run(BIN / "pytest", *ON_SEVERAL_CORES)
        test_client()


def test_client() -> None:
    npm = shutil.which("npm") or sys.exit("the VS Code client's checks need Node 20 or newer, with npm")
    wanted, done = (CLIENT / "package.json").read_bytes(), CLIENT / "node_modules/.installed.json"
    if not done.exists() or done.read_bytes() != wanted:
        run(npm, "install", "--no-audit", "--no-fund", cwd=CLIENT)
        done.write_bytes(wanted)
    run(npm, "test", cwd=CLIENT)
    run(npm, "run", "package", cwd=CLIENT)


if __name__ == "__main__":
    main(sys.argv[1:])
