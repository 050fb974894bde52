import pytest

from termprune.engine.kinds import choose_kind
from termprune.engine.rulebook import Pack
from termprune.engine.tokens import estimate
from termprune.rulefiles.load import builtin_rulebook
from tests.content.helpers import file_diff, source

PYTEST = Pack("pytest", family="test", commands=["pytest"], detect=["test session starts"])
NPM = Pack("npm", family="install", commands=["npm"], detect=["looking for funding"])
SERVICE_LOG = [f"2026-01-02T10:00:{n % 60:02} INFO served /items/{n} in {n % 97} ms" for n in range(2000)]


def kind(command, lines=("some text",), exit_code=0, packs=()):
    return choose_kind(builtin_rulebook().classify(command), packs, lines, exit_code, estimate("\n".join(lines)))


@pytest.mark.parametrize(
    "command",
    ["cat a.py", "git diff", "rg x", "pytest | tail -30", "pytest --help", "git diff && pytest", "termprune show k3f9"],
)
@pytest.mark.parametrize("exit_code", [0, 1, None])
def test_what_was_asked_for_is_content(command, exit_code):
    assert kind(command, ["= test session starts ="], exit_code, [PYTEST]).content


@pytest.mark.parametrize("command", ["pytest", "npm ci && npm test; echo done", "make | tee log", "git clone url"])
def test_noisy_commands_are_logs(command):
    assert not kind(command).content


@pytest.mark.parametrize("command", ["", "./probe", "go build && ./probe"])
def test_unknown_commands_are_content_unless_they_failed(command):
    assert kind(command).content
    assert kind(command, exit_code=None).content
    assert not kind(command, exit_code=2).content
    assert not kind(command, ["Traceback (most recent call last):"], None).content


@pytest.mark.parametrize("command", ["", "./ci.sh"])
def test_a_pack_recognises_the_output(command):
    assert kind(command, ["= test session starts ="], packs=[PYTEST]) == ("test", False)


def test_a_users_pack_names_their_tool():
    assert kind("./mytool", packs=[Pack("mine", family="build", commands=["mytool"])]) == ("build", False)


def test_a_pack_does_not_claim_what_it_has_not_recognised():
    assert kind("npm ls", packs=[NPM]).content
    assert kind("npx probe", ["2 packages are looking for funding", "result: 7"], packs=[NPM]).content
    assert kind("pytest; ./probe", ["= test session starts ="], packs=[PYTEST]).content


@pytest.mark.parametrize("command", ["", "cat app.log", "tail -n 2000 app.log", "grep INFO app.log"])
def test_large_repeated_shapes_are_a_log(command):
    assert kind(command, SERVICE_LOG) == ("logs", False)
    assert kind(command, SERVICE_LOG[:100]).content


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        ("cat table.py", source(2000)),
        ("git diff", file_diff("a.py", 2000)),
        ("cat change.patch", file_diff("a.py", 2000)),
        ("find .", [f"./src/part{n}/index.ts" for n in range(3000)]),
        ("rg -n total", [f"src/a{n // 9}.py:{n}:{line}" for n, line in enumerate(source(2000))]),
        ("termprune show k3f9", SERVICE_LOG),
    ],
)
def test_large_structured_output_is_still_content(command, lines):
    assert kind(command, lines).content


def test_content_survives_beside_a_large_log():
    assert kind("cat settings.ini; docker logs web", ["debug = true", *SERVICE_LOG], 1).content
