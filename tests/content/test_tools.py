import pytest

import termprune
from termprune.engine.tools import target_of, tool_kind, written_text
from termprune.log.calls import Call
from termprune.pipeline.options import Options
from termprune.pipeline.service import handle_tool
from termprune.rulefiles.decisions import approve_builtin
from termprune.rulefiles.load import builtin_rulebook
from tests.content.helpers import source
from tests.stored import everything_stored, joined, query, save

HITS = joined(f"src/shop/cart.py:{n}:{line}" for n, line in enumerate(source(40), 1))
PATCH = "*** Begin Patch\n*** Update File: a.py\n@@\n kept\n-old\n+new\n*** End Patch"


def hooked(tool, arguments, text, **options):
    return handle_tool(Call("hook", session="s"), tool, arguments, text, Options(**options))


@pytest.mark.parametrize(
    ("tool", "kind"),
    [
        ("Read", "read"),
        ("mcp__filesystem__read_text_file", "read"),
        ("grep_search", "search"),
        ("Glob", "list"),
        ("apply_patch", "edit"),
        ("Bash", "shell"),
        ("Agent", "report"),
        ("mcp__app__AskUserQuestion", "answer"),
        ("mcp__termprune__termprune_show", "instructions"),
        ("WebFetch", "data"),
        ("mcp__tracker__list_issues", "data"),
    ],
)
def test_tools_have_kinds(tool, kind):
    assert tool_kind(tool, builtin_rulebook().programs) == kind


def test_a_patch_names_its_files_and_the_lines_that_it_leaves():
    assert target_of({"input": PATCH}) == "a.py"
    assert "\nkept\nnew\n" in written_text({"input": PATCH})
    assert written_text({"edits": [{"old_string": "a", "new_string": "b"}, None]}) == "b"


@pytest.mark.parametrize("rules", ["enable: [builtin]", "pack: tools\ncommands: [make]"])
def test_only_the_size_is_logged_until_tools_is_approved(home, rules):
    save(home / "rules/earlier.yaml", rules)
    result = hooked("Grep", {"pattern": "total"}, HITS)
    assert (result.changed, result.text) == (False, HITS) and b"compute(" not in everything_stored(home)
    assert query("SELECT tool, terminal, command, line_count FROM calls") == [("Grep", 0, "total", 40)]

    assert "stored in the log" in approve_builtin().message
    result = hooked("Grep", {"pattern": "total"}, HITS)
    assert result.text.startswith("src/shop/cart.py:\n1:    total_0 =")
    assert termprune.show(result.id, 2, 2).text == "2| " + HITS.split("\n")[1] + "\n"


@pytest.mark.parametrize("tool", ["Agent", "AskUserQuestion", "Skill"])
def test_reports_answers_and_instructions_are_counted_and_left_alone(home, tool):
    result = termprune.prune(HITS * 30, tool=tool, session="s")
    assert not result.changed and result.tokens_raw > 8000 and b"compute(" not in everything_stored(home)


def test_a_read_is_never_cut():
    lines = [f"{n:6}\t{line}" for n, line in enumerate(source(3000), 1)]
    result = termprune.prune(joined(lines), tool="Read", arguments={"file_path": "a.py"}, budget=100)
    assert result.text == joined(line.lstrip(" ") for line in lines)


def test_a_line_that_is_cut_says_how_to_fetch_it_even_if_it_had_an_ellipsis():
    result = termprune.prune("Some plain words… go here. " * 5000, tool="WebFetch")
    assert result.tokens < 9000 and f"termprune show {result.id}" in result.text


def test_a_shell_tool_is_a_command():
    termprune.prune("ok\n", tool="Bash", arguments={"command": "make"})
    assert query("SELECT tool, terminal, program FROM calls") == [("shell", 1, "make")]


def test_arguments_must_be_a_mapping():
    with pytest.raises(termprune.TermpruneError, match="arguments must be a mapping, not str"):
        termprune.prune("", tool="Read", arguments="a.py")
