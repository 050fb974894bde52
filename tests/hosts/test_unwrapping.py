"""Hooks and history readers take a host's frame off a result in the same way."""

import pytest

from termprune.hosts import claude_code, copilot, gemini, vscode


def framed(body):
    return f"<untrusted_context>\nOutput: {body}\nProcess Group PGID: 48\n</untrusted_context>"


@pytest.mark.parametrize(
    ("shown", "output", "exit_code"),
    [
        (framed("done"), "done", 0),
        (framed("(empty)\nSignal: 9"), "", 137),
        (framed("Error: no such table\nExit Code: 1"), "Error: no such table", 1),
        ("Command: ls\nDirectory: (root)\nOutput: a\nError: (none)\nExit Code: 2\nSignal: (none)", "a", 2),
        ("Command was cancelled by user.", "Command was cancelled by user.", None),
    ],
)
def test_gemini(shown, output, exit_code):
    assert gemini.unwrap(shown)[:2] == (output, exit_code)


def test_the_other_hosts():
    assert copilot.unwrap("a\n<shellId: 0 completed with exit code 3>")[:2] == ("a", 3)
    assert copilot.unwrap("a\n<still running>")[:2] == ("a\n<still running>", None)
    assert claude_code.unwrap("Exit code 3\na", is_error=True)[:2] == ("a", 3)
    assert claude_code.unwrap("Permission denied", is_error=True).exit_code is None
    assert vscode.unwrap("a\n\nCommand exited with code 3")[:2] == ("a", 3)
