"""No part of the report is larger than its whole, whatever was logged and however it is filtered."""

import json
import random
from contextlib import closing

import pytest

from profiler.clustering import line_types
from termprune.log.database import connect, transaction
from termprune.log.rollup import FIGURES
from termprune.log.scope import Scope
from termprune.log.totals import totals
from tests.report.test_report import report
from tests.usage.fixed_log import DAY, MODEL, NOON, PRICES, add_call, add_compaction, add_turn

ROUNDING = 1e-4
FILTERS = [[], ["--agent", "codex"], ["--since", "2026-03-02T13:10Z"], ["--until", "2026-03-02T13:10Z"]]
FILTERS += [["--project", "/src/0"], ["--tool", "shell"]]
SIZES = ("calls", "tokens", "prunable_tokens", "carried_tokens", "cost_usd", "prunable_usd", "input_share")


def fill_at_random(home, seed):
    """Usage need not agree with the sizes of results, as when a host clears them or a history is cut short."""
    chance = random.Random(seed)
    home.mkdir()
    (home / "config.yaml").write_text(PRICES)
    with closing(connect()) as db, transaction(db):
        for step in range(120):
            number, time = chance.randrange(4), NOON + step * 70
            place = {"session": f"s{number}", "agent": ("claude-code", "codex")[number % 2], "time": time}
            place["subagent"] = chance.choice(["", "", "", "helper"])
            if chance.random() < 0.05:
                add_compaction(db, time, place["session"])
            if chance.random() < 0.7:
                usage = {
                    kind: chance.choice([0, 40, 3000, 150_000]) for kind in ("uncached", "read", "write", "output")
                }
                add_turn(db, **place, **usage, model=chance.choice([MODEL] * 9 + [""]))
            lines = [f"{chance.choice(['built', 'kept', step])} part {n}" for n in range(chance.choice([1, 9, 200]))]
            tokens = chance.choice([0, 5, 900, 40_000])
            call = {"command": chance.choice(["make", "ls", f"rare{step}"]), "tokens_pruned": chance.randint(0, tokens)}
            call |= chance.choice([{}, {}, {"tool": "Read", "terminal": 0}]) | {"project": f"/src/{step % 3}"}
            call |= chance.choice([{}, {}, {"pruned": 1, "tokens_shown": call["tokens_pruned"]}])
            shown = call.get("tokens_shown", tokens)
            call |= chance.choice([{}, {"tokens_shrunk": shown * 9 // 10, "shrunk_after_ms": chance.randrange(10**6)}])
            add_call(db, f"c{step}", "\n".join(lines), tokens=tokens, **place, **call)


@pytest.mark.parametrize("seed", range(4))
def test_parts_never_exceed_wholes(home, seed):
    fill_at_random(home, seed)
    for options in FILTERS:
        whole = json.loads(report("--json", *options).stdout)
        bill = whole["reported_cost_usd"] or 0

        for parts in ("bill", "by_model", "by_day"):
            assert sum(row["cost_usd"] or 0 for row in whole[parts]) == pytest.approx(bill, abs=ROUNDING)
        assert all(row["cost_usd"] >= 0 for row in whole["bill"])
        assert all(0 < lever["saved_usd"] <= bill + ROUNDING for lever in whole["levers"])
        assert (whole["prunable_usd"] or 0) <= (whole["cost_usd"] or 0) + ROUNDING <= bill + 2 * ROUNDING
        assert whole["prunable_tokens"] <= whole["tokens"] and (whole["input_share"] or 0) <= 1
        for table in whole.keys() & {"by_agent", "by_project", "by_session", "by_tool", "by_command", "by_repeat"}:
            for size in SIZES:
                assert sum(row.get(size) or 0 for row in whole[table]) <= (whole[size] or 0) + ROUNDING, (table, size)
        for command in whole["by_command"]:
            types = [kind for kind in whole["by_line_type"] if kind["command"] == command["name"]]
            assert sum(kind["tokens"] for kind in types) <= command["tokens"]


@pytest.mark.parametrize("seed", range(4))
def test_sampled_line_types_stay_within_their_program(home, seed, monkeypatch):
    fill_at_random(home, seed)
    monkeypatch.setattr("profiler.clustering.logged.LEAST_BYTES", 8000)
    with closing(connect()) as db:
        found = line_types(db, Scope(), most_bytes=1)

        assert any(kind.estimated for kind in found)
        for program in {kind.program for kind in found}:
            whole, own = (
                totals(db, Scope(command=program, terminal_only=True)),
                [k for k in found if k.program == program],
            )
            assert sum(kind.tokens for kind in own) <= whole.tokens
            assert max(kind.calls for kind in own) <= whole.calls
            assert whole.calls > 1 or not any(kind.estimated for kind in own)


def test_the_rollup_gives_the_sums_of_any_period(home):
    fill_at_random(home, 0)
    chance = random.Random(0)
    with closing(connect()) as db:
        for _ in range(40):
            since = NOON + chance.choice([0, 3600, chance.uniform(0, 9000)])
            until = since + chance.choice([3600, DAY, chance.uniform(0, 9000)])
            query = f"SELECT count(*), total({FIGURES['tokens']}) FROM calls WHERE time >= ? AND time < ?"
            assert totals(db, Scope(since=since, until=until))[1:3] == tuple(
                db.execute(query, [since, until]).fetchone()
            )
