from pathlib import Path

import pytest
import yaml

from termprune.engine.prune import prune_text
from termprune.engine.result import Request
from termprune.rulefiles.load import builtin_rulebook

RECORDINGS = Path(__file__).parent / "recordings"
CASES = yaml.safe_load((RECORDINGS / "cases.yaml").read_text(encoding="utf-8"))
TEXT_CASES = [name for name in CASES if "json" not in name]
MOSTLY_REPORT = ("cargo-borrow", "cmake-template", "pip-build-fail")  # dropping noise alone does not pay for a footer


def recording(name):
    return (RECORDINGS / f"{name}.log").read_text(encoding="utf-8")


def check(name, enable, prunes=True):
    case, output = CASES[name], recording(name)
    text = prune_text(output, Request(case["command"], case["exit_code"]), builtin_rulebook().plus(enable=enable)).text
    assert [needed for needed in case["needed"] if needed not in " ".join(text.split())] == [], text
    if prunes and "noise" in case:
        assert case["noise"] in output and case["noise"] not in text


@pytest.mark.parametrize("name", CASES)
def test_the_cause_survives_and_the_noise_goes(name):
    check(name, ["builtin"])


@pytest.mark.parametrize("name", TEXT_CASES)
def test_a_pack_does_so_without_the_ranker(name):
    check(name, CASES[name]["packs"], prunes=name not in MOSTLY_REPORT)


@pytest.mark.parametrize("name", [name for name in CASES if "noise" in CASES[name] and name != "npm-json"])
def test_the_tool_is_recognised_behind_a_script(name):
    found = builtin_rulebook().packs_for(builtin_rulebook().classify("./ci.sh"), recording(name))
    assert set(CASES[name]["packs"]) <= {pack.name for pack in found}
