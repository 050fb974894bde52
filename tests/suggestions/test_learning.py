import re
from dataclasses import replace
from pathlib import Path

import pytest

from profiler import suggestions
from profiler.clustering import line_types
from termprune.errors import TermpruneError
from termprune.log.scope import Scope
from termprune.log.show import show
from termprune.rulefiles import decisions
from termprune.rulefiles.load import load_rulebook, read_folder, user_folder
from termprune.rulefiles.problems import failing_samples, problems_in
from tests.stored import save
from tests.suggestions.noisy_script import SHOPS, log, log_three_runs, run_output


def learned(db):
    return [suggestion for suggestion in suggestions.suggest(db) if suggestion.kind == "learned"]


def patterns(db):
    return " ".join(rule.pattern for suggestion in learned(db) for rule in suggestion.rules)


def approve_learned(db):
    for suggestion in learned(db):
        suggestions.approve(suggestion)


def test_three_runs_teach_enough_to_cut_a_fourth_by_nine_tenths(db):
    log_three_runs()
    approve_learned(db)
    lines = run_output(7, items=190)
    news = [
        "switching to the read replica in eu-west",
        lines[41].replace("state=clean", "state=ERROR"),
        lines[1].replace("state=clean", "state=stale"),
        lines[1].replace("retries=0", "retries=4"),
        lines[1] + " checksum mismatch",
        re.sub(r"shard \w+", "shard nowhere", lines[1]),
    ]
    for at, line in enumerate(news, 1):
        lines.insert(at * 35, line)
    result = log(lines)
    assert result.tokens < 0.1 * result.tokens_raw
    for line in [*news, lines[-1]]:
        assert f"{lines.index(line) + 1}| {line}" in result.text


def test_a_new_kind_of_line_survives_the_ranker_in_a_run_too_long_to_stay_whole(db):
    for seed in range(3):
        log(run_output(seed, items=500))
    for suggestion in suggestions.suggest(db):
        suggestions.approve(suggestion)
    lines = run_output(7, items=500)
    result = log([*lines[:200], "switching to the read replica", *lines[200:]])
    assert result.tokens_raw > 10_000 > 10 * result.tokens
    assert "201| switching to the read replica" in result.text


def test_learned_rules_pass_their_own_samples_and_are_not_suggested_again(db):
    log_three_runs()
    approve_learned(db)
    packs = [file.pack for file in read_folder(user_folder(), "user") if file.pack]
    assert packs
    assert [problem for pack in packs for problem in failing_samples(pack, load_rulebook())] == []
    assert learned(db) == []


def test_a_learned_rule_is_scoped_to_its_command(db):
    log_three_runs()
    approve_learned(db)
    assert not log(run_output(5), command="cat sync.log").changed


def test_the_agent_gets_what_the_preview_showed_and_the_saving_that_was_promised(db):
    log_three_runs()
    best = learned(db)[0]
    _, shown = suggestions.preview(db, best, best.call_ids[0])
    suggestions.approve(best)
    assert log(shown.lines).lines == shown.after.lines
    saved = sum(result.tokens_raw - result.tokens for result in log_three_runs())
    assert best.saved_tokens == pytest.approx(saved, rel=0.01)
    assert (best.calls, best.risk, best.estimated) == (3, "low", False)
    assert best.rules[0].id in shown.why[2]


def test_each_line_type_gets_a_short_rule_of_its_own_under_one_suggestion(db):
    log_three_runs()
    [suggestion] = learned(db)
    assert [rule.template.split()[-1] for rule in suggestion.rules] == ["retries=<num>", "<num>", "<num>"]
    assert all(len(rule.pattern) < 100 and len(rule.samples) == 3 for rule in suggestion.rules)
    [heartbeats] = suggestions.find(db, [suggestion.rules[1].id])
    suggestions.approve(heartbeats)
    assert "synced" in patterns(db) and "heartbeat" not in patterns(db)


@pytest.mark.parametrize(
    "line",
    [
        "    at render{n} (src/panel.tsx:{n}:9)",
        '  File "/app/step{n}.py", line {n}, in run',
        "main.handle(0x{n}a) /app/server.go:{n} +0x1d",
        "  {n} |   const total = rate * {n}",
        "const total{n} = await convert(amount, {n});",
        "module m{n} finished with 3 tests run and {n} skipped",
        "DEBUG the cart now holds {n} items",
        "subtotal = {n}",
        "  console.log\n    computing the price of order {n}",
        "        self.rates = load(region, {n})",
        "example.com/pool.(*Pool).Get(0x{n}a, 0x0)",
        "step {n} of the epoch has loss 0.{n}",
        "    cart_test.go:{n}: the cart now holds {n} items",
    ],
)
def test_frames_source_skipped_tests_and_debug_prints_are_never_learned(db, line):
    for _ in range(3):
        log([*(line.format(n=n) for n in range(100)), "Wrote out.csv"])
    assert learned(db) == []


def test_what_only_failures_or_one_session_of_tests_print_is_not_learned(db):
    log(["Wrote out.csv"])
    log_three_runs(exit_code=1)
    log_three_runs(command="npm test", session="one")
    assert learned(db) == []


def test_a_tools_notices_are_learned_inside_a_compound_line_and_the_file_beside_them_is_not(db):
    notices = [f"npm notice {n}.4kB dist/{shop}.js" for n, shop in enumerate(SHOPS)] + ["npm notice Tarball Details"]
    notes = [f"remember to visit shop number {n} on the way" for n in range(40)]
    for _ in range(3):
        log([*notices, *notices, *notes], "./release.sh && cat notes.txt")
    assert patterns(db) == "^npm notice( |$)"
    approve_learned(db)
    shown = log([*notices, *notices, *notes], "./release.sh && cat notes.txt").text
    assert shown.count("npm notice") <= 2 and "\n".join(notes) in shown


def test_what_a_built_in_pack_knows_is_left_to_it(db):
    for _ in range(3):
        log([*(f"--- PASS: TestRate{n} (0.00s)" for n in range(100)), "ok  shop 0.2s"], "go test -v")
    assert learned(db) == [] and "go" in [suggestion.id for suggestion in suggestions.suggest(db)]


def test_a_project_rule_goes_where_its_calls_came_from_and_names_no_home_folder(db, tmp_path):
    shop, elsewhere = (save(tmp_path / name / ".git", "").parent for name in ("shop", "elsewhere"))
    for _ in range(3):
        lines = [f"copied /home/ann/shop/img/{n}.png into /Users/ann/cache today" for n in range(100)]
        log([*lines, "Wrote out.csv"], project=str(shop))
    [suggestion] = [each for each in suggestions.suggest(db, str(elsewhere)) if each.rules]
    saved = Path(suggestions.approve(suggestion, str(elsewhere), for_project=True).path)
    assert saved.parent == shop / ".termprune" and "ann" not in saved.read_text() and "~/shop" in saved.read_text()
    assert problems_in(saved.read_text(), str(saved), "project", load_rulebook()) == []
    assert learned(db) == []
    with pytest.raises(TermpruneError, match="not on this machine"):
        suggestions.approve(replace(suggestion, project=str(tmp_path / "gone")), for_project=True)


def test_one_run_is_no_evidence(db):
    log(run_output(0))
    assert learned(db) == []


@pytest.mark.parametrize(
    "command",
    ["cat sync.log", "grep shard sync.log", "terraform plan", "./sync.sh --help", "./sync.sh && cat sync.log", ""],
)
def test_nothing_is_learned_from_text_that_the_agent_asked_for(db, command):
    log_three_runs(command=command)
    assert learned(db) == []


@pytest.mark.parametrize(
    "line",
    [
        "ERROR: shard {n} cannot be read from the store",
        "result {n}: accuracy on the held-out set 0.{n}",
        "{n} 17 {n}.5",
        '{{"id": {n}, "owner": "ann", "state": "open"}}',
    ],
)
def test_errors_results_and_bare_data_are_not_noise(db, line):
    for _ in range(3):
        log([line.format(n=n) for n in range(100)])
    assert learned(db) == []


@pytest.mark.parametrize(
    ("noise", "trouble"),
    [
        ('{{"ts": {n}, "event": "poll", "depth": {n}}}', '{"ts": 5, "event": "stall", "depth": 5}'),
        ("batch {n}: {n} rows copied, 0 errors", "batch 7: 7 rows copied, 2 errors"),
    ],
)
def test_json_events_and_running_counts_are_noise(db, noise, trouble):
    lines = [*(noise.format(n=n) for n in range(200)), "Wrote out.csv"]
    for _ in range(3):
        log(lines)
    approve_learned(db)
    result = log([*lines[:50], trouble, *lines[50:]])
    assert [row["text"] for row in result.lines] == [trouble, "Wrote out.csv"]


def test_errors_that_only_the_tools_pack_knows_are_not_noise(db):
    for _ in range(3):
        log([f"cart/cart.go:{n}:5: declared here but never read: total{n}" for n in range(100)], "go vet ./...", 1)
    assert learned(db) == []


def test_warnings_are_folded_rather_than_dropped(db):
    for _ in range(3):
        log([f"warning: column {n} of the legacy table is deprecated" for n in range(100)])
    assert [rule.action for suggestion in learned(db) for rule in suggestion.rules] == ["fold"]


def test_a_line_whose_words_the_agent_used_is_not_noise(db):
    log_three_runs()
    assert "heartbeat" in patterns(db)
    log(run_output(3), next_words="worker-3")
    assert "heartbeat" not in patterns(db)
    assert "synced" in patterns(db)


def test_a_rule_whose_replay_loses_used_lines_is_left_out_and_the_others_stay(db):
    log_three_runs()
    log(run_output(3), command="./sync_catalog.sh --all && cat notes.txt", next_words="worker-3")
    assert "heartbeat" not in patterns(db)
    assert "synced" in patterns(db)


def test_a_line_that_the_agent_fetched_is_not_noise(db):
    first = log_three_runs()[0]
    show(first.id, grep="heartbeat")
    assert "heartbeat" not in patterns(db)
    assert "synced" in patterns(db)


def test_a_rejection_outlasts_new_calls_that_change_the_pattern(db):
    log_three_runs()
    rejected = learned(db)
    for suggestion in rejected:
        suggestions.reject(suggestion)
    log([line.replace("retries=0", "retries=1") for line in run_output(3)])
    assert learned(db) == []
    for _ in rejected:
        decisions.undo()
    assert {suggestion.id for suggestion in learned(db)} - {suggestion.id for suggestion in rejected}


def test_an_edit_is_replayed_and_is_what_gets_saved(db):
    log_three_runs()
    original = learned(db)[0]
    narrow = suggestions.edit(db, original, pattern=r"\[\d\d/150\] synced", action="fold")
    assert 0 < narrow.saved_tokens < original.saved_tokens
    suggestions.approve(narrow)
    rule = next(rule for rule in suggestions.rules_in_force(db) if rule.id == narrow.id)
    assert narrow.rules[0].samples
    assert (rule.action, rule.match, rule.never_fired) == ("fold", r"\[\d\d/150\] synced", True)
    log(run_output(4))
    assert suggestions.rules_in_force(db)[0].saved_tokens > 0


@pytest.mark.parametrize("pattern", ["(unclosed", "", r"(a)\1"])
def test_a_bad_pattern_is_refused(db, pattern):
    log_three_runs()
    with pytest.raises(TermpruneError, match="pattern"):
        suggestions.edit(db, learned(db)[0], pattern, "drop")


def test_a_person_can_make_a_rule_of_any_line_type(db):
    log(run_output(0))
    biggest = line_types(db, Scope(command="sync_catalog.sh"))[0]
    assert (biggest.count, biggest.calls, biggest.samples[0].number) == (150, 1, 2)
    assert suggestions.from_line_type(db, biggest).saved_tokens > biggest.tokens / 2
    assert line_types(db, Scope(command="another")) == []
