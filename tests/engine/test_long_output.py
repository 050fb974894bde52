"""Long logs are ranked whole, and very long ones are sampled; neither may cost evidence."""

import re

import pytest

import termprune

RANKED, SIFTED = 6000, 150_000
TRACEBACK = ["Traceback (most recent call last):", '  File "shop/tax.py", line 7, in rate', "KeyError: 'region'"]


def job(count, inserts):
    lines = [f"processed item {number} of the nightly batch" for number in range(count)]
    for at, inserted in inserts.items():
        lines[at : at + len(inserted)] = inserted
    return lines


def pruned(lines, exit_code=1):
    result = termprune.prune("\n".join(lines) + "\n", "./job", exit_code)
    assert [row for row in result.lines if row["text"] != lines[row["number"] - 1]] == []
    return result.text


@pytest.mark.parametrize("count", [RANKED, SIFTED])
def test_an_error_in_the_middle_comes_with_its_block(count):
    text = pruned(job(count, {count // 2: TRACEBACK}))
    assert [line for line in TRACEBACK if line not in text] == []


@pytest.mark.parametrize("count", [RANKED, SIFTED])
@pytest.mark.parametrize("exit_code", [0, 1])
def test_an_unusual_line_with_no_keyword_is_found(count, exit_code):
    assert "Prüfsumme stimmt nicht" in pruned(job(count, {count // 3: ["Prüfsumme stimmt nicht"]}), exit_code)


@pytest.mark.parametrize("count", [RANKED, SIFTED])
def test_every_repeat_of_an_error_is_shown_or_counted(count):
    places = range(100, count - 100, count // 50)
    text = pruned(job(count, {at: [f"ERROR shard {at} is gone"] for at in places}))
    assert re.search(rf"\[{len(places)}\+? like line {places[0] + 1}]", text)


def test_a_rare_error_is_found_in_a_flood_of_another():
    lines = [f"ERROR retrying request {number}" for number in range(2 * SIFTED)]
    lines[SIFTED] = "FATAL: the volume is read-only"
    assert lines[SIFTED] in pruned(lines)


def test_an_own_keep_rule_anchored_to_the_whole_text_still_applies(home):
    (home / "rules").mkdir(parents=True)
    rule = r"{id: pin, action: keep, match: '\Aprocessed item 1234 ', reason: Wanted.}"
    (home / "rules/job.yaml").write_text(f"pack: job\ncommands: [job]\nrules: [{rule}]\n")
    assert "1235| processed item 1234 " in pruned(job(RANKED, {}))
