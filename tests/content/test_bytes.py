"""Content keeps every byte, and a log loses only what a terminal would have drawn over."""

import pytest

import termprune
from tests.content.helpers import source
from tests.stored import CAUSE, everything_stored, passing

LINES = {
    "CRLF": [f"{line}\r" for line in source(40)],
    "CR inside": [f"user{n}@example.com\r is not in the directory" for n in range(40)],
    "escapes": [f'exports[`t{n}`] = `"\x1b[31merror {n}\x1b[39m"`;' for n in range(40)],
}


def pruned(lines, command="", end="\n", **options):
    return termprune.prune("".join(line + end for line in lines), command, 0, session="s", **options)


@pytest.mark.parametrize(
    ("kind", "call"),
    [
        *(
            (kind, call)
            for kind in LINES
            for call in ({"command": "cat a"}, {"command": "grep -h e a"}, {"tool": "Read"})
        ),
        ("CRLF", {"command": "./export"}),
        ("CR inside", {"command": "./export"}),
    ],
)
def test_content_keeps_its_bytes_in_a_view_and_in_show(kind, call):
    lines = LINES[kind]
    assert not pruned(lines, **call).changed
    again = pruned(lines, **call)
    assert again.changed and again.text.split("\n")[0] == lines[0]
    assert [line["text"] for line in termprune.show(again.id).lines] == lines


def test_a_file_converted_to_crlf_has_changed():
    pruned(source(40), "cat a.py")
    assert not pruned(LINES["CRLF"], "cat a.py").changed


def test_colours_that_were_asked_for_and_progress_still_go():
    assert "\x1b" not in pruned(LINES["escapes"], "grep --color=always -h error a").text
    bar = "".join(f"\rFetching {n}%" for n in range(101))
    assert pruned([bar, *source(9)], "./export").text.startswith("Fetching 100%\n")


def test_a_colour_cannot_hide_a_secret_from_the_masks(home):
    pruned(["\x1b[1mghp_\x1b[0m" + "aB3dE6gH9jK2" * 3, *source(9)], "cat build.log")
    assert b"aB3dE6gH9jK2" not in everything_stored(home)


def test_a_log_whose_lines_end_in_cr_alone_has_lines():
    result = termprune.prune("\r".join([*passing(100), CAUSE, *passing(100, 100), "1 failed", ""]), "pytest", 1)
    assert f"101| {CAUSE}\n" in result.text and termprune.show(result.id).total == 202


def test_text_before_a_cr_in_a_log_stays_unless_it_is_progress():
    result = termprune.prune("\n".join([*passing(100), "cannot open users.txt\r (skipped)", "1 failed"]), "pytest", 1)
    assert "101| cannot open users.txt …  (skipped)\n" in result.text
