"""One editor serves all of these, in order: the first approves the built-in rules."""

import os
import re
import signal

import pytest

from tests.bridge.samples import PASSED_RULE
from tests.e2e.vscode.editor import RETRIED_IF_NOT_STARTED, EditorError, wait_for

pytestmark = RETRIED_IF_NOT_STARTED

SUITE = """\
import pytest

@pytest.mark.parametrize("number", range(200))
def test_rate(number):
    assert number >= 0

def test_rounding():
    assert round(10.835, 1) == 10.9
"""
PYTEST = "COLUMNS=80 pytest -v test_fx.py"
ASK = "printf 'Continue? [y/N] '; read answer; echo got $answer"


def numbered(text):
    return {int(number): line for number, line in re.findall(r"(?m)^(\d+)\| ?(.*)$", text)}


def id_in(text):
    return re.search(r"termprune show (\w+)", text)[1]


@pytest.fixture(autouse=True)
def no_terminal_left_busy(editor):
    yield
    editor.evaluate("vscode.window.terminals.forEach((terminal) => terminal.dispose())")
    wait_for(lambda: editor.evaluate("return vscode.window.terminals.length") == 0)


def test_a_failing_suite_is_raw_before_approval_and_pruned_after(editor):
    (editor.project / "test_fx.py").write_text(SUITE)
    raw = editor.run(PYTEST)
    assert raw.count("PASSED") == 200 and raw.endswith("\n[exit 1]\n") and "\x1b" not in raw

    editor.termprune("approve", "--builtin")
    pruned = editor.run(PYTEST)
    editor.wait_for_terminal("1 failed, 200 passed")
    assert "PASSED" not in pruned and "assert 10.8 == 10.9" in pruned and "[exit 1;" in pruned

    def untimed(line):
        return re.sub(r"^=+ (.*) in [\d.]+s.*", r"\1", line).rstrip()

    original = raw.split("\n")
    assert len(numbered(pruned)) > 3
    for number, line in numbered(pruned).items():
        assert untimed(line) == untimed(original[number - 1])
    fetched = editor.tool("termprune_show", **{"id": id_in(pruned), "from": 50, "to": 60})
    assert numbered(fetched) == {number: original[number - 1] for number in range(50, 61)}
    assert len(numbered(editor.tool("termprune_show", id=id_in(pruned), grep=r"rate\[17\]"))) == 1
    error = next(number for number, line in numbered(pruned).items() if line.startswith("E "))
    assert "assert 10.8 == 10.9" in editor.tool("termprune_show", id=id_in(pruned), like=error)
    editor.wait_for_status("termprune: pruning")


def test_a_kept_line_leads_to_the_original_and_a_link_to_the_source(editor):
    pruned = editor.run(PYTEST)
    editor.begin("await vscode.commands.executeCommand('termprune.openPruned')")
    editor.page.locator(".quick-input-list .monaco-list-row", has_text=id_in(pruned)).click()
    assert wait_for(editor.shown_text).strip() == pruned.strip()

    links = (
        "return (await vscode.commands.executeCommand('vscode.executeLinkProvider', uri)).map((link) => link.target)"
    )
    targets = editor.evaluate(f"const uri = vscode.window.activeTextEditor.document.uri; {links}")
    assert (str(editor.project / "test_fx.py"), "L8,1") in [(each["path"], each.get("fragment")) for each in targets]

    index, number = next((i, *numbered(line)) for i, line in enumerate(pruned.split("\n")) if "| E " in line)
    editor.evaluate("vscode.window.activeTextEditor.selection = new vscode.Selection(i, 0, i, 0)", i=index)
    editor.command("editor.action.revealDefinition")
    place = "const at = vscode.window.activeTextEditor; return [at?.document.uri.path, at?.selection.active.line]"
    wait_for(lambda: editor.evaluate(place) == [f"/{id_in(pruned)}.original.log", number - 1])
    editor.command("workbench.action.closeAllEditors")


def test_a_link_starts_from_the_folder_that_the_command_changed_to(editor):
    (editor.project / "api").mkdir()
    (editor.project / "api/test_fx.py").write_text(SUITE)
    pruned = editor.run(f"cd api && {PYTEST}")
    editor.open_file(f"termprune://calls/{id_in(pruned)}.pruned.log")
    index = next(index for index, line in enumerate(pruned.split("\n")) if "| test_fx.py:8" in line)
    editor.evaluate("vscode.window.activeTextEditor.selection = new vscode.Selection(i, 9, i, 9)", i=index)
    editor.command("editor.action.revealDefinition")
    place = "return vscode.window.activeTextEditor?.document.uri.path"
    wait_for(lambda: editor.evaluate(place) == str(editor.project / "api/test_fx.py"))
    editor.command("workbench.action.closeAllEditors")


def test_a_half_typed_line_does_not_make_a_command_look_lost(editor):
    editor.run("true")
    editor.type_keys("x")
    editor.wait_for_terminal("$ x")
    assert editor.run("sleep 0.5; echo once >> ran; cat ran") == "once\n[exit 0]\n"


def test_a_typed_command_outlasts_an_empty_line_and_is_logged_once(editor):
    editor.type_in_new_terminal("mine", f"{PYTEST} -s")
    first = editor.tool("termprune_read_terminal", waitSeconds=60)
    for keys in ("\r", "\x03", "abc\x03"):
        editor.type_until_prompt(keys)
    assert editor.tool("termprune_read_terminal") == first
    assert id_in(editor.tool("termprune_read_terminal", budget=100)) == id_in(first)
    assert [len(editor.logged(command)) for command in (f"{PYTEST} -s", "", "^C")] == [1, 0, 0]


def test_a_typed_subshell_is_read_from_the_screen(editor):
    editor.type_in_new_terminal("mine", f"({PYTEST})")
    read = editor.tool("termprune_read_terminal")
    assert f"({PYTEST})]" in read and "assert 10.8 == 10.9" in read and "PASSED" not in read
    editor.type_until_prompt("\r")
    assert editor.tool("termprune_read_terminal") == read
    editor.type_until_prompt("(sleep 1; seq 3000)\r")
    assert "left the terminal's scrollback" in editor.tool("termprune_read_terminal")


def test_a_pause_and_an_open_original_follow_a_running_command(editor):
    editor.run(f"{PYTEST}; until [ -e go ]; do sleep 0.1; done; rm go; echo at last", timeoutSeconds=0)
    editor.wait_for_terminal("1 failed, 200 passed")
    so_far = wait_for(lambda: "termprune show" in (text := editor.tool("termprune_read_terminal")) and text)
    editor.open_file(f"termprune://calls/{id_in(so_far)}.original.log")
    assert "PASSED" in editor.shown_text() and "at last" not in editor.shown_text()
    editor.command("termprune.pause")
    editor.wait_for_status("termprune: paused")
    (editor.project / "go").touch()
    assert editor.tool("termprune_read_terminal", waitSeconds=120).count("PASSED") == 200
    editor.command("termprune.resume")
    editor.wait_for_status("termprune: pruning")
    wait_for(lambda: "at last" in editor.shown_text())
    editor.command("workbench.action.closeAllEditors")


def test_an_open_view_is_back_after_a_reload(editor):
    pruned = editor.run(PYTEST)
    editor.open_file(f"termprune://calls/{id_in(pruned)}.pruned.log")
    editor.command("workbench.action.keepEditor")
    editor.reload()
    assert editor.run("echo at once") == "at once\n[exit 0]\n"
    wait_for(lambda: editor.shown_text().strip() == pruned.strip())
    editor.command("workbench.action.closeAllEditors")


def test_instant_commands_all_return_their_output(editor):
    assert [editor.run(f"echo {number}") for number in range(25)] == [f"{number}\n[exit 0]\n" for number in range(25)]


def test_commands_of_every_shape_end(editor):
    for command, expected in [
        ("(echo one; false)", "one\n[exit 1]\n"),
        ("{ echo one\necho two; false\n}", "one\ntwo\n[exit 1]\n"),
        ('for i in 1 2; do\n\techo "it\'s $i!" \\\\\ndone', "it's 1! \\\nit's 2! \\\n[exit 0]\n"),
        ("cat <<END\n\té 100%\nEND", "\té 100%\n[exit 0]\n"),
        ("ls -d / # an alias", "/\n[exit 0]\n"),
        (r"printf '1 of 2\r2 of 2\r\ndone\n'", "2 of 2\ndone\n[exit 0]\n"),
        ("cd /usr && export KEPT='a b'", "[exit 0]\n"),
        ("pwd; echo $KEPT", "/usr\na b\n[exit 0]\n"),
    ]:
        assert editor.run(command) == expected
    assert editor.run("echo 'unclosed").endswith("[exit 2]\n")


def test_a_script_that_exits_leaves_the_shell_and_its_output(editor):
    editor.run("cd /usr")
    remark = "[ran in a subshell: cd and exported variables do not carry over]"
    for script in ("pwd; exit 1", "(pwd; exit 1)", "set -euo pipefail\npwd\nfalse\npwd", "pwd && exec false # end"):
        assert editor.run(script) == f"/usr\n{remark}\n[exit 1]\n"
    assert editor.run("false; echo exit in $PWD") == "exit in /usr\n[exit 0]\n"


@pytest.fixture(params=["zsh", "fish"])
def another_shell(request, editor):
    def choose(name):
        editor.configure("terminal.integrated.defaultProfile.linux", name)
        wait_for(lambda: editor.evaluate("return vscode.env.shell").endswith(name))

    (editor.home / ".zshrc").touch()
    choose(request.param)
    # The first zsh that VS Code starts on a machine gets no shell integration.
    editor.evaluate("await vscode.window.createTerminal().processId")
    yield
    choose("bash")


def test_other_shells(editor, another_shell):
    assert editor.run("cd /usr\n\techo \"it's\" '!'") == "it's !\n[exit 0]\n"
    assert editor.run("printf %s $PWD; false") == "/usr\n[exit 1]\n"
    assert re.search(r"\[exit [1-9]\d*\]\n$", editor.run("echo 'unclosed"))


def test_closing_the_terminal_ends_the_call(editor):
    result = editor.start("echo $((6 * 7)) begun; sleep 600")
    editor.wait_for_terminal("42 begun")
    editor.evaluate("vscode.window.terminals.forEach((terminal) => terminal.dispose())")
    assert "[the terminal closed, so the last output may be lost]" in result()
    assert editor.run("echo again") == "again\n[exit 0]\n"


def test_nothing_runs_unconfirmed_and_the_confirmation_is_exact(editor):
    shown, result = editor.ask_to_run("touch declined")
    assert "touch declined" in shown
    editor.answer("Cancel")
    with pytest.raises(EditorError, match="Canceled"):
        result()
    with pytest.raises(EditorError, match="control character"):
        editor.tool("termprune_run", command="echo a\x15touch declined")

    editor.run('npm() { echo npm "$@"; }')
    approval = editor.home / "termprune/rules/quiet.yaml"
    approval.write_text("enable: [quiet/npm]\n")
    shown, result = editor.ask_to_run("npm install")
    approval.unlink()
    editor.answer("Yes")
    ran, remark, _ = result().splitlines()
    assert "--no-fund" in ran and ran in shown and remark.startswith("[termprune added --")
    assert not (editor.project / "declined").exists()


def test_chat_asks_for_every_command(editor):
    editor.evaluate("await vscode.lm.selectChatModels()")
    query = {"query": "@agent echo $((6 * 7)) in chat", "mode": "ask"}
    editor.evaluate("vscode.commands.executeCommand('workbench.action.chat.open', query)", query=query)
    allow = editor.page.locator(".interactive-session .monaco-button", has_text="Allow")
    assert allow.inner_text() == "Allow Once"
    allow.click()
    editor.page.locator(".interactive-response", has_text=re.compile(r"42\sin\schat")).wait_for()
    editor.command("workbench.action.closeAuxiliaryBar")


@pytest.fixture(params=["shell integration", "none"])
def either_terminal(request, editor):
    editor.configure("terminal.integrated.shellIntegration.enabled", request.param != "none")
    yield
    editor.configure("terminal.integrated.shellIntegration.enabled", None)


def test_a_timeout_returns_the_output_so_far(editor, either_terminal):
    editor.run("true")  # so that the timeout is not spent on opening a terminal
    slow = "echo early; until [ -e go ]; do sleep 0.1; done; rm go; echo late >&2; sh -c 'exit 3'"
    assert "[still running in terminal" in editor.run(slow, timeoutSeconds=1)
    wait_for(lambda: "early\n" in editor.tool("termprune_read_terminal"))
    (editor.project / "go").touch()
    rest = editor.tool("termprune_read_terminal", waitSeconds=120)
    assert "early\nlate\n" in rest and rest.endswith("[exit 3]\n")


def test_a_prompt_is_reported_and_can_be_answered(editor, either_terminal):
    assert '"Continue? [y/N]"; ask the user' in editor.run(ASK)
    editor.type_keys("y\r")
    assert "got y\n" in wait_for(lambda: "[exit 0]" in (text := editor.tool("termprune_read_terminal")) and text)


def test_cancelling_interrupts_the_command(editor, either_terminal):
    result = editor.start("echo $((6 * 7)) begun; sleep 600")
    editor.wait_for_terminal("42 begun")
    editor.evaluate("cancellation.cancel()")
    with pytest.raises(EditorError, match="Canceled"):
        result()
    assert "cancelled with Ctrl+C" in editor.tool("termprune_read_terminal", waitSeconds=120)
    assert "still running" not in editor.tool("termprune_read_terminal")


def test_a_server_keeps_running_beside_the_next_command(editor, either_terminal):
    name = re.search(r'still running in terminal "(.*?)"', editor.run("echo listening; sleep 600", background=True))[1]
    assert editor.run("echo beside").startswith("beside\n")
    wait_for(lambda: "\nlistening\n" in editor.tool("termprune_read_terminal", terminal=name))
    assert "still running" in editor.tool("termprune_read_terminal", terminal=name)
    with pytest.raises(EditorError, match="Open terminals"):
        editor.tool("termprune_read_terminal", terminal="no such")


def test_typed_commands_are_logged_only_when_read_or_opted_in(editor):
    editor.type_in_new_terminal("mine", PYTEST + " -x")
    assert editor.logged(PYTEST + " -x") == []
    read = editor.tool("termprune_read_terminal", terminal="mine", waitSeconds=60, budget=400, task="test")
    assert "assert 10.8 == 10.9" in read and "PASSED" not in read
    assert len(editor.logged(PYTEST + " -x")) == 1

    for number in range(3):  # VS Code delivers no output for most instant commands
        editor.type_in_new_terminal(f"fast {number}", "printf %s-%s was here")
        read = editor.tool("termprune_read_terminal", waitSeconds=60)
        assert "\nwas-here\n" in read

    editor.configure("termprune.logTypedCommands", True)
    editor.type_in_new_terminal("opted in", PYTEST + " -l")
    editor.configure("termprune.logTypedCommands", None)
    assert wait_for(lambda: editor.logged(PYTEST + " -l"))[0]["pruned"] == 0


def test_killing_the_server_loses_no_output(editor):
    def run_and_kill(command):
        result = editor.start(
            f"{command}; echo $((6 * 7)) waiting; until [ -e go ]; do sleep 0.1; done; rm go; echo end"
        )
        editor.wait_for_terminal("42 waiting")
        [bridge] = editor.bridge_ids()
        os.kill(bridge, signal.SIGKILL)
        return result, bridge

    def all_lines(text):
        if "termprune show" not in text:
            return text
        pages = ({"id": id_in(text), "from": first, "to": first + 49} for first in range(1, 210, 50))
        return "".join(editor.tool("termprune_show", **page) for page in pages)

    # The command ends while the server is down...
    result, _ = run_and_kill(PYTEST)
    (editor.project / "go").touch()
    assert all_lines(result()).count("PASSED") == 200
    wait_for(lambda: "not pruned" not in editor.run("clear"))

    # ...or once it is back, and the new one is given all the output.
    result, killed = run_and_kill(PYTEST)
    wait_for(lambda: set(editor.bridge_ids()) - {killed})
    wait_for(lambda: "not pruned" not in editor.tool("termprune_read_terminal"))
    (editor.project / "go").touch()
    pruned = result()
    assert "PASSED" not in pruned and all_lines(pruned).count("PASSED") == 200


def test_a_missing_server_is_explained_and_output_passes_through(editor):
    editor.configure("termprune.path", "/nowhere/termprune")
    editor.page.locator(".notification-list-item", has_text="names no executable").wait_for()
    editor.wait_for_status("termprune: off")
    assert editor.run("echo raw") == "raw\n[not pruned: the termprune server is not running]\n[exit 0]\n"
    editor.configure("termprune.path", None)
    editor.wait_for_status("termprune: pruning")


def test_a_project_rule_file_is_checked_trusted_and_measured(editor):
    path = editor.project / ".termprune/mine.yml"
    path.parent.mkdir()
    path.write_text("pack: mine\ndisable: [nonesuch]\nrules: [{id: a, action: keep, match: a}]\n")
    editor.open_file(path)
    messages = "return vscode.languages.getDiagnostics(vscode.Uri.file(path)).map((each) => each.message).join()"
    found = wait_for(lambda: editor.evaluate(messages, path=str(path)))
    assert "'nonesuch'" in found and "'commands' or 'detect'" in found

    def save(text):
        body = "const at = vscode.window.activeTextEditor; const all = new vscode.Range(0, 0, 99, 0);"
        editor.evaluate(f"{body} await at.edit((edit) => edit.replace(all, text)); await at.document.save()", text=text)

    save("pack: mine\ncommands: ['python -m pytest']\n")
    wait_for(lambda: "can never match" in editor.evaluate(messages, path=str(path)))
    save(PASSED_RULE.replace("pack: mine", "pack: mine\ndisable: [pytest]"))
    editor.page.locator(".statusbar-item", has_text="project rules off").click()
    editor.answer("Trust")
    editor.wait_for_status("termprune: pruning")
    editor.page.locator(".codelens-decoration", has_text=re.compile(r"saved\snothing")).wait_for()
    editor.run(PYTEST)
    editor.page.locator(".codelens-decoration", has_text=re.compile(r"in\s1\scall")).wait_for()
    save(PASSED_RULE)
    editor.wait_for_status("project rules off")
    editor.command("workbench.action.closeAllEditors")
    path.unlink()


def test_there_is_one_profiler_which_gets_its_palette_key_and_is_not_read(editor):
    editor.run("echo mine")
    editor.command("termprune.openProfiler")
    editor.command("termprune.openProfiler")
    profiler = editor.page.locator(".editor-instance .xterm-rows")
    profiler.filter(has_text="tokens").wait_for()
    assert editor.evaluate("return vscode.window.terminals.length") == 2
    assert "\nmine\n" in editor.tool("termprune_read_terminal")
    editor.page.locator(".editor-instance .xterm-helper-textarea").press("Control+p")
    profiler.filter(has_text="Search for commands").wait_for()


def test_times_in_bashs_history_do_not_spoil_its_reports(editor):
    (editor.home / ".bashrc").write_text("HISTTIMEFORMAT='at %T '\n")
    assert [editor.run(f"echo safe {number}") for number in range(3)] == [f"safe {n}\n[exit 0]\n" for n in range(3)]


def test_a_shell_that_misreports_commands_does_not_hang_them(editor):
    """Last, because the window remembers it."""
    (editor.home / ".bashrc").write_text("HISTIGNORE='*'\nhistory -s 'some other command'\n")
    result = editor.run("sleep 1; echo safe")
    assert result.startswith("safe\n") and result.endswith("[exit 0]\n")
