import json

import pytest

import termprune
from termprune.engine.secret_sources import prints_secret
from termprune.log.calls import Call
from termprune.pipeline.replay import measure
from termprune.rulefiles.load import load_rulebook
from tests.stored import everything_stored, failing_run, query, save

SECRET = "plainwordswithnoprefix"
PRINTING = [
    "printenv DB_PASSWORD",
    'echo "$STRIPE_SECRET_KEY"',
    "echo ${GITHUB_TOKEN} | cut -c1-30",
    "Write-Output $env:API_KEY",
    "gh auth token",
    "echo $(gh auth token)",
    "cd infra && sudo gcloud --project shop auth print-access-token",
    "aws --profile prod secretsmanager get-secret-value --secret-id db",
    "bash -c 'vault kv get -field=password secret/db'",
    "kubectl -n shop get secret db -o jsonpath='{.data.password}' | base64 -d",
    "security find-generic-password -s shop -w",
    "cat ~/.aws/credentials",
    "head -3 api/.env.production",
    "grep DATABASE .env",
    "cat /run/secrets/db",
    "ssh prod 'cat ~/.pgpass'",
    "ssh -p 2222 prod printenv API_KEY",
]
ORDINARY = [
    "printenv PATH",
    "echo the token is missing",
    "gh auth status",
    "gh auth token > /tmp/token",
    "export GH_TOKEN=$(gh auth token) && make",
    "kubectl get secrets",
    "cat .env.example",
    "cat src/credentials.py",
    "rg .env src",
    "grep -rn .env src",
    'echo "${API_KEY:+set}" $TOKEN_COUNT',
    "aws ecr get-login-password | docker login --password-stdin example.com && docker push example.com/app",
    "ssh prod uptime",
    "docker compose --env-file .env up",
    "pytest tests/test_token.py",
]


def test_commands_that_print_a_secret_are_told_from_those_that_only_name_one():
    rulebook = load_rulebook()
    assert [line for line in PRINTING + ORDINARY if prints_secret("shell", line, rulebook)] == PRINTING


@pytest.mark.parametrize(
    "call", [{"command": "gh auth token"}, {"tool": "Read", "arguments": {"file_path": "/a/.env"}}]
)
def test_only_the_size_is_logged_and_the_output_passes_through(home, call):
    output = failing_run(SECRET)
    result = termprune.prune(output, exit_code=1, session="s", **call)
    assert result.text == output and SECRET.encode() not in everything_stored(home)
    assert query("SELECT byte_count, output_hash FROM calls") == [(len(output), "")] and not query("SELECT * FROM seen")
    with pytest.raises(termprune.TermpruneError, match="only its size"):
        termprune.show(result.id)


def test_a_running_command_and_an_import_store_nothing_either(home):
    stream = termprune.Stream("vault read secret/db")
    stream.feed(failing_run(SECRET))
    assert stream.update() + stream.finish(0).text == failing_run(SECRET)
    assert SECRET.encode() not in everything_stored(home)
    imported = measure(Call("import", command="printenv API_KEY"), SECRET, load_rulebook())
    assert not imported.chunks and SECRET not in json.dumps(imported)


def test_a_search_of_a_credentials_file_is_not_stored(home):
    termprune.prune(f"1:STRIPE={SECRET}\n", tool="Grep", arguments={"pattern": "STRIPE", "path": "/a/.env"})
    assert SECRET.encode() not in everything_stored(home)


def test_a_person_can_add_a_command(home):
    save(home / "rules/shop.yaml", "programs: {secret_commands: [shopctl key reveal]}")
    termprune.prune(SECRET, "shopctl --env prod key reveal", 0)
    assert SECRET.encode() not in everything_stored(home)
