from tests.bridge.samples import PASSED_RULE, PYTEST
from tests.stored import save


def open_file(client, path, text):
    """Returns the file's address and its diagnostics."""
    document = {"uri": path.as_uri(), "languageId": "yaml", "version": 1, "text": text}
    client.notify("textDocument/didOpen", {"textDocument": document})
    return path.as_uri(), diagnostics(client)


def retype(client, uri, text):
    change = {"textDocument": {"uri": uri, "version": 2}, "contentChanges": [{"text": text}]}
    client.notify("textDocument/didChange", change)
    return diagnostics(client)


def diagnostics(client):
    published = client.notification("textDocument/publishDiagnostics")["diagnostics"]
    return [(each["range"]["start"]["line"] + 1, each["message"]) for each in published]


def test_diagnostics_follow_the_typing(client, project):
    uri, problems = open_file(client, project / ".termprune/mine.yaml", PASSED_RULE)
    assert problems == []
    for old, new, line, cause in [
        ("' PASSED '", "'(PASSED'", 6, "pattern"),
        ("action:", "acton:", 5, "unknown key 'acton'"),
        ("drop\n", "dorp\n", 5, "unknown action 'dorp'"),
        ("' PASSED '", "' SKIPPED '", 4, "does not match the sample"),
        ("[pytest]", "[pytest", 3, "not valid YAML"),
    ]:
        broken = PASSED_RULE.replace(old, new)
        for saved in (broken, "\ufeff" + broken.replace("\n", "\r\n")):
            [(found_line, message)] = retype(client, uri, saved)
            assert found_line == line and cause in message
    client.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
    assert diagnostics(client) == []

    other, problems = open_file(client, project / "compose.yaml", "services: {}\n")
    assert problems == []
    assert client.ask("completion", other, 0) is None


def test_completion_and_hover_know_where_they_are(client, project):
    uri, _ = open_file(client, project / ".termprune/mine.yaml", "")

    def offered(text):
        retype(client, uri, text)
        lines = text.split("\n")
        items = client.ask("completion", uri, len(lines) - 1, len(lines[-1]))
        return {item["textEdit"]["newText"] for item in items}

    assert {"pack: ", "rules: ", "enable: "} <= offered("")
    assert {"id: ", "match: "} <= offered("rules:\n  - ")
    assert {"id: ", "match: "} <= offered("rules:\n- id: a\n  samples:\n    drop: []\n  ma")
    assert offered("rules:\n  - id: a\n    samples:\n      ") == {"drop: ", "keep: "}
    actions = offered("rules:\n  - action: ")
    assert {"drop", "fold"} <= actions and "harmless" not in actions
    assert "test" in offered("family: t")
    assert {"builtin", "ranker", "pytest", "quiet/npm"} <= offered("enable: [ranker, py")
    assert "pytest" in offered("disable:\n  - ")
    assert offered("rules:\n  - match: dr") == set()

    retype(client, uri, PASSED_RULE + "disable: [ranker]")
    assert "RE2" in client.ask("hover", uri, 5, 6)["contents"]["value"]
    assert "Noise" in client.ask("hover", uri, 4, 14)["contents"]["value"]
    assert "errors" in client.ask("hover", uri, 10, 12)["contents"]["value"]
    assert client.ask("hover", uri, 6, 14) is None


def test_a_lens_says_what_a_rule_saved(client, home, write_rules):
    write_rules(PASSED_RULE)
    uri, _ = open_file(client, home / "rules/mine.yaml", PASSED_RULE)
    [lens] = client.ask("codeLens", uri)
    assert (lens["range"]["start"]["line"], lens["command"]["title"]) == (3, "saved nothing yet")

    result = client.prune("pytest -v", PYTEST, 1)
    [lens] = client.ask("codeLens", uri)
    _, _, tokens, rest = lens["command"]["title"].split(" ", 3)
    assert rest == "tokens in 1 call"
    assert 0.8 < int(tokens.replace(",", "")) / (result["tokens_raw"] - result["tokens"]) < 1.2

    retype(client, uri, "# approved\nenable: [mine]\n")
    [lens] = client.ask("codeLens", uri)
    assert (lens["range"]["start"]["line"], lens["command"]["title"]) == (1, f"mine: saved about {tokens} tokens")


def test_project_rules_that_are_off_say_so_until_they_are_trusted(client, project):
    path = save(project / ".termprune/mine.yml", PASSED_RULE)
    uri, _ = open_file(client, path, PASSED_RULE)
    assert client.request("termprune/status")["untrusted"] == str(path.parent)
    assert client.ask("codeLens", uri)[0]["command"]["arguments"] == [str(path.parent)]
    status = client.request("termprune/trust", {"folder": str(path.parent)})
    assert (status["pruning"], status["untrusted"], len(client.ask("codeLens", uri))) == (True, None, 1)
    save(path, PASSED_RULE + "# edited")
    assert client.request("termprune/status")["untrusted"] == str(path.parent)
