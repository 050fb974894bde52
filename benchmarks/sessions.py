"""Scores the built-in rules on the shell calls of whole sessions: python benchmarks/sessions.py FOLDER [EVERY]

FOLDER holds */*.jsonl.gz, one file for each session, with a row for each tool call: `tool`, `command`, `exit_code`,
`output`, and the agent's `next` step. There are no labels, so a name counts as needed when the agent first met it in an
output and used it in its next step. With EVERY, only one session in that many is scored.
"""

import gzip
import json
import os
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import termprune
from benchmarks.score import WHOLE_CONTENT_TOKENS, count_tokens, count_wrong_numbers, on_screen, single_spaced

PLAIN_FILE_READ = re.compile(r"(?:cat|nl|head|sed -n) [^;&<>\n]*")
SHORTEST_SOURCE_LINE = 20


def names_in(text: str) -> set[str]:
    """Returns the paths and identifiers, which ordinary words are not."""
    return {word for word in re.findall(r"[A-Za-z_][\w./-]{4,}\w", text) if re.search(r"[_./]|[a-z][A-Z]", word)}


def source_lines(text: str) -> set[str]:
    unnumbered = (single_spaced(re.sub(r"^(?:\s*\d+[|\t ])+", "", line)) for line in text.split("\n"))
    return {line for line in unnumbered if len(line) >= SHORTEST_SOURCE_LINE}


def score_session(path: Path) -> Counter[str]:
    figures: Counter[str] = Counter()
    met: set[str] = set()
    delivered: set[str] = set()
    for call in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
        command = call["command"]
        if call["tool"] != "shell" or not command:
            continue
        raw = on_screen(call["output"])
        view = on_screen(termprune.prune(call["output"], command, call["exit_code"], session=str(path)).text)
        met |= names_in(command)
        needed = (names_in(raw) - met) & names_in(call["next"] or "")
        met |= names_in(raw)
        delivered |= source_lines(view)
        is_read = PLAIN_FILE_READ.fullmatch(command) and count_tokens(raw) <= WHOLE_CONTENT_TOKENS
        read = source_lines(raw) if is_read else set()
        figures.update(
            tokens_in=count_tokens(raw),
            tokens_out=count_tokens(view),
            needed=len(needed),
            shown=sum(name in view for name in needed),
            read=len(read),
            read_kept=len(read & delivered),
            wrong_numbers=count_wrong_numbers(call["output"], view),
        )
    return figures


def main(folder: str, every: str = "1") -> None:
    paths = sorted(Path(folder).glob("*/*.jsonl.gz"))[:: int(every)]
    if not paths:
        raise SystemExit(f"no */*.jsonl.gz in {folder}")
    total = sum(map(score_session, paths), Counter())
    shares = {
        "saved": 1 - total["tokens_out"] / total["tokens_in"],
        "recall": total["shown"] / max(total["needed"], 1),
        "reads_kept": total["read_kept"] / max(total["read"], 1),
    }
    rounded = {name: round(share, 4) for name, share in shares.items()}
    print(json.dumps({"sessions": len(paths), **rounded, "wrong_numbers": total["wrong_numbers"]}))


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["TERMPRUNE_HOME"] = home
        main(*sys.argv[1:])
