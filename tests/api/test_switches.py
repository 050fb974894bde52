import pytest

import termprune
from tests.stored import failing_run, save


@pytest.mark.parametrize(
    "command, is_pruned",
    [
        ("make check", True),
        ("TERMPRUNE_OFF=1 make check", False),
        ("cd api && TERMPRUNE_OFF=0 make check", True),
        ("cd api && CI=1 cargo bench --quiet", False),
        ("cargo test", True),
        ("./Migrate.sh", False),
    ],
)
def test_a_command_line_or_the_settings_can_ask_for_raw_output(home, command, is_pruned):
    save(home / "config.yaml", "exclude: {commands: [cargo bench, migrate.sh]}")
    result = termprune.prune(failing_run(), command, 1)
    assert result.changed == is_pruned and termprune.show(result.id).total == 202


@pytest.mark.parametrize("folder, is_pruned", [("shop", False), ("shop/api", False), ("shopping", True)])
def test_the_settings_can_exclude_a_project(home, monkeypatch, folder, is_pruned):
    save(home / "config.yaml", "exclude: {projects: [~/shop]}")
    (home.parent / folder).mkdir(parents=True)
    monkeypatch.chdir(home.parent / folder)
    assert termprune.prune(failing_run(), "make", 1).changed == is_pruned


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [failing_run("Error: café is closed"), "café\n"], ids=["pruned", "small"])
def test_utf_16_with_a_byte_order_mark_reads_as_utf_8_does(termprune_cli, encoding, text):
    data = ("\ufeff" + text).encode(encoding)
    assert termprune.prune(data, "pytest", 1).lines == termprune.prune(text, "pytest", 1).lines
    assert "café".encode() in termprune_cli("prune", "--command", "pytest", input=data).stdout
