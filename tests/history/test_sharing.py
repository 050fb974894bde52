"""`termprune export`, and the roll-up of several people's exports."""

import json
from contextlib import closing

import pytest

from profiler.history import import_histories
from profiler.history.sharing import exported_lines
from termprune.log.bills import bill_by, whole_bill
from termprune.log.calls import Call
from termprune.log.database import connect
from termprune.log.fetches import record_fetch
from termprune.log.scope import EVERYTHING
from termprune.pipeline.service import handle
from tests.history.histories import FIXTURES, calls, claude_call, query, write

COLUMNS = "time, agent, terminal, exit_code, tokens_raw, tokens_shown, tokens_pruned"


@pytest.fixture
def move_to(tmp_path, monkeypatch):
    return lambda name: monkeypatch.setenv("TERMPRUNE_HOME", str(tmp_path / f"{name}-home"))


def export(path):
    with closing(connect()) as db:
        path.write_text("".join(exported_lines(db)))
    return path


def figures():
    with closing(connect()) as db:
        parts = {part.name: part.cost for part in whole_bill(db, EVERYTHING).parts}
    return pytest.approx(parts), calls(COLUMNS), query("SELECT tokens FROM fetches")


def test_an_export_gives_the_same_figures_elsewhere_and_counts_once(tmp_path, move_to):
    import_histories([FIXTURES])
    with closing(connect()) as db:
        record_fetch(db, calls("id")[0][0], 1, 2, "private", 70, 1)
    own, path = figures(), export(tmp_path / "a.jsonl")
    assert import_histories([path]).calls == 0
    move_to("team")
    import_histories([path])
    (tmp_path / "copy.jsonl").write_bytes(path.read_bytes())
    again = import_histories([tmp_path / "copy.jsonl"])
    assert (again.calls, again.turns, again.compactions) == (0, 0, 0)
    assert figures()[0].expected == own[0]
    assert [(round(time, 5), *rest) for time, *rest in own[1]] == [(round(t, 5), *rest) for t, *rest in figures()[1]]
    assert figures()[2] == own[2]
    assert export(tmp_path / "b.jsonl").read_text() == ""


def test_people_whose_sessions_have_one_name_add_up_under_their_files_names(tmp_path, move_to):
    for name in ("backend", "frontend"):
        move_to(name)
        import_histories([write(tmp_path / "h.jsonl", claude_call(0, "ls", "a"))])
        export(tmp_path / f"{name}.jsonl")
    move_to("team")
    import_histories([tmp_path / "backend.jsonl", tmp_path / "frontend.jsonl"])
    with closing(connect()) as db:
        assert [(row.key, row.input) for row in bill_by(db, EVERYTHING, "project")] == [
            ("backend", 10),
            ("frontend", 10),
        ]


def test_no_text_command_or_path_leaves(tmp_path):
    records = claude_call(0, "./private.sh", "private output", session="private")
    records[0]["message"]["model"] = "/home/private/m.gguf"
    import_histories([write(tmp_path / "private/h.jsonl", [record | {"cwd": "/src/private"} for record in records])])
    handle(Call("api", "/opt/private", "private", "private", "/private", "mcp__private__get", "private"), "private")
    text = export(tmp_path / "out.jsonl").read_text()
    assert "private" not in text
    assert [json.loads(line)["type"] for line in text.splitlines()] == ["request", "call", "call"]


def test_an_export_of_a_newer_release_is_refused(tmp_path):
    summary = import_histories([write(tmp_path / "new.jsonl", [{"termprune_export": 99}])])
    assert "upgrade termprune" in summary.problems[0]


def test_the_command_prints_only_json_lines(termprune_cli):
    import_histories([FIXTURES / "gemini"])
    done = termprune_cli("export")
    assert (done.returncode, done.stderr) == (0, "")
    assert {json.loads(line)["type"] for line in done.stdout.splitlines()} == {"call", "request"}
