import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termprune.engine.formats import unfold
from termprune.engine.prune import prune_text
from termprune.engine.result import Request
from termprune.errors import RuleError
from termprune.rulefiles.load import builtin_rulebook, load_rulebook
from termprune.rulefiles.parse import parse_rule_file

GO_EVENT = {"Action": "output", "Package": "shop", "Output": "--- FAIL: TestTotal\n"}
NPM_RESULT = {"add": [{"name": f"package-{n}"} for n in range(60)], "added": 60, "changed": 0, "removed": 0}
FORMAT = {"id": "events", "reason": "Shorter.", "keys": ["kind"], "rows": [{"text": "{kind}"}]}
QUIET = {"command": "tool build", "flags": ["--progress=off"], "reason": "No bar."}


def rows(pack, text):
    unfolded = unfold(text.split("\n"), [builtin_rulebook().packs[pack]])
    return unfolded and [(row.number, row.text) for row in unfolded]


def test_text_and_broken_records_stay_between_records():
    text = "\n".join(["building", json.dumps(GO_EVENT), '{"Action":"pass","Package":"shop"}', '{"Action":"outp'])
    assert rows("go", text) == [(1, "building"), (2, "--- FAIL: TestTotal"), (4, '{"Action":"outp')]


@pytest.mark.parametrize(
    "text",
    [
        '{"Effect":"Allow","Action":"s3:GetObject"}',
        '{\n  "Action": "run",\n  "Package": "cut short',
        '{\n  "Action": "run", "Package": "two values on a line"\n}',
        '{"Action":"run","Package":' + "[" * 60 + "]" * 60 + "}",
        "[" * 100_000,
        "[]",
    ],
    ids=["other keys", "cut short", "odd layout", "too deep", "endless", "empty"],
)
def test_anything_else_is_left_to_the_ranker(text):
    assert rows("go", text) is None


def test_an_indented_document_keeps_its_own_lines():
    text = "notice\n" + json.dumps(NPM_RESULT | {"audit": {"vulnerabilities": {"high": 2}}}, indent=2)
    shown = rows("npm", text)
    assert all(text.split("\n")[number - 1] == line for number, line in shown)
    assert [line.strip() for _, line in shown] == [
        *("notice", "{", '"added": 60,', '"changed": 0,', '"removed": 0,'),
        *('"audit": {', '"vulnerabilities": {', '"high": 2'),
    ]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("field", ["error", "errors", "warnings", "diagnostics", "messages", "problems"])
def test_trouble_in_an_undeclared_field_is_shown_on_exit_0(field, indent):
    document = json.dumps({"scripts": {field: [{"text": "libvips is too old"}]}} | NPM_RESULT, indent=indent)
    result = prune_text(document, Request("npm install --json", 0), load_rulebook(explicit=True))
    assert "libvips is too old" in result.text and "package-30" not in result.text


def test_a_log_record_keeps_its_fields_and_unfolds_its_stack():
    error = {"stack": "Error: declined\n    at pay (pay.js:3:9)", "code": 402}
    record = {"level": 50, "pid": 7, "err": error, "user": None, "msg": "\x1b[31mfailed\x1b[0m"}
    assert rows("logs", json.dumps(record)) == [
        (1, "level=50 err.code=402 msg=failed err.stack=Error: declined"),
        (1, "    at pay (pay.js:3:9)"),
    ]


def test_a_pytest_report_gives_counts_failures_and_warnings():
    report = {
        "exitcode": 1,
        "summary": {"passed": 1, "failed": 1},
        "tests": [
            {"nodeid": "t.py::a", "outcome": "passed", "call": {"outcome": "passed"}},
            {"nodeid": "t.py::b", "outcome": "failed", "call": {"longrepr": "t.py:4: in b\nE   assert 1 == 2"}},
        ],
        "warnings": [{"message": "load() is going away"}],
    }
    assert [text for _, text in rows("pytest", json.dumps(report))] == [
        *("passed=1 failed=1", "failed: t.py::b", "t.py:4: in b", "E   assert 1 == 2"),
        "warning: message=load() is going away",
    ]


def test_a_jest_suite_that_never_ran_is_reported():
    suite = {"name": "a.test.js", "status": "failed", "message": "Cannot find module './b'", "assertionResults": []}
    shown = rows("jest", json.dumps({"numFailedTestSuites": 1, "testResults": [suite]}))
    assert shown[-2:] == [(1, "failed: a.test.js"), (1, "Cannot find module './b'")]


KEYS = st.sampled_from(["message", "rendered", "errors", "status", "testResults", "messages", "audit", "x"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


@given(data=st.data(), indent=st.sampled_from([None, 2]))
def test_any_values_give_printable_rows_in_order(data, indent):
    packs = list(builtin_rulebook().packs.values())
    declared = data.draw(st.sampled_from([declared for pack in packs for declared in pack.formats]))
    document = data.draw(st.dictionaries(KEYS, VALUES, max_size=4))
    document |= {key.split("|")[0]: data.draw(VALUES) for key in declared["keys"]}
    lines = json.dumps(document, indent=indent).split("\n")
    unfolded = unfold(lines, packs)
    numbers = [row.number for row in unfolded]
    assert numbers == sorted(numbers) and all(1 <= number <= len(lines) for number in numbers)
    assert all(b"\n" not in row.text.encode() for row in unfolded)


@pytest.mark.parametrize(
    ("section", "declared", "message"),
    [
        ("formats", [], "expected keys"),
        ("formats", FORMAT | {"key": ["kind"]}, "unknown key 'key'"),
        ("formats", FORMAT | {"keys": []}, "has no 'keys'"),
        ("formats", FORMAT | {"keys": [["kind"]]}, "must be text"),
        ("formats", FORMAT | {"rows": [{"text": {"kind": None}}]}, "put it in quotes"),
        ("formats", FORMAT | {"rows": [{"text": "kind"}]}, "names no field"),
        ("formats", FORMAT | {"rows": [{"text": "{kind}", "when": {"kind": "bad"}}]}, "lists of values"),
        ("quiet", QUIET | {"flags": ["--quiet; date"]}, "not a flag"),
        ("quiet", QUIET | {"flags": ["clean"]}, "not a flag"),
        ("quiet", QUIET | {"unless": [[1]]}, "must be text"),
    ],
)
def test_a_bad_declaration_is_named(section, declared, message):
    with pytest.raises(RuleError, match=message):
        parse_rule_file(json.dumps({"pack": "shop", section: [declared]}), "shop.yaml", "user")
