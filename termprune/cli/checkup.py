"""Finds out, for each host, whether termprune is doing its job, and why not."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

from profiler.health.rates import rate_warnings
from termprune import faults
from termprune.errors import TermpruneError
from termprune.home import home
from termprune.hosts.hook import firing_path
from termprune.hosts.install import backups, changes
from termprune.hosts.install.program import path_problem
from termprune.hosts.install.setups import HOOKS, HOSTS, PLUGIN, Host
from termprune.log.calls import count_calls
from termprune.log.database import connect_readonly
from termprune.rulefiles.load import is_trusted, load_rulebook, project_folder, rule_paths
from termprune.settings import is_paused, read_settings

HOUR, DAY = 3600, 24 * 3600
FAULTS_READ, FAULTS_SHOWN = 500, 3
TRIAL_BYTES = 65_536
Level = Literal["ok", "note", "warning", "problem"]


class Finding(NamedTuple):
    topic: str
    level: Level
    message: str


def examine(project: str) -> list[Finding]:
    findings: list[Finding] = []
    checks = [("pruning", _pruning(project)), ("settings", _settings()), ("home", _home()), ("log", _log())]
    checks += [(name, _host(host, project)) for name, host in HOSTS.items()]
    for topic, check in checks:
        try:
            for finding in check:
                findings.append(finding)  # one by one, to keep those made before an error
        except Exception as error:  # whatever is broken, the other checks still run
            findings.append(Finding(topic, "problem", str(error)))
    if problem := path_problem():
        findings.append(Finding("PATH", "warning", problem))
    if backups.old_folder().exists():
        advice = "`termprune init` moves them beside the files that they copy"
        findings.append(
            Finding("backups", "warning", f"{backups.old_folder()} has copies of agents' settings: {advice}")
        )
    return findings + _faults()


def _pruning(project: str) -> Iterator[Finding]:
    folder = project_folder(project)
    if folder and rule_paths(folder) and not is_trusted(folder):
        advice = "read them, then `termprune rules trust`"
        yield Finding("rules", "warning", f"the rules in {folder} are not trusted, so they do not apply: {advice}")
    try:
        approved = load_rulebook(project).prunes
    except TermpruneError as error:
        yield Finding("pruning", "problem", f"off until this rule file is fixed: {error}")
        return
    if is_paused():
        yield Finding("pruning", "note", "paused, and still logging: `termprune resume`, and unset TERMPRUNE_OFF")
    elif approved:
        yield Finding("pruning", "ok", "on")
    else:
        yield Finding("pruning", "note", "off, logging only: approve in `termprune`, or `termprune approve --builtin`")


def _settings() -> Iterator[Finding]:
    if share := read_settings()["holdout"]:
        yield Finding("pruning", "note", f"a trial leaves {share:.0%} of sessions unpruned")


def _home() -> Iterator[Finding]:
    """A home that is full or read-only cannot even take the record of that fault, so this tries it."""
    if os.path.exists(home()):
        try:
            with tempfile.TemporaryFile(dir=home()) as file:
                file.write(bytes(TRIAL_BYTES))
        except OSError as error:
            yield Finding("home", "problem", f"nothing is logged or pruned: cannot write to {home()}: {error.strerror}")


def _log() -> Iterator[Finding]:
    with closing(connect_readonly()) as db:
        yield Finding("log", "ok", f"{count_calls(db):,} calls")
        for warning in rate_warnings(db):
            yield Finding("health", "warning", warning.message)


def _host(host: Host, project: str) -> Iterator[Finding]:
    present = changes.installed(host)
    fired = _modified([Path(firing_path(host.name))])
    last = f"last fired {_ago(fired)}" if fired else "never fired"
    if HOOKS not in present:
        yield Finding(host.name, "note", f"not installed{', ' + last if fired else ''}: `termprune init {host.name}`")
    elif silence := _silence(host, fired):
        yield silence._replace(message=f"hooks installed, {last}{silence.message}. {host.if_silent}")
    elif PLUGIN in present and _is_plugin_silent(host, fired):
        advice = f"Restart or update it, and check that mods are allowed. Or: `termprune init {host.name} --no-plugin`."
        yield Finding(host.name, "problem", f"hooks installed, {last}, but the plugin did not load. {advice}")
    else:
        yield Finding(host.name, "ok", f"hooks installed, {last}; {_effect(host, present, project)}")
    if HOOKS in present:
        yield from _setup(host, present)
    if errors := [fault for fault in faults.recent(FAULTS_READ) if fault["where"] == f"hook {host.name}"]:
        level: Level = "warning" if time.time() - errors[-1]["time"] < DAY else "note"
        yield Finding(host.name, level, f"last fault {_ago(errors[-1]['time'])}: {errors[-1]['message']}")


def _effect(host: Host, present: set[str], project: str) -> str:
    if not is_pruning(project):
        return "logging only"
    return next((effect for purpose, effect in host.without.items() if purpose not in present), "pruning")


def is_pruning(project: str) -> bool:
    try:
        return load_rulebook(project).prunes and not is_paused()
    except TermpruneError:
        return False


def _silence(host: Host, fired: float) -> Finding | None:
    """Compares the hook's last sign of life with the host's own."""
    folder = Path(getattr(host.module, "data_folder", host.module.folder)())
    used = _modified(list(folder.glob(host.sessions))) if host.sessions else 0.0
    if used > max(fired + DAY, _installed_at(host, HOOKS)):
        return Finding(host.name, "problem", f", but the host was used {_ago(used)}")
    return None if fired else Finding(host.name, "warning", " so far")


def _is_plugin_silent(host: Host, fired: float) -> bool:
    """A session that began after the plugin was installed must have started the plugin as well as the hook."""
    return fired > max(_installed_at(host, PLUGIN), _modified([Path(firing_path(host.name, by_plugin=True))]) + HOUR)


def _installed_at(host: Host, purpose: str) -> float:
    return _modified([addition.path for addition in host.additions() if addition.purpose == purpose])


def _setup(host: Host, present: set[str]) -> Iterator[Finding]:
    plan = changes.plan(host, host.purposes(chosen=present))
    for change in plan.changes:
        # Every command of Claude Code fails while the prefix's script is missing.
        level: Level = "problem" if change.own and change.own.executable and not change.before else "warning"
        message = f"{change.path} is missing something or out of date: `termprune init {host.name}`"
        yield Finding(host.name, level, message)
    for note in plan.notes:
        yield Finding(host.name, "warning", note)
    if host.limit:
        yield Finding(host.name, "note", host.limit)


def _faults() -> list[Finding]:
    """Returns the latest faults that belong to no one host, each kind once."""
    latest = {}
    for fault in faults.recent(FAULTS_READ):
        if fault["where"].removeprefix("hook ") not in HOSTS and time.time() - fault["time"] < 7 * DAY:
            latest[fault["where"], fault["message"]] = fault["time"]
    newest = sorted(latest.items(), key=lambda entry: entry[1])[-FAULTS_SHOWN:]
    return [Finding("fault", "warning", f"{_ago(when)}, in {where}: {message}") for (where, message), when in newest]


def _modified(paths: list[Path]) -> float:
    return max((os.path.getmtime(path) for path in paths if path.exists()), default=0.0)


def _ago(moment: float) -> str:
    seconds = time.time() - moment
    for unit, length in (("day", DAY), ("hour", HOUR), ("minute", 60)):
        if count := max(0, int(seconds // length)):
            return f"{count} {unit}{'s' * (count > 1)} ago"
    return "just now"
