from itertools import permutations

import pytest

import termprune
from termprune.engine.kinds import Output, choose_kind
from termprune.engine.prune import prune_text
from termprune.engine.result import Request
from termprune.engine.rulebook import Pack
from termprune.engine.tokens import estimate
from termprune.rulefiles.load import builtin_rulebook
from tests.content.helpers import file_diff, source
from tests.stored import joined, query

RULEBOOK = builtin_rulebook().plus(enable=["builtin"])
PASSED = ["= test session starts =", *(f"tests/test_cart.py::test_total[{n}] PASSED  [ 10%]" for n in range(80))]
RESULTS = [f"result {n} = {n * n}" for n in range(60)]
SERVICE_LOG = [f"2026-01-02T10:00:{n % 60:02} INFO served /items/{n} in {n % 97} ms" for n in range(2000)]


def kind(command, lines=("some text",), exit_code=0, packs=()):
    rulebook, text = RULEBOOK.plus(packs), "\n".join(lines)
    line = rulebook.classify(command)
    return choose_kind(line, rulebook.packs_for(line, text), rulebook, Output(lines, exit_code, estimate(text)))


def view(command, lines, exit_code=0):
    return prune_text("\n".join(lines) + "\n", Request(command, exit_code), RULEBOOK).text


@pytest.mark.parametrize(
    "command",
    ["cat a.py", "git diff", "rg x", "pytest | tail -30", "pytest --help", "git diff && pytest", "termprune show k3f9"],
)
@pytest.mark.parametrize("exit_code", [0, 1, None])
def test_what_was_asked_for_is_content(command, exit_code):
    assert kind(command, ["= test session starts ="], exit_code).content


@pytest.mark.parametrize(
    "command",
    [
        "pytest",
        "npm ci && npm test; echo done",
        "make | tee log",
        "pip install tree",
        "pytest -k list",
        "gcc -MMD -c a.c",
        "time (make)",
    ],
)
def test_noisy_commands_are_logs(command):
    assert not kind(command).content


@pytest.mark.parametrize(
    "command",
    [
        "pytest -xvs",
        "pytest --durations=10",
        "npm test -- --coverage",
        "cargo test -- --nocapture",
        "go test -bench=. ./...",
        "mvn dependency:tree",
        "./gradlew :app:dependencies",
        "npm audit",
        "terraform plan",
        "make help",
        "make -n",
        "pip install --dry-run rich",
        "kubectl logs --tail=20 web",
        "shopctl list",
        "npm test | Select-Object -Last 50",
    ],
)
@pytest.mark.parametrize("exit_code", [0, 1])
def test_a_report_stays_whole(command, exit_code):
    lines = [*RESULTS, "error: one was over the limit"]
    assert view(command, lines, exit_code).splitlines() == lines


@pytest.mark.parametrize("command", ["", "./probe", "go build && ./probe", "make run", "npm run check:config"])
def test_unknown_commands_are_content_unless_they_failed_with_an_error(command):
    assert kind(command).content
    assert kind(command, exit_code=None).content
    assert kind(command, RESULTS, exit_code=1).content
    assert not kind(command, ["error: no rates"], exit_code=2).content
    assert not kind(command, ["Traceback (most recent call last):"], None).content


@pytest.mark.parametrize(("command", "exit_code"), [("", 0), ("./ci.sh", 1), ("./ci.sh", None)])
def test_a_pack_recognises_the_output(command, exit_code):
    assert kind(command, PASSED, exit_code)[:2] == ("test", False)


def test_a_users_pack_names_their_tool():
    assert kind("./mytool", packs=[Pack("mine", family="build", commands=["mytool"])])[:2] == ("build", False)
    assert kind("npm run seed", packs=[Pack("mine", family="logs", commands=["npm run seed"])])[:2] == ("logs", False)
    assert kind("npm run seed", packs=[Pack("mine", family="logs", commands=["npm"])]).content


@pytest.mark.parametrize("command", ["./ci.sh", "pytest; ./probe", "pytest -v && cat results.txt", "pytest -sv"])
def test_known_noise_goes_and_the_results_beside_it_stay(command):
    shown = view(command, [*PASSED, *RESULTS])
    assert "PASSED" not in shown and all(line in shown for line in RESULTS)


@pytest.mark.parametrize("command", ["cat run.log", "pytest -v | grep PASSED", "git diff && cat run.log"])
def test_noise_that_was_asked_for_stays(command):
    assert view(command, PASSED).splitlines() == PASSED


def test_a_large_report_is_cut_even_when_most_of_its_lines_were_noise():
    refreshing = [f"queue.number{n}: Refreshing state... [id={n}]" for n in range(4000)]
    assert estimate(view("terraform plan", [*refreshing, *(f"    delay{n}: {n}" for n in range(3000))])) < 9000


def test_the_log_records_the_step_that_printed_most():
    termprune.prune(
        joined([*(f"Collecting package{n}" for n in range(200)), *PASSED[:9]]), "pip install . && pytest", 0
    )
    assert [row[0] for row in query("SELECT program FROM calls")] == ["pip install"]


def test_a_quiet_command_leaves_a_log_a_log():
    assert not kind("git stash && pytest; git stash pop", ["error: no rates"], 1).content
    assert kind("git stash show -p && pytest", ["error: no rates"], 1).content
    assert not kind("chown -R app: . && node -v && which pytest && pytest").content


def test_a_call_is_named_after_the_step_that_printed_most():
    collecting = [f"Collecting package{n}>=1.0" for n in range(200)]
    assert kind("pip install . && pytest", [*collecting, *PASSED[:9]]).program == "pip install"
    assert kind("make && ./probe && pytest", [*RESULTS, *PASSED]).program == "pytest"


@pytest.mark.parametrize("command", ["", "cat app.log", "tail -n 2000 app.log", "grep INFO app.log"])
def test_large_repeated_shapes_are_a_log(command):
    assert kind(command, SERVICE_LOG)[:2] == ("logs", False)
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
        ("sed -n 1180,3180p app.log", SERVICE_LOG),
        ("./render", [f"    replicas{n}: {n}" for n in range(4000)]),
    ],
)
def test_large_structured_output_is_still_content(command, lines):
    assert kind(command, lines).content


def test_content_survives_beside_a_large_log():
    assert kind("cat settings.ini; docker logs web", ["debug = true", *SERVICE_LOG], 1).content


@pytest.mark.parametrize(
    "line",
    [
        "Applying {}_add_column... done (2 ms)",
        "12:00:01 INFO job {} is stored in 4 ms",
        "+ mkdir -p build/out/{}/objects",
    ],
)
def test_a_script_that_only_tells_of_its_work_prints_a_log(line):
    lines = [line.format(n) for n in range(200)]
    assert not kind("python work.py", lines).content
    assert kind("python work.py", lines[:30]).content
    assert kind("python work.py | tail -n 200", lines).content


@pytest.mark.parametrize("line", ["missing key_{0} in file_{0}.json", "customer {0} owes {0}.50 since 2020"])
def test_a_scripts_many_results_stay_whole(line):
    assert kind("python work.py", [line.format(n) for n in range(200)]).content


def test_output_comes_from_the_tool_that_xargs_runs():
    assert not kind("git ls-files | xargs -n1 mypy", RESULTS, 123).content
    assert kind("git ls-files | xargs grep -n total", RESULTS).content
    assert RULEBOOK.classify("cat .env | xargs env").stages[0][0] == ["cat", ".env"]


def test_an_unknown_runners_many_passed_checks_are_a_log():
    words = ["cart", "tax", "order", "stock", "user", "mail"]
    lines = [f"  ✓ {' '.join(title)}" for title in permutations(words, 4)]
    assert not kind("./verify", lines).content


def test_noise_that_blank_lines_separate_goes_from_content():
    frames = [line for n in range(90) for line in (f" RUNS  src/cart{n}.test.js", "")]
    assert "RUNS" not in view("jest --coverage", [*frames, "All files | 100 |"])


def test_results_below_a_scripts_progress_stay_whole():
    progress = [f"Loading shard {n} from the archive" for n in range(300)]
    assert kind("python work.py", [*progress, *RESULTS[:12]]).content
