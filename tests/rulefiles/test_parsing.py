import pytest
from hypothesis import given
from hypothesis import strategies as st

from termprune.errors import RuleError
from termprune.rulefiles.load import load_rulebook
from termprune.rulefiles.parse import parse_rule_file
from tests.stored import complaint, failing_run, save

GOOD = """\
pack: shop
commands: [shop]
rules:
  - id: tick
    action: drop
    match: '^tick é'
    samples:
      drop: [tick é]
"""
FORMAT = "formats:\n  - {id: a, reason: b, keys: [c], rows: [{text: '{c}', when: {day: [2026-03-01]}}]}\n"
MISTAKES = [
    (GOOD.replace("drop\n", "remove\n"), 5, "unknown action 'remove'"),
    (GOOD.replace("drop\n", "harmless\n"), 5, "built-in rules only"),
    (GOOD.replace("match", "mach"), 6, "unknown key 'mach'"),
    (GOOD.replace("    action: drop\n", ""), 4, "no 'action'"),
    (GOOD.replace("^tick é", "(tick"), 6, "bad pattern"),
    (GOOD.replace("^tick é", "(?=tick)"), 6, "bad pattern"),
    (GOOD.replace("^tick é", "(a{1000}){1000}"), 6, "bad pattern"),
    (GOOD.replace("^tick é", ""), 6, "empty"),
    (GOOD.replace("'^tick é'", "[0-9]"), 6, "put it in quotes"),
    (GOOD.replace("'^tick é'", '"\\d+"'), 6, "not valid YAML"),
    (GOOD.replace("    action", "\taction"), 5, "not tabs"),
    (GOOD.replace("action: ", "action:\xa0"), 5, "no-break space"),
    (f"```yaml\n{GOOD}```\n", 1, "Markdown fence"),
    (GOOD.replace("id: tick", "id: a/b"), 4, "is no name"),
    (GOOD.replace("pack: shop\n", ""), 1, "'pack' is missing"),
    (GOOD.replace("pack: shop", "pack: ranker"), 1, "names a feature"),
    (GOOD.replace("commands: [shop]\n", ""), 1, "never applies"),
    (GOOD + "  - {id: tick, action: drop, match: x}\n", 9, "appears twice"),
    (GOOD + "rules: []\n", 9, "appears twice"),
    (GOOD + "family: cooking\n", 9, "unknown family"),
    (GOOD + FORMAT, 10, "holds a date"),
    (GOOD + FORMAT.replace("[2026-03-01]", "!!python/object/apply:os.getcwd []"), 10, "cannot be read"),
    (GOOD + "---\npack: other\n", 9, "not valid YAML"),
    (GOOD[:-4], 9, "not valid YAML"),
    (GOOD + "reason: \0\n", 9, "not valid YAML"),
    (GOOD.encode("cp1252"), 6, "not UTF-8"),
    ("- a list", 1, "expected keys"),
    ("enable: " + "[" * 30 + "]" * 30, 1, "nested over 20"),
    ("enable: " + "[" * 50_000, 1, "nest"),
    ("enable: &loop [*loop]", 1, "aliases"),
    ("#" * 1_000_001, 1, "over 1,000,000 bytes"),
]


@pytest.mark.parametrize(("text", "line", "cause"), MISTAKES, ids=[cause for _, _, cause in MISTAKES])
def test_a_mistake_is_named_with_its_file_and_line(home, text, line, cause):
    path = save(home / "rules/shop.yaml", text)
    with pytest.raises(RuleError) as caught:
        load_rulebook()
    message = str(caught.value)
    assert message.startswith(f"{path}:{line}: ") and cause in message and "\n" not in message


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("shop.yaml", "\ufeff" + GOOD),
        ("shop.yaml", GOOD.replace("\n", "\r\n")),
        ("shop.yaml", GOOD.replace("\n", "  \n\n")),
        ("shop.yaml", f"---\n# mine\n{GOOD.rstrip()}"),
        ("shop.yaml", GOOD.replace("pack: shop", "Pack: Shop").replace("action: drop", "ACTION: Drop")),
        ("shop.yaml", GOOD.replace("[shop]", "shop").replace("'^tick é'", "|\n      ^tick é")),
        ("shop.yaml", GOOD.replace("[shop]", "[shop\xa0]")),
        ("Shop.YML", GOOD),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(home, name, text):
    save(home / "rules" / name, text)
    pack = load_rulebook().packs["shop"]
    assert list(pack.commands) == ["shop"]
    assert [rule[:3] for rule in pack.rules] == [("shop/tick", "drop", "^tick é")]


def test_a_list_of_patterns_matches_what_any_of_them_does():
    text = GOOD.replace("'^tick é'", "\n      - '(?i)^tick'\n      - 'tock$'")
    assert parse_rule_file(text, "shop.yaml", "user").pack.rules[0].match == "(?:(?i)^tick)|(?:tock$)"


def test_empty_files_and_editors_leftovers_are_ignored(home):
    for name, text in {"a.yaml": "", "b.yaml": "# later\n", ".#c.yaml": "[", "d.yaml~": "["}.items():
        save(home / "rules" / name, text)
    assert not load_rulebook().prunes


def test_an_edit_of_the_same_size_or_a_spoilt_cache_is_noticed(home, termprune_cli):
    save(home / "rules/shop.yaml", GOOD)
    load_rulebook()
    save(home / "rules/new.tmp", GOOD.replace("tick", "tock")).replace(home / "rules/shop.yaml")
    assert load_rulebook().is_on("shop/tock") and load_rulebook().packs["shop"].rules[0].id == "shop/tock"
    for path in (home / "cache").iterdir():
        path.write_bytes(path.read_bytes()[:100])
    assert "lines omitted" in termprune_cli("prune", "--command", "pytest", input=failing_run()).stdout


def test_with_a_broken_file_commands_name_it_and_output_passes_through(home, termprune_cli):
    place = f"{save(home / 'rules/shop.yaml', MISTAKES[0][0])}:5: "
    assert place in complaint(termprune_cli("rules", "list"))
    pruned = termprune_cli("prune", "--command", "pytest", input=failing_run())
    assert (pruned.returncode, pruned.stdout) == (0, failing_run()) and place in pruned.stderr
    assert place in termprune_cli("doctor").stdout


@given(st.integers(0, len(GOOD)), st.integers(0, 12), st.text("[]{}:,-&*!|>'\"#?%@\\ \n\tab1é\0", max_size=6))
def test_any_edit_is_read_or_refused_with_a_line(start, length, typed):
    text = GOOD[:start] + typed + GOOD[start + length :]
    try:
        parse_rule_file(text, "shop.yaml", "user")
    except RuleError as error:
        assert 1 <= error.line <= text.count("\n") + 2
