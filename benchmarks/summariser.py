"""Measures what a model adds to the ranker on failing logs whose explaining lines are labelled.

    python benchmarks/summariser.py CASES... [--url URL] [--model NAME] [--max-tokens N] [--limit N]

Each folder of CASES holds */output.log.gz beside a case.json with `command`, `exit_code` and `signals`.
The model is asked only about logs of which the ranker loses a signal, since picks remove nothing.
Without --url, only the ranker is measured.
"""

import argparse
import gzip
import json
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import termprune
from termprune import faults
from termprune.engine.result import Request, Result, Row
from termprune.engine.terminal import plain_bytes, split_lines, to_text
from termprune.log.database import connect
from termprune.pipeline.summariser import excerpt


class Case(NamedTuple):
    name: str
    command: str
    exit_code: int
    signals: list[list[str]]  # each with its accepted spellings
    output: bytes

    def pruned(self) -> Result:
        return termprune.prune(self.output, self.command, self.exit_code)

    def offered(self, max_tokens: int) -> str:
        lines = split_lines(to_text(plain_bytes(self.output)))
        rows = [Row(number, text) for number, text in enumerate(lines, 1)]
        return "".join(excerpt(rows, Request(self.command, self.exit_code), max_tokens).values())

    def kept_in(self, text: str) -> int:
        text = " ".join(text.split())
        return sum(any(" ".join(spelling.split()) in text for spelling in signal) for signal in self.signals)


def failing_cases(folders: list[Path]) -> Iterator[Case]:
    for path in sorted(path for folder in folders for path in folder.glob("*/case.json")):
        case = json.loads(path.read_text(encoding="utf-8"))
        if case["exit_code"]:
            signals = [[signal] if isinstance(signal, str) else signal for signal in case["signals"]]
            output = gzip.decompress(path.with_name("output.log.gz").read_bytes())
            yield Case(path.parent.name, case["command"] or "", case["exit_code"], signals, output)


def ask_model(case: Case, before: Result) -> tuple[int, int, int, float]:
    """Signals gained, tokens added to the result, tokens that the model spent, and seconds."""
    started = time.monotonic()
    after = case.pruned()
    seconds = time.monotonic() - started
    with closing(connect()) as db:
        [spent] = db.execute("SELECT tokens_spent FROM calls WHERE id = ?", [after.id]).fetchone()
    return case.kept_in(after.text) - case.kept_in(before.text), after.tokens - before.tokens, spent, seconds


def main(home: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", type=Path, nargs="+")
    parser.add_argument("--url")
    parser.add_argument("--model", default="")
    parser.add_argument("--max-tokens", type=int, default=8000)
    parser.add_argument("--limit", type=int, help="ask about the first N logs only")
    args = parser.parse_args()

    ranked = [(case, case.pruned()) for case in failing_cases(args.cases)]
    overflowing = [(case, result) for case, result in ranked if result.overflowed]
    lacking = [(case, result) for case, result in overflowing if case.kept_in(result.text) < len(case.signals)]
    print(f"{len(ranked)} failing logs; {len(overflowing)} overflow; the ranker loses a signal in {len(lacking)}")
    kept = sum(case.kept_in(result.text) for case, result in lacking)
    at_best = sum(case.kept_in(result.text + case.offered(args.max_tokens)) for case, result in lacking)
    print(f"of {sum(len(case.signals) for case, _ in lacking) - kept} lost signals, a model is shown {at_best - kept}")
    if not args.url:
        return

    summariser = {"url": args.url, "model": args.model, "max_tokens": args.max_tokens, "timeout": 300}
    (home / "config.yaml").write_text(json.dumps({"summariser": summariser}))
    print(f"{'log':44} {'lost':>5} {'regained':>8} {'added':>6} {'spent':>6} {'seconds':>7}")
    for case, before in lacking[: args.limit]:
        gained, added, spent, seconds = ask_model(case, before)
        lost = len(case.signals) - case.kept_in(before.text)
        print(f"{case.name[:44]:44} {lost:5} {gained:8} {added:6} {spent:6} {seconds:7.0f}", flush=True)
    for fault in faults.recent(len(lacking)):
        print(f"fault: {fault['message']}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TERMPRUNE_HOME"] = scratch
        main(Path(scratch))
