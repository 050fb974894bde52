"""The work of `termprune cluster`, apart from click, which takes longer to load than most logs take to group."""

import json
import sys

from profiler.clustering import cluster
from termprune.cli.quick import write
from termprune.engine.terminal import plain, split_lines


def print_clusters(file: str, as_json: bool = False) -> int:
    clusters = cluster(split_lines(plain(_read(file)).removeprefix("\ufeff")))
    if as_json:
        rows = [
            {"template": each.template, "count": len(each.lines), "tokens": each.tokens, "lines": each.lines}
            for each in clusters
        ]
        text = json.dumps(rows)
    else:
        shown = (f"{each.tokens:9,} {len(each.lines):8,} {each.lines[0]:8}  {each.template}" for each in clusters)
        text = "\n".join(["   tokens    lines    first  template", *shown])
    write(f"{text}\n".encode())
    return 0


def _read(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read()
    with open(file, "rb") as log:
        return log.read()
