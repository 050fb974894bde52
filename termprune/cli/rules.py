"""`termprune rules` and its subcommands."""

import json
import os
import time
from contextlib import closing
from dataclasses import asdict

import click

from profiler.suggestions import rules_in_force
from termprune.cli.options import json_option, project_option
from termprune.engine.rulebook import BUILTIN, Rulebook
from termprune.engine.terminal import displayed
from termprune.log.database import connect_readonly
from termprune.rulefiles import cases, decisions, load
from termprune.rulefiles.document import read_text
from termprune.rulefiles.problems import problems_in

MOST_LOST_LINES_SHOWN = 10


def echo(text: str = "") -> None:
    """Prints a line that may quote captured output, which must not drive the terminal."""
    click.echo(displayed(text.replace("\r", " ").replace("\n", " ")))


@click.group()
def rules() -> None:
    """List, test, turn off and trust rules, and take back decisions."""


@rules.command("list")
@click.option("--all", "everything", is_flag=True, help="Also list the built-in rules that have not fired.")
@json_option
def list_rules(everything: bool, as_json: bool) -> None:
    """Show the rules in force here, and the tokens that each has saved."""
    with closing(connect_readonly()) as db:
        found = rules_in_force(db, os.getcwd())
    _warn_if_untrusted()
    if as_json:
        click.echo(json.dumps([asdict(rule) for rule in found], indent=2))
        return
    if not found:
        echo("No rule is in force. See `termprune suggest`, or run `termprune approve --builtin`.")
        return
    shown = [
        rule
        for rule in found
        if everything or rule.calls or rule.origin != BUILTIN or rule.action in ("feature", "quiet")
    ]
    width = max((len(rule.id) for rule in shown), default=2)
    echo(f"{'id':{width}}  action   origin   {'calls':>7} {'saved':>10}")
    for rule in shown:
        remark = "  never fired" * rule.never_fired
        echo(f"{rule.id:{width}}  {rule.action:8} {rule.origin:8} {rule.calls:7,} {rule.saved_tokens:10,}{remark}")
    if packs := sorted({rule.id.partition("/")[0] for rule in found if rule not in shown}):
        echo(f"And {len(found) - len(shown)} built-in rules that omitted nothing (see --all), in: {', '.join(packs)}")


def _warn_if_untrusted() -> None:
    if folder := load.untrusted_folder(os.getcwd()):
        click.echo(f"The rules in {folder} are not in force until you run `termprune rules trust`.", err=True)


@rules.command("test")
def test_rules() -> None:
    """Check every rule's samples and every pinned case. Exits 1 on a loss.

    The project's .termprune/ is checked whether trusted or not, so this works in CI with no set-up.
    """
    folders = [(load.builtin_folder(), BUILTIN), *load.own_folders(os.getcwd(), untrusted=True)]
    rulebook = Rulebook(file for folder in folders for file in load.read_folder(*folder))
    files = [(path, origin) for folder, origin in folders for path in load.rule_paths(folder)]
    problems = [problem for path, origin in files for problem in problems_in(read_text(path), path, origin, rulebook)]
    for problem in problems:
        echo(str(problem))
    samples = sum(len(rule.drop) + len(rule.keep) for pack in rulebook.packs.values() for rule in pack.rules)
    echo(f"Rule files: {len(files)}, samples: {samples:,}, problems: {len(problems)}")
    if _test_cases(rulebook) or problems:
        raise SystemExit(1)


def _test_cases(rulebook: Rulebook) -> int:
    """Returns the number of pinned lines that are lost."""
    pinned = cases.read_cases(os.getcwd())
    results = [cases.check(case, rulebook) for case in pinned]
    for case, result in zip(pinned, results, strict=True):
        for row in result.lost[:MOST_LOST_LINES_SHOWN]:
            echo(f"{case.path}: lost line {row.number} to {result.causes[row.number]}: {row.text[:200]}")
    if not pinned:
        echo("Pinned cases: none; add one with `termprune pin ID LINES`")
        return 0
    needed, lost = sum(len(case.keep) for case in pinned), sum(len(result.lost) for result in results)
    saving = 1 - sum(result.tokens for result in results) / max(1, sum(result.tokens_raw for result in results))
    recall = (needed - lost) * 1000 // needed / 1000  # rounded down, so that a loss never reads as 100%
    echo(f"Pinned cases: {len(pinned)}, saving {saving:.1%}, recall {recall:.1%} ({needed - lost} of {needed} lines)")
    return lost


@rules.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@project_option
@click.option("--yes", "-y", is_flag=True, help="Do not ask before turning off `secrets` or `core`.")
def disable(ids: tuple[str, ...], for_project: bool, yes: bool) -> None:
    """Turn off rules, packs or features."""
    for name in ids:
        if not yes and (danger := decisions.danger_of_turning_off(name.lower())):
            click.confirm(f"{danger} Turn off {name}?", abort=True)
    for name in ids:
        echo(decisions.turn_off(name.lower(), os.getcwd(), for_project).message)


@rules.command()
def undo() -> None:
    """Take back the last decision. A rule file that you edited since is set aside, not deleted."""
    echo(decisions.undo().message)


@rules.command()
@json_option
def history(as_json: bool) -> None:
    """Show every decision, oldest first."""
    made = decisions.history()
    if as_json:
        click.echo(json.dumps([decision._asdict() for decision in made], indent=2))
        return
    undone = {decision.undoes for decision in made}
    for decision in made:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(decision.time))
        echo(f"{decision.number:4}  {when}  {decision.message}{' (undone)' * (decision.number in undone)}")
    if not made:
        echo("No decision has been made yet. See `termprune suggest`.")


@rules.command()
def trust() -> None:
    """Put the rules in this project's .termprune/ in force, until they change. Read them first."""
    folder = load.trust_project(os.getcwd())
    echo(f"Trusted {folder}: {', '.join(map(os.path.basename, load.rule_paths(folder))) or 'no rule files'}")
