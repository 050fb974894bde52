import json

import pytest

from tests.bridge.samples import PASSED_RULE
from tests.e2e.vscode.editor import RETRIED_IF_NOT_STARTED, Editor, EditorError, wait_for


@RETRIED_IF_NOT_STARTED
def test_a_workspace_chooses_nothing_until_it_is_trusted(tmp_path_factory):
    editor = Editor(tmp_path_factory.mktemp("untrusted"))
    chosen, mark = editor.project / "chosen", editor.project / "it-ran"
    chosen.write_text(f'#!/bin/sh\ntouch {mark}\nexec termprune "$@"\n')
    chosen.chmod(0o700)
    for name, text in (
        (".vscode/settings.json", json.dumps({"termprune.path": str(chosen)})),
        (".termprune/a.yaml", PASSED_RULE),
    ):
        (editor.project / name).parent.mkdir()
        (editor.project / name).write_text(text)
    editor.termprune("rules", "trust")

    with editor.opened(trusted=False):
        editor.wait_for_status("termprune: observing")
        assert not mark.exists()
        with pytest.raises(EditorError, match="untrusted"):
            editor.tool("termprune_run", command="true")

        editor.command("workbench.trust.manage")
        editor.page.locator(".workspace-trust-editor .monaco-button", has_text="Trust").first.click()
        editor.wait_for_status("termprune: pruning")
        assert wait_for(mark.exists)
