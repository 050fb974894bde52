"""Shows that each of the ranker's tuned numbers matters: python benchmarks/tuning.py [FOLDER...]

Halves and doubles each number in turn, and scores the gate's recordings, or the cases in other folders, again.
Exits 1 if there is a number for which the gate would notice neither change.
"""

import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.score import RECORDINGS, Score, read_cases, score, totals, what_got_worse
from termprune.engine.ranking import tuning

NUMBERS = {name: value for name, value in vars(tuning).items() if name.isupper()}


def compare(before: list[Score], after: list[Score]) -> tuple[bool, str]:
    """Returns whether the gate would fail, and what changed."""
    pairs = zip(before, after, strict=True)
    worse = sum(bool(what_got_worse(now, then.tokens_out, len(then.missed))) for then, now in pairs)
    old, new = totals(before), totals(after)
    return bool(
        worse
    ), f"{worse:3} worse, complete {new['complete'] - old['complete']:+}, cost {new['cost'] - old['cost']:+4}"


def main() -> int:
    cases = [case for folder in map(Path, sys.argv[1:] or [RECORDINGS]) for case in read_cases(folder)]
    before = list(map(score, cases))
    idle = []
    print(f"{'':28}{'halved':36}doubled")
    for name, value in NUMBERS.items():
        outcomes = []
        for changed in (value / 2, value * 2):
            with patch.object(tuning, name, type(value)(changed)):
                outcomes.append(compare(before, list(map(score, cases))))
        print(f"{name:21}{value:5}  {outcomes[0][1]:36}{outcomes[1][1]}", flush=True)
        if not any(fails for fails, _ in outcomes):
            idle.append(name)
    print(f"{len(NUMBERS)} numbers; the gate does not notice: {', '.join(idle) or 'none'}")
    return bool(idle)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["TERMPRUNE_HOME"] = home
        sys.exit(main())
