"""A repository's own rules apply only once trusted, and only as they were then."""

import shutil
import subprocess

import pytest

from termprune.rulefiles.load import load_rulebook, trust
from tests.stored import save

RULES = "pack: shop\ncommands: [shop]\nrules: [{id: tick, action: drop, match: ^tick}]\n"


@pytest.fixture
def folder(tmp_path):
    return save(tmp_path / "shop/.termprune/shop.yaml", RULES).parent


def applies(project):
    return "shop" in load_rulebook(str(project)).packs


def test_rules_apply_once_trusted_in_the_project_and_below_it(folder, termprune_cli):
    assert not applies(folder.parent)
    assert termprune_cli("rules", "trust", cwd=folder.parent).returncode == 0
    assert applies(folder.parent) and applies(folder.parent / "src/deep") and not applies(folder.parent.parent)


def test_untrusted_files_can_neither_break_pruning_nor_stop_masking(folder):
    save(folder / "a.yaml", "disable: [secrets]")
    save(folder / "b.yaml", "[")
    assert load_rulebook(str(folder.parent)).masks == load_rulebook().masks != []


@pytest.mark.parametrize(("name", "text"), [("shop.yaml", RULES.replace("^tick", "^tock")), ("more.yml", "")])
def test_any_change_ends_the_trust(folder, name, text):
    trust(str(folder))
    save(folder / name, text)
    assert not applies(folder.parent)


def test_trust_follows_the_content_and_stays_with_the_place(folder, tmp_path):
    trust(str(folder))
    save(folder / "shop.yaml", RULES)
    shutil.copytree(folder.parent, tmp_path / "copy")
    assert applies(folder.parent) and not applies(tmp_path / "copy")


def test_trust_follows_the_content_across_the_worktrees_of_a_repository(folder, tmp_path):
    git = ["git", "-C", folder.parent, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in ("init", "add .", "commit -m rules", "worktree add ../second"):
        subprocess.run([*git, *arguments.split()], check=True, capture_output=True)
    trust(str(folder))
    assert applies(tmp_path / "second")
    changed = save(tmp_path / "second/.termprune/shop.yaml", RULES.replace("^tick", "^tock"))
    assert not applies(tmp_path / "second")
    trust(str(changed.parent))
    assert applies(tmp_path / "second") and applies(folder.parent)


def test_a_spoilt_list_trusts_nothing(folder, home):
    trust(str(folder))
    save(home / "trusted.json", '{"cut sho')
    assert not applies(folder.parent)
