import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termprune.hosts.install import jsonc

TEXT = st.text(alphabet='a/*,"\\{]é\n ', max_size=5)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXT,
    lambda values: st.lists(values, max_size=3) | st.dictionaries(TEXT, values, max_size=3),
    max_leaves=6,
)
OBJECTS = st.dictionaries(TEXT, VALUES, max_size=4)
GAPS = st.sampled_from(["", " ", "\n", "\r\n  ", " // a, }\n", "/* ] */"])


@st.composite
def commented(draw, data):
    members = [f"{draw(GAPS)}{json.dumps(key)}:{draw(GAPS)}{json.dumps(data[key])}{draw(GAPS)}" for key in data]
    trailing_comma = draw(st.sampled_from(["", ","])) if data else ""
    return "{" + ",".join(members) + trailing_comma + draw(GAPS) + "}"


@given(OBJECTS, VALUES, st.sampled_from([None, 2, 4, "\t"]), st.sampled_from(["\n", "\r\n"]))
def test_remove_undoes_insert_byte_for_byte(data, value, indent, newline):
    text = json.dumps(data, indent=indent).replace("\n", newline)
    inserted = jsonc.insert(text, (), "ours", value)
    assert json.loads(inserted) == data | {"ours": value}
    assert jsonc.remove(inserted, ("ours",)) == text


@given(OBJECTS, st.data())
def test_edits_keep_every_comment_and_every_other_value(data, draws):
    text = draws.draw(commented(data))
    inserted = jsonc.insert(text, (), "ours", [1])
    assert jsonc.load(inserted) == data | {"ours": [1]}
    assert inserted.count("// a, }") == text.count("// a, }")
    for key in [*data, "ours"]:
        rest = {name: value for name, value in (data | {"ours": [1]}).items() if name != key}
        assert jsonc.load(jsonc.remove(inserted, (key,))) == rest


@pytest.mark.parametrize("text", ["{", '{"a" 1}', '{"a": 1 "b": 2}', "{a: 1}", "[,]", "{} x", "{/* }", "[" * 5000])
def test_broken_text_is_refused_with_its_line(text):
    with pytest.raises(json.JSONDecodeError, match="line 2"):
        jsonc.load("\n" + text)
