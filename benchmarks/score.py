"""Scores the built-in rules on labelled outputs: tokens removed against evidence kept.

    python benchmarks/score.py [FOLDER...] [--details] [--only PATTERN] [--view]
    python benchmarks/score.py --update

A folder holds one folder for each case, with `output.log.gz` and `case.json`. The latter gives the `command`, its
`exit_code`, the `kind` (noisy or content) and the `signals`: the texts that a reader needs, each a string or a list
of spellings. Without a folder, the recordings in tests/gate are scored. `--update` rewrites their baseline.
"""

import argparse
import gzip
import json
import os
import re
import statistics
import tempfile
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import bpe_openai

import termprune

RECORDINGS = Path(__file__).parents[1] / "tests" / "gate" / "recordings"
BASELINE = RECORDINGS.with_name("baseline.txt")
MISS_TOKENS = 3000  # one more model call costs as much as carrying this much output
GROWTH_ALLOWED = 1.02
WHOLE_CONTENT_TOKENS = 8000  # up to this size, every word of content is needed
ENCODED_CHARS = 50_000  # the tokenizer refuses very long texts

# The scorer reads terminal output by itself, so that a fault in the engine's reading cannot hide a loss.
ESCAPE = re.compile(r"\x1b(?:\[[\d;?<=>]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\)|[()][\dAB])")
RESPELLED = re.compile(r'":|[\x00-\x08\x0e-\x1f\ufffd]')  # JSON is unfolded, and control bytes are replaced


class Case(NamedTuple):
    name: str
    command: str
    exit_code: int | None
    is_content: bool
    signals: list[list[str]]
    output: bytes


class Score(NamedTuple):
    case: Case
    view: str
    tokens_in: int
    tokens_out: int
    needed: int
    missed: list[str]
    wrong_numbers: int

    @property
    def cost(self) -> int:
        return self.tokens_out + (MISS_TOKENS if self.missed else 0)

    @property
    def grew(self) -> bool:
        return self.tokens_out > self.tokens_in * 1.02 + 5


def read_cases(folder: Path) -> list[Case]:
    return [read_case(path.parent) for path in sorted(folder.glob("*/case.json"))]


def read_case(folder: Path) -> Case:
    labels = json.loads((folder / "case.json").read_text(encoding="utf-8"))
    signals = [signal if isinstance(signal, list) else [signal] for signal in labels["signals"]]
    output = gzip.decompress((folder / "output.log.gz").read_bytes())
    return Case(folder.name, labels["command"] or "", labels["exit_code"], labels["kind"] == "content", signals, output)


def on_screen(text: str) -> str:
    """Returns what a terminal would show, since removing colours and overwritten text earns no credit."""
    return "\n".join(line.rstrip("\r").split("\r")[-1] for line in ESCAPE.sub("", text).split("\n"))


def single_spaced(text: str) -> str:
    return " ".join(text.split())


@cache
def tokenizer() -> bpe_openai.Encoding:
    return bpe_openai.get_encoding("o200k_base")


@lru_cache(maxsize=2000)
def count_tokens(text: str) -> int:
    pieces = [text[start : start + ENCODED_CHARS] for start in range(0, len(text), ENCODED_CHARS)]
    return sum(len(tokenizer().encode(piece, disallowed_special=())) for piece in pieces)


def count_wrong_numbers(output: str, view: str) -> int:
    """Counts the numbered lines of the view whose text is not on that line of the output."""
    output = ESCAPE.sub("", output)
    originals = dict(enumerate(output.split("\n"), 1))
    wrong = 0
    for number, text in re.findall(r"(?m)^(\d+)\| ?(.*)$", view):
        original, pieces = originals.get(int(number), ""), text.split("…")
        if RESPELLED.search(original):
            pieces = sorted(re.findall(r"[A-Za-z]{4,}", pieces[0]), key=len, reverse=True)[:1]
        if any(single_spaced(piece) not in single_spaced(original) for piece in pieces):
            wrong += f"{number}|" not in output  # the tool may number lines itself
    return wrong


def score(case: Case) -> Score:
    """Prunes through the Python API, which logs the call, so TERMPRUNE_HOME should be a scratch folder."""
    result = termprune.prune(case.output, case.command, case.exit_code)
    view = on_screen(result.text.replace(f"termprune show {result.id}", "termprune show k3f9"))
    output = case.output.decode("utf-8", "replace")
    raw = on_screen(output)
    needed = list(case.signals)
    if case.is_content and count_tokens(raw) <= WHOLE_CONTENT_TOKENS:
        needed += [[word] for word in sorted(set(re.findall(r"\w{3,}", raw)))]
    shown = single_spaced(view)
    missed = [spellings[0] for spellings in needed if all(single_spaced(each) not in shown for each in spellings)]
    wrong_numbers = count_wrong_numbers(output, view)
    return Score(case, view, count_tokens(raw), count_tokens(view), len(needed), missed, wrong_numbers)


def totals(scores: list[Score]) -> dict[str, float]:
    tokens_in, tokens_out = sum(each.tokens_in for each in scores), sum(each.tokens_out for each in scores)
    missed, needed = sum(len(each.missed) for each in scores), sum(each.needed for each in scores)
    return {
        "count": len(scores),
        "complete": sum(not each.missed for each in scores),
        "cost": round(statistics.mean(each.cost for each in scores)),
        "recall": round(1 - missed / max(needed, 1), 4),
        "saved": round(1 - tokens_out / max(tokens_in, 1), 4),
        "median_saved": round(statistics.median(1 - each.tokens_out / max(each.tokens_in, 1) for each in scores), 4),
        "grew": sum(each.grew for each in scores),
        "wrong_numbers": sum(each.wrong_numbers for each in scores),
    }


def what_got_worse(now: Score, tokens: int, missed: int) -> str:
    """Compares a score with earlier figures, and returns an empty string if it is no worse."""
    if len(now.missed) > missed:
        return f"{now.case.name} now misses {now.missed[:6]}"
    has_grown = now.tokens_out > tokens * GROWTH_ALLOWED
    return f"{now.case.name} grew from {tokens} to {now.tokens_out} tokens" if has_grown else ""


def read_baseline() -> dict[str, tuple[int, int]]:
    """Returns each recording's tokens and its number of missed signals, as they were last accepted."""
    rows = re.findall(r"(?m)^(\S+) tokens=(\d+) missed=(\d+)$", BASELINE.read_text(encoding="utf-8"))
    return {name: (int(tokens), int(missed)) for name, tokens, missed in rows}


def update_baseline() -> None:
    before = read_baseline()
    now = {each.case.name: (each.tokens_out, len(each.missed)) for each in map(score, read_cases(RECORDINGS))}
    for name, figures in now.items():
        if before.get(name) != figures:
            print(f"{name}: tokens and misses were {before.get(name)}, and are {figures}")
    rows = [f"{name} tokens={tokens} missed={missed}\n" for name, (tokens, missed) in now.items()]
    BASELINE.write_text("".join(rows), encoding="utf-8")


def report(folder: Path, options: argparse.Namespace) -> None:
    scores = [score(case) for case in read_cases(folder) if re.search(options.only, case.name)]
    for each in scores if options.details or options.view else ():
        print(f"{each.case.name:50} {each.tokens_in:7} -> {each.tokens_out:5}  {each.missed[:6] or ''}")
        if options.view:
            print(f"$ {each.case.command}\n{each.view}")
    for group, is_content in (("content", True), ("noisy", False)):
        if members := [each for each in scores if each.case.is_content == is_content]:
            print(json.dumps({"set": folder.name, "group": group, **totals(members)}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, default=[RECORDINGS], metavar="FOLDER")
    parser.add_argument("--details", action="store_true", help="print a line for each case, with what it lost")
    parser.add_argument("--view", action="store_true", help="print what the agent would read")
    parser.add_argument("--only", default="", metavar="PATTERN", help="score the cases whose names match")
    parser.add_argument("--update", action="store_true", help="accept today's figures as the baseline")
    options = parser.parse_args()
    if empty := [str(folder) for folder in options.folders if not any(folder.glob("*/case.json"))]:
        parser.error(f"no */case.json in {', '.join(empty)}")
    folders = [folder.resolve() for folder in options.folders]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["TERMPRUNE_HOME"] = home
        if options.update:
            update_baseline()
        for folder in () if options.update else folders:
            report(folder, options)


if __name__ == "__main__":
    main()
