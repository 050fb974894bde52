import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termprune.engine.shell import MAX_LENGTH, parse
from termprune.rulefiles.load import builtin_rulebook

classify = builtin_rulebook().classify


@pytest.mark.parametrize(
    ("line", "program", "family"),
    [
        ("pytest -x tests", "pytest", "test"),
        ("cd api && CI=1 uv run --with rich python3.12 -m pytest 2>&1 | tail -5", "pytest", "test"),
        ("timeout 60 npx -y vitest@3 run", "vitest", "test"),
        ("sudo -u app env A=1 ./gradlew clean :app:test", "gradle test", "test"),
        ("bash -lc 'cd x; go test ./...'", "go test", "test"),
        ("cargo +nightly test", "cargo test", "test"),
        ("python manage.py test shop", "manage.py test", "test"),
        ("python bin/test sympy/core", "bin/test", "test"),
        ("node --test", "node --test", "test"),
        ("make check", "make", "test"),
        ("npm test", "npm test", "test"),
        ("pnpm --filter web run test:unit", "pnpm run test:unit", "test"),
        ("yarn jest", "yarn jest", "test"),
        ("npm run build", "npm run build", "build"),
        ("docker compose -f ci.yml build", "docker compose build", "build"),
        (r"'C:\Tools\MSBuild.exe' app.sln", "msbuild", "build"),
        ("python -m pip install -e .", "pip install", "install"),
        ("uv pip install rich", "uv pip install", "install"),
        ("yarn", "yarn", "install"),
        ("git -C repo --no-pager diff HEAD~1", "git diff", "vcs"),
        ("git grep -n name", "git grep", "search"),
        ("find . -name '*.py' | xargs grep -l main", "find", "search"),
        ('for f in *.py; do echo "== $f"; head -5 "$f"; done', "head", "read"),
        ("# look first\nnl -ba a.py |\n  sed -n 1,9p", "nl", "read"),
        ("\ufeffcat a.py\r\n", "cat", "read"),
        ("tail -f app.log", "tail", "logs"),
        ("gh run view 12 --log-failed", "gh run view", "logs"),
        ("cat > t.py <<'EOF'\npytest | it's (\nEOF\npython t.py", "t.py", "unknown"),
        ("python - <<EOF\nimport pytest\nEOF", "python", "unknown"),
        ('git commit -m "$(cat <<\'EOF\'\nIt\'s "done" :)\nEOF\n)" && npm ci', "npm ci", "install"),
        ("./scripts/build.sh --fast", "build.sh", "unknown"),
        ("python test_probe.py", "test_probe.py", "unknown"),
        ("command -v pytest", "command", "unknown"),
        ("echo 'pytest; make'", "echo", "unknown"),
        ("npm ls", "npm ls", "unknown"),
        ("", "", "unknown"),
        ("make -C src -j 8 clean all CC=clang", "make", "build"),
        ("make run", "make", "unknown"),
        ("./gradlew testDebugUnitTest", "gradle testDebugUnitTest", "test"),
        ("npm run check", "npm run check", "build"),
        ("npm run check:config", "npm run check:config", "unknown"),
        ("node -v; pytest --version; chown -R app . && ./seed", "seed", "unknown"),
        ("docker compose exec -T -u app web pytest", "pytest", "test"),
        ("kubectl exec -n shop web-0 -- cat /etc/hosts", "cat", "read"),
        ("docker run --rm -e A=1 postgres", "docker run", "unknown"),
        ("perl -Ilib -e 'print 1'; cat a.pl", "perl", "unknown"),
        ("env", "env", "unknown"),
        (r"Get-Content -Path C:\src\shop\app.py -TotalCount 40", "get-content", "read"),
        (r"$lines = gc .\app.py", "get-content", "read"),
        (r"(Get-Content src\app.py) | Select-Object -Skip 10 -First 20", "get-content", "read"),
        (r"Get-ChildItem -Recurse *.cs | Select-String -Pattern 'Total'", "get-childitem", "search"),
        (r'Set-Location D:\shop; $env:CI = "1"; & "C:\Program Files\nodejs\npm.cmd" test *>&1', "npm test", "test"),
        (
            "$ErrorActionPreference = 'Stop'; dotnet build `\r\n  -c Release; if ($?) { exit 0 }",
            "dotnet build",
            "build",
        ),
        (r".\.venv\Scripts\Activate.ps1; .venv\Scripts\python.exe -m pytest 2>$null", "pytest", "test"),
        (r"pwsh.exe -NoProfile -ExecutionPolicy Bypass -File .\seed.ps1", "seed.ps1", "unknown"),
        (r"powershell -NoProfile -Command Get-Content app.py", "get-content", "read"),
        (r'cmd /d /c "cd /d C:\shop && call gradlew.bat test"', "gradle test", "test"),
        (r"type src\app.py", "type", "read"),
        ("wsl.exe -d Ubuntu -- bash -lc 'cargo test'", "cargo test", "test"),
    ],
)
def test_names_the_main_program(line, program, family):
    command = classify(line)
    assert (command.program, command.family) == (program, family)


def test_programs_are_those_whose_output_is_seen():
    command = classify("cd x && sed -i s/a/b/ f && git diff > p.patch && git status && go vet ./... | head")
    assert command.programs == ("git status", "go vet")
    assert [(step.reads, step.asked) for step in command.steps] == [(True, True), (False, True)]


@pytest.mark.parametrize("line", ["npm install", "A=1 pytest -k 'a | b'", 'pytest -k "a; b"', "make\n"])
def test_simple(line):
    assert classify(line).simple


@pytest.mark.parametrize("line", ["a | b", "a && b", "a > f", "a 2>&1", "a $(b)", 'a "$(b)"', "a `b`", "a &", ""])
def test_not_simple(line):
    assert not classify(line).simple


def test_knows_our_own_commands():
    assert classify("cd x && python -m termprune show k3f9 1-9 | head").fetches
    assert classify("uvx termprune show k3f9").fetches
    assert classify("pytest | termprune prune").wrapped
    assert classify("termprune run -- pytest").wrapped
    assert not classify("echo termprune show").fetches


@pytest.mark.parametrize(
    "line",
    [
        "TERMPRUNE_OFF=1 make",
        "cd api && CI=1 TERMPRUNE_OFF='yes' pytest | tail",
        "sudo env TERMPRUNE_OFF=1 make",
        "export TERMPRUNE_OFF=1; make",
        "bash -lc 'TERMPRUNE_OFF=1 make'",
        "$env:TERMPRUNE_OFF=1; npm test",
        '$Env:TERMPRUNE_OFF = "1"; npm test',
        'set "TERMPRUNE_OFF=1" && npm test',
    ],
)
def test_a_line_can_turn_pruning_off(line):
    assert classify(line).off


@pytest.mark.parametrize("line", ["make", "TERMPRUNE_OFF=0 make", "TERMPRUNE_OFF= make", "grep TERMPRUNE_OFF=1 docs"])
def test_a_mention_does_not_turn_pruning_off(line):
    assert not classify(line).off


@given(st.lists(st.text(), min_size=1, max_size=6))
def test_reads_back_quoted_words(words):
    [[stage]] = parse(shlex.join(["run", *words, "end"])).pipelines
    assert stage.words == ["run", *words, "end"]


@given(st.lists(st.sampled_from([*"'\"`()|&;<>\\#\n -", "$(", "<<", "a", "bash -c ", "env ", "python ", "git "])))
def test_any_line_is_classified(pieces):
    assert classify("".join(pieces)).text == "".join(pieces)


@pytest.mark.parametrize("piece", ['"$(', "(", "env ", "python ", "a|", "<<a ", "bash -c "])
def test_deep_and_long_lines(piece):
    assert not classify(piece * MAX_LENGTH + "x").simple
