import pytest

from lsp_bridge.links import references, working_folders
from tests.api.test_replay import ERRORS
from tests.bridge.client import Client
from tests.bridge.samples import PASSED_RULE, PYTEST, PYTEST_LINES
from tests.stored import save


def open_view(client, call_id, kind):
    uri = f"termprune://calls/{call_id}.{kind}.log"
    return uri, client.request("workspace/textDocumentContent", {"uri": uri})["text"].splitlines()


def target(location):
    return location["uri"], location["range"]["start"]["line"] + 1


def test_from_the_pruned_view_to_the_original_and_the_source(client, write_rules, project):
    assert client.capabilities["workspace"]["textDocumentContent"] == {"schemes": ["termprune"]}
    write_rules(PASSED_RULE)
    result = client.prune("pytest -v", PYTEST, 1)
    pruned, shown = open_view(client, result["id"], "pruned")
    original, lines = open_view(client, result["id"], "original")
    assert (shown, lines) == (result["text"].splitlines(), PYTEST_LINES)

    for line in result["lines"]:
        index = shown.index(f"{line['number']}| {line['text']}")
        assert target(client.ask("definition", pruned, index)) == (original, line["number"])

    assert [(fold["startLine"], fold["endLine"]) for fold in client.ask("foldingRange", original)] == [(1, 300)]
    why = r"Lines 2-301 omitted by `mine/passed`: The \*count\* says as much."
    for uri, index, reason in ((original, 100, "Line 101: Omitted"), (pruned, 1, "Line 302: Kept")):
        assert client.ask("hover", uri, index)["contents"]["value"].split("\n\n")[-1] == why
        assert client.ask("hover", uri, index)["contents"]["value"].startswith(reason)
    assert client.ask("hover", original, 305)["contents"]["value"].startswith("Line 306: Kept")
    assert client.ask("definition", pruned, 9999) is None

    source = (project / "tests/test_fx.py").as_uri()
    links = client.ask("documentLink", original)
    assert [link["target"] for link in links] == [f"{source}#L12,5", f"{source}#L31,1"]
    after_emoji = PYTEST_LINES[305].index("tests/") + 1  # which takes two UTF-16 units
    assert links[0]["range"]["start"] == {"line": 305, "character": after_emoji}
    assert target(client.ask("definition", original, 305, after_emoji)) == (source, 12)
    assert client.ask("definition", original, 305, after_emoji - 1) is None


def test_a_call_that_went_unpruned_opens_as_a_preview(client):
    call_id = client.prune("pytest -v", PYTEST, 1)["id"]
    _, shown = open_view(client, call_id, "pruned")
    assert shown[0].startswith("[preview") and len(shown) < 20
    original, _ = open_view(client, call_id, "original")
    assert "would be omitted by `pytest/" in client.ask("hover", original, 100)["contents"]["value"]


def test_unnumbered_content_and_markers_lead_to_the_original(client, write_rules):
    write_rules("enable: [builtin]")
    hits = [f"src/billing/invoices/rounding_{index // 20}.py:{index + 1}:  rate_{index} = 1" for index in range(200)]
    result = client.prune("grep -rn rate src", "\n".join(hits), 0)
    pruned, shown = open_view(client, result["id"], "pruned")
    index = next(index for index, line in enumerate(shown) if "rate_57 " in line)
    assert result["changed"] and index != 57
    assert target(client.ask("definition", pruned, index))[1] == 58

    warnings = "".join(
        f"warning: {chr(97 + n % 26) * (n // 26 + 2)} is not {chr(98 + n % 25) * n}\n" for n in range(200)
    )
    pruned, shown = open_view(client, client.prune("make", warnings, 0)["id"], "pruned")
    index = next(index for index, line in enumerate(shown) if line.startswith("["))
    first = int(shown[index][1:].partition("-")[0])
    assert target(client.ask("definition", pruned, index))[1] == first
    assert f"Lines {first}-" in client.ask("hover", pruned, index)["contents"]["value"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('  File "tests/test_fx.py", line 7, in f', [(7, 1)]),
        ("tests/test_fx.py(3,9): error TS2304", [(3, 9)]),
        ("    at f (file://FOLDER/tests/test_fx.py:4:2)", [(4, 2)]),
        ("[ERROR] FOLDER/tests/test_fx.py:[8,13] cannot find symbol", [(8, 13)]),
        (" --> ./tests/test_fx.py:2:5 and tests/test_fx.py:6", [(2, 5), (6, 1)]),
        ("tests/gone.py:3 at 12:30:01 on http://localhost:8080", []),
    ],
)
def test_references_as_tools_print_them(project, line, expected):
    found = list(references(line.replace("FOLDER", str(project)), [str(project)]))
    assert [(each.line, each.column) for each in found] == expected
    assert all(each.path == str(project / "tests/test_fx.py") for each in found)


@pytest.mark.parametrize(
    ("command", "folders"),
    [
        ("pytest", ["/app"]),
        ("cd api && pytest | tail", ["/app/api"]),
        ("(cd 'my api'; make) && cd -P /srv; pytest", ["/srv", "/app/my api"]),
        ("make; pushd api; pytest", ["/app/api", "/app"]),
    ],
)
def test_relative_paths_start_where_the_command_ran(command, folders):
    assert working_folders(command, "/app") == folders


def test_the_editor_is_told_when_a_view_or_a_lens_is_out_of_date(project):
    capabilities = {"workspace": {"textDocumentContent": {}, "codeLens": {"refreshSupport": True}}}
    with Client(project, capabilities=capabilities) as client:
        stream = client.request("termprune/start", {"command": "make"})
        client.notify("termprune/chunk", stream | {"data": "early\n"})
        uri, lines = open_view(client, client.request("termprune/update", stream)["id"], "original")
        client.notify("termprune/chunk", stream | {"data": "late\n"})
        client.request("termprune/end", stream)
        assert client.notification("workspace/textDocumentContent/refresh") == {"uri": uri}
        assert "workspace/codeLens/refresh" in [message["method"] for message in client.notifications]
        assert (lines, client.request("workspace/textDocumentContent", {"uri": uri})["text"]) == (
            ["early"],
            "early\nlate\n",
        )


def test_a_preview_keeps_to_the_configured_budget(client, home):
    logged = client.prune("make", ERRORS, 2)
    roomy = open_view(client, logged["id"], "pruned")[1]
    save(home / "config.yaml", "budgets: {build: 120}")
    assert len(open_view(client, logged["id"], "pruned")[1]) < len(roomy)
