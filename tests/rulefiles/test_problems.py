import pytest

from termprune.engine.rulebook import Rulebook
from termprune.rulefiles.load import builtin_rulebook, load_rulebook
from termprune.rulefiles.parse import parse_rule_file
from termprune.rulefiles.problems import problems_in
from tests.stored import save

RULES = "rules:\n  - {id: tick, action: drop, match: '^tick', samples: {drop: [tick], keep: [tock]}}\n"


def pack(commands):
    return f"pack: shop\ncommands: [{commands}]\n{RULES}"


def problems(text):
    return [(problem.line, problem.message) for problem in problems_in(text, "shop.yaml", "user", builtin_rulebook())]


@pytest.mark.parametrize(
    ("entry", "matching", "other"),
    [
        ("dbt run", "cd models && uv run dbt --no-use-colors run --select orders", "dbt test"),
        ("dbt source freshness", "dbt source freshness -t prod", "dbt source list"),
        ("dpkg -i", "sudo dpkg -i shop.deb", "dpkg -l"),
        ("git push", "git -C shop push", "git stash push"),
        ("seed.py", "python scripts/seed.py", "cat seed.py"),
    ],
)
def test_a_command_entry_matches_its_command(entry, matching, other):
    rulebook = Rulebook([*builtin_rulebook().files, parse_rule_file(pack(entry), "shop.yaml", "user")])
    assert problems(pack(entry)) == []
    assert "shop" in [found.name for found in rulebook.packs_for(rulebook.classify(matching), "")]
    assert "shop" not in [found.name for found in rulebook.packs_for(rulebook.classify(other), "")]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (pack("python seed.py"), 2, "can never match: write 'seed.py'"),
        (pack("./Seed.sh"), 2, "can never match: write 'seed.sh'"),
        (pack("echo"), 2, "prints nothing"),
        (f"pack: shop\n{RULES}", 1, "needs 'commands' or 'detect'"),
        ("disable:\n  - pytest/passed\n  - pytest/pased\n", 3, "names no pack, rule or feature"),
        (pack("shop").replace("[tock]", "[ticket]"), 4, "must not match"),
        (pack("shop").replace("drop: [tick], ", ""), 4, "needs an example"),
        *(
            (pack("shop").replace("^tick", each).replace(", keep: [tock]", ""), 4, "any kind")
            for each in (".", "^.+$", r"\w{3}")
        ),
        ("programs: {tests: [shop]}", 1, "unknown key 'tests'"),
    ],
)
def test_a_problem_is_named_with_its_line(text, line, cause):
    [(found_line, message)] = problems(text)
    assert found_line == line and cause in message


def test_adding_to_a_built_in_pack_needs_no_commands():
    assert problems(f"pack: pytest\n{RULES}disable: [pytest/tick]") == []


def test_rules_test_reports_the_problems_of_a_yml_file(home, termprune_cli):
    path = save(home / "rules/shop.yml", pack("npx shop"))
    tested = termprune_cli("rules", "test")
    assert tested.returncode == 1 and "problems: 1\n" in tested.stdout
    assert f"{path}:2: the command 'npx shop' can never match: write 'shop'" in tested.stdout


def test_a_users_file_adds_to_the_lists_of_programs(home):
    save(home / "rules/ours.yaml", "programs:\n  wrappers: [doppler run --config]\n  test: [shop check]\n")
    command = load_rulebook().classify("doppler run --config dev shop check")
    assert (command.program, command.family) == ("shop", "test")
    assert load_rulebook().classify("pytest").family == "test"
