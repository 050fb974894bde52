import gzip
import re
from contextlib import closing
from importlib.resources import files

from profiler.bill.levers import levers
from profiler.demo import load_demo
from profiler.health.checkup import check_up
from profiler.health.rates import rate_warnings
from profiler.health.retirement import rules_to_retire
from profiler.suggestions import suggest
from termprune.log.bills import whole_bill
from termprune.log.database import connect
from termprune.log.scope import EVERYTHING
from tests.history.histories import query


def test_the_demo_has_something_for_every_screen(home):
    load_demo()
    distinct = "SELECT COUNT(DISTINCT agent), COUNT(DISTINCT project), COUNT(DISTINCT terminal), COUNT(*) FROM calls"
    assert query(distinct) == [(4, 3, 2, 253)]
    assert query("SELECT COUNT(*) FROM turns") == [(253,)]
    assert query("SELECT 1 FROM compactions")
    with closing(connect()) as db:
        saving = check_up(db).saving
        assert min(saving.net, saving.fetches, saving.reruns) > 0
        assert len(check_up(db).days) > 7
        assert [(warning.program, warning.cause) for warning in rate_warnings(db)] == [("seed_db.py", "changed format")]
        assert [retirement.rule for retirement in rules_to_retire(db)] == ["diff/context"]
        assert sum(part.cost > 0 for part in whole_bill(db, EVERYTHING).parts) >= 7
        assert any("MCP server" in lever.title for lever in levers(db, EVERYTHING))
        rules = [rule for suggestion in suggest(db) for rule in suggestion.rules]
    for rule in rules:  # no rule only repeats a wider one
        assert [each for each in rules if all(re.search(each.pattern, line) for line in rule.samples)] == [rule]
    assert len(rules) >= 3
    assert not (home / "faults.jsonl").exists()


def test_the_recording_names_no_machine():
    recorded = gzip.decompress(files("profiler.demo").joinpath("history.jsonl.gz").read_bytes()).decode()
    assert set(re.findall(r"https?://([\w.-]+)", recorded)) <= {"github.com"}
    assert set(re.findall(r"[ '\"](/\w+/\w+)", recorded)) <= {"/home/dev", "/usr/bin"}
