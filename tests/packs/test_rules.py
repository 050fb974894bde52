import sysconfig
from pathlib import Path

import pytest

from termprune.engine.rulebook import Rulebook
from termprune.engine.signals import DROP, FOLD, Signals
from termprune.rulefiles.load import builtin_folder, builtin_rulebook, read_folder
from termprune.rulefiles.problems import failing_samples

ROOT = Path(__file__).parents[2]
RULEBOOK = Rulebook(read_folder(builtin_folder(), "builtin"))
TOOL_PACKS = [pack for pack in RULEBOOK.packs.values() if pack.name not in ("core", "secrets")]


@pytest.mark.parametrize("pack", RULEBOOK.packs.values(), ids=list(RULEBOOK.packs))
def test_every_rule_has_a_reason_and_passing_samples(pack):
    assert pack.reason and pack.rules
    assert [rule.id for rule in pack.rules if not (rule.reason and rule.keep and rule.drop)] == []
    assert [str(error) for error in failing_samples(pack, RULEBOOK)] == []


def test_every_pack_is_reachable_and_documented():
    page = (ROOT / "docs" / "packs.md").read_text(encoding="utf-8")
    assert [pack.name for pack in TOOL_PACKS if not (pack.commands or pack.detect)] == []
    assert [pack.name for pack in TOOL_PACKS if f"`{pack.name}`" not in page] == []


def test_printed_source_is_not_taken_for_a_tools_output():
    library = Path(sysconfig.get_path("stdlib"))
    sources = [*library.glob("*.py"), *library.glob("unittest/*.py"), *library.glob("logging/*.py")]
    command = RULEBOOK.classify("./print-source")
    assert len(sources) > 100
    for source in sources:
        packs = RULEBOOK.packs_for(command, source.read_text(encoding="utf-8"))
        assert [pack.name for pack in packs if "*" not in pack.commands] == [], source


def test_source_printed_beside_a_tool_is_not_taken_for_its_noise():
    sources = Path(sysconfig.get_path("stdlib")).glob("[a-p]*.py")
    lines = [line for source in sources for line in source.read_text(encoding="utf-8").split("\n") if len(line) > 20]
    signals = Signals([rule for pack in TOOL_PACKS for rule in pack.rules if rule.action in (DROP, FOLD)])
    assert [(rule.id, line) for line, rule in zip(lines, signals.deciders(lines), strict=True) if rule.id] == []


def test_released_rules_keep_their_ids():
    """People have these ids of release 0.1.0 under `enable` and `disable`."""
    rules = {rule.id for pack in builtin_rulebook().packs.values() for rule in pack.rules}
    assert {"gcc/sanitizer", "gcc/sanitizer-frame", "gcc/shadow-map", "make/configure"} <= rules
