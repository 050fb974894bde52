"""Keeps the command reference and the manual in step with the code."""

import re
from pathlib import Path

import termprune
from scripts import command_reference
from termprune.engine.budgets import FAMILY_BUDGETS
from termprune.settings import DEFAULTS, read_settings
from tests.stored import failing_run, query, save

ROOT = Path(__file__).parents[2]
PRIVACY, SETTINGS = ((ROOT / f"docs/{name}.md").read_text(encoding="utf-8") for name in ("privacy", "settings"))


def examples(language, page=PRIVACY):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_the_reference_has_every_command_and_option():
    written = command_reference.PAGE.read_text(encoding="utf-8")
    assert written == command_reference.page(), "run scripts/command_reference.py"


def test_every_table_is_described_and_the_queries_work():
    termprune.prune(failing_run(), "pytest", 1)
    tables = [name for (name,) in query("SELECT name FROM sqlite_master WHERE type = 'table'") if name[0] != "_"]
    assert [name for name in tables if f"`{name}`" not in PRIVACY] == []
    assert ["pytest" in query(statement)[0] for statement in examples("sql")] == [True]


def test_the_example_mask_works(home):
    save(home / "rules/shop.yaml", examples("yaml")[0])
    assert "Licence code: [masked]" in termprune.show(termprune.prune("Licence code: A1-B2").id).text


def test_the_settings_shown_are_the_defaults(home):
    save(home / "config.yaml", shown := examples("yaml", SETTINGS)[0])
    assert read_settings() == DEFAULTS
    assert f"of a log | {' | '.join(map(str, FAMILY_BUDGETS.values()))} |" in SETTINGS
    assert set(re.findall(r"(?m)^(\w+):", shown)) == set(DEFAULTS)
