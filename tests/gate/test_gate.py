"""Fails when a change loses evidence or makes views longer. `python benchmarks/score.py --update` accepts a change."""

import pytest

from benchmarks.score import RECORDINGS, Case, count_wrong_numbers, read_baseline, read_cases, score

GROWTH_ALLOWED = 1.02
HOW_TO_ACCEPT = "If this is intended, run: python benchmarks/score.py --update"


@pytest.fixture(scope="module")
def cases():
    return read_cases(RECORDINGS)


def test_no_recording_loses_evidence_or_grows(cases):
    baseline = read_baseline()
    assert sorted(baseline) == sorted(case.name for case in cases), HOW_TO_ACCEPT
    worse = []
    for now in map(score, cases):
        tokens, missed = baseline[now.case.name]
        assert not now.grew and not now.wrong_numbers, now.view
        if len(now.missed) > missed:
            worse.append(f"{now.case.name} now misses {now.missed[:6]}")
        if now.tokens_out > tokens * GROWTH_ALLOWED:
            worse.append(f"{now.case.name} grew from {tokens} to {now.tokens_out} tokens")
    assert not worse, "\n".join([*worse, HOW_TO_ACCEPT])


def test_the_scorer_sees_a_missing_signal_and_a_wrong_number():
    case = Case("short", "make", 2, False, [["absent"], ["other spelling", "no   rule"]], b"make: no rule\n")
    assert score(case).missed == ["absent"]
    assert count_wrong_numbers("one\ntwo\n", "1| one\n2| t…o\n1| two\n9| one\n") == 2
