"""Whatever the text and the width."""

import re2
from hypothesis import given
from hypothesis import strategies as st

from profiler.report.calls import CALL_COLUMNS
from profiler.report.columns import Layout
from profiler.report.words import printable
from profiler.tui.screens.editor import spelled_out
from termprune.log.listings import LoggedCall

TEXT = st.text(st.sampled_from("ab \\[(.\x1b\x07\t\u202e漢🙂"), max_size=60)


@given(TEXT)
def test_a_pattern_in_the_editor_is_printable_and_matches_what_it_did(line):
    pattern = spelled_out(re2.escape(line))

    assert printable(pattern) == pattern
    assert re2.fullmatch(pattern, line)


@given(TEXT, st.integers(0, 10**13), st.integers(40, 300))
def test_a_row_fills_its_width_exactly(text, size, width):
    call = LoggedCall("id", 86400, text, text, "", text, text, False, text, 1, size, -size, size, size, size / 7, "")
    layout = Layout(CALL_COLUMNS, width)

    assert layout.row(call).cell_len == width
