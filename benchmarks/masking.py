"""Counts the source files that masking changes.

    python benchmarks/masking.py FOLDER... [--details]

Test suites, examples and minified files are left out, since they hold credentials on purpose or are not read by people.
"""

import argparse
import os
import re
import tempfile
from pathlib import Path

from termprune.engine.secrets import mask_bytes
from termprune.rulefiles.load import builtin_rulebook

SUFFIXES = {".py", ".js", ".mjs", ".ts", ".go", ".rs", ".c", ".h", ".cpp", ".java", ".rb", ".pm", ".php", ".sh", ".cs"}
NOT_ORDINARY = re.compile(r"test|spec\b|example|fixture", re.I)
MAX_BYTES, MAX_MEAN_LINE = 300_000, 120


def sources(folder: Path) -> dict[bytes, Path]:
    paths = (path for path in sorted(folder.rglob("*")) if path.suffix in SUFFIXES and path.is_file())
    ordinary = (path for path in paths if not NOT_ORDINARY.search(str(path.relative_to(folder))))
    files = {path.read_bytes(): path for path in ordinary if 0 < path.stat().st_size <= MAX_BYTES}
    return {data: path for data, path in files.items() if len(data) <= MAX_MEAN_LINE * data.count(b"\n")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--details", action="store_true", help="print the first changed lines of each file")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["TERMPRUNE_HOME"] = home
        rulebook = builtin_rulebook()
    for folder in args.folders:
        files, changed = sources(folder), 0
        for data, path in files.items():
            masked = mask_bytes(data, rulebook)
            changed += masked != data
            if args.details and masked != data:
                lines = [old for old, new in zip(data.split(b"\n"), masked.split(b"\n"), strict=True) if old != new]
                print(*(f"{path.name}: {line.decode(errors='replace')[:170]}" for line in lines[:3]), sep="\n")
        print(f"{folder}: {changed} of {len(files)} files changed ({changed / max(len(files), 1):.2%})")


if __name__ == "__main__":
    main()
