"""Fails when a change loses evidence or makes views longer. `python benchmarks/score.py --update` accepts a change."""

import pytest

from benchmarks.score import RECORDINGS, Case, count_wrong_numbers, read_baseline, read_cases, score, what_got_worse
from benchmarks.tuning import NUMBERS

HOW_TO_ACCEPT = "If this is intended, run: python benchmarks/score.py --update"


@pytest.fixture(scope="module")
def cases():
    return read_cases(RECORDINGS)


def test_no_recording_loses_evidence_or_grows(cases):
    baseline = read_baseline()
    assert sorted(baseline) == sorted(case.name for case in cases), HOW_TO_ACCEPT
    scores = list(map(score, cases))
    assert [each.case.name for each in scores if each.grew or each.wrong_numbers] == []
    worse = [change for each in scores if (change := what_got_worse(each, *baseline[each.case.name]))]
    assert not worse, "\n".join([*worse, HOW_TO_ACCEPT])


def test_the_scorer_sees_a_missing_signal_and_a_wrong_number():
    case = Case("short", "make", 2, False, [["absent"], ["other spelling", "no   rule"]], b"make: no rule\n")
    assert score(case).missed == ["absent"]
    assert count_wrong_numbers("one\ntwo\n", "1| one\n2| t…o\n1| two\n9| one\n") == 2


def test_the_ranker_has_at_most_25_tuned_numbers():
    assert len(NUMBERS) <= 25
