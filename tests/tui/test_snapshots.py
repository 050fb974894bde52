"""Every screen's text at 80 and 160 columns. After a change: pytest tests/tui/test_snapshots.py --snapshot-update

The log, the suggestions and the warnings are fixed, and no built-in rule is in force, so tuning those moves nothing.
"""

import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from profiler.clustering import Sample
from profiler.health import checkup
from profiler.health.rates import RateWarning
from profiler.suggestions import LearnedRule, Suggestion
from profiler.tui import jobs
from profiler.usage import comparison
from termprune.log.database import connect
from termprune.rulefiles import decisions
from termprune.rulefiles.load import load_rulebook
from tests.tui.driving import driving
from tests.usage.fixed_log import NOON, add_call, check_output

SIZES = {"80": (80, 24), "160": (160, 40)}
# A screen's name, and the keys that lead to it from the one before.
TOUR = {
    "overview": [],
    "filter": ["f"],
    "help": ["escape", "question_mark"],
    "projects": ["escape", "2"],
    "sessions": ["right"],
    "tools": ["enter"],
    "commands": ["escape", "right", "right"],
    "line-types": ["enter"],
    "lines": ["enter"],
    "repeats": ["escape", "escape", "right", "right", "right"],
    "suggestions": ["3"],
    "yaml": ["y"],
    "editor": ["escape", "e"],
    "quiet-flags": ["escape", "G"],
    "rules": ["4"],
    "health": ["5"],
    "trial": ["tab"],
    "calls": ["6"],
    "search": ["slash", *"chk2", "enter"],
    "call": ["enter", "down", "space"],
}
CHECK_RULES = """pack: check
commands: [check.sh]
rules:
  - {id: fine, action: drop, match: '\\.\\.\\. fine$', reason: The last line counts the modules.}
  - {id: banner, action: drop, match: '^Checker v', reason: It is the same on every run.}
"""
COPYING = Suggestion(
    "learned-sync/copying",
    "learned",
    "Drop in sync.sh: copying <path> to the bucket (<num> KB)",
    "sync.sh prints a line for each file.",
    "# Learned from sync.sh.\npack: learned-sync\ncommands: [sync.sh]\nrules:\n"
    "  - {id: copying, action: drop, match: '^copying ', reason: One line for each file.}\n",
    saved_tokens=5200,
    calls=4,
    risk_reason="The log shows no use of these lines.",
    samples=(Sample("syn0", 2, "copying assets/img_0000.png to the bucket (100 KB)"),),
    call_ids=("syn0", "syn1"),
    program="sync.sh",
    rules=(LearnedRule("learned-sync/copying", "drop", "^copying ", "copying <path>", ("copying a.png",), 5300),),
)
SUGGESTIONS = [
    COPYING,
    replace(COPYING, id="make", kind="pack", title="Turn on the make pack", saved_tokens=900, estimated=True, rules=()),
    Suggestion(
        *("quiet/make", "quiet", "Add quiet flags to make", "Recipes are not echoed.", "enable: [quiet/make]\n"),
        calls=2,
        risk="medium",
        risk_reason="It changes the command.",
        instruction="Run `make` as `make --silent`.",
    ),
]
FELL = "check.sh: pruning fell from 90% to 61% over its last 3 calls. Likely cause: a changed format."


@pytest.fixture(autouse=True)
def in_utc():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture
def fixed_advice(fixed_log, monkeypatch):
    warnings = [RateWarning("check.sh", "changed format", "prn4", FELL)]
    monkeypatch.setattr(jobs, "advice", lambda *_: (SUGGESTIONS, warnings))
    monkeypatch.setattr(checkup, "concerns", lambda db: warnings)
    monkeypatch.setattr(comparison, "load_rulebook", lambda project, explicit: load_rulebook(project))
    monkeypatch.setattr(decisions, "time", SimpleNamespace(time=lambda: NOON))
    decisions.approve("check", CHECK_RULES)
    with closing(connect()) as db:
        add_call(db, "chk4", check_output(3), time=NOON + 1500, tokens=620, command="./check.sh", exit_code=1)


@pytest.mark.parametrize("width", SIZES)
async def test_every_screen(fixed_advice, snapshot, width):
    async with driving(SIZES[width]) as person:
        for screen, keys in TOUR.items():
            await person.press(*keys)
            assert person.text == snapshot(name=screen)


@pytest.mark.parametrize("width", SIZES)
async def test_an_empty_log(snapshot, width):
    async with driving(SIZES[width]) as person:
        await person.see("Try the demo")
        await person.settle()
        assert person.text == snapshot(name="welcome")
        await person.press("escape")
        assert person.text == snapshot(name="empty")
