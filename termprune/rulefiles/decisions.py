"""Approvals, rejections and their undoing. Each is one line of a history that only grows."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from termprune.engine.rulebook import BUILTIN, CORE, SECRETS, TOOLS, Rulebook
from termprune.errors import RuleError, TermpruneError
from termprune.home import in_home, private_opener
from termprune.rulefiles.cases import refuse_new_losses
from termprune.rulefiles.document import read_text
from termprune.rulefiles.ids import EVERY_BUILTIN, TOOLS_STORED, known_ids
from termprune.rulefiles.load import is_trusted, load_rulebook, rule_paths, trust, user_folder
from termprune.rulefiles.parse import parse_rule_file
from termprune.rulefiles.saving import as_comment, folder_for_project, slug, to_yaml, unused_path, write_new


class Decision(NamedTuple):
    number: int  # 0 if there was nothing to change
    time: float
    action: str  # approve, reject, disable or undo
    id: str
    message: str
    path: str = ""
    rule_text: str = ""  # the file as it was written, or would have been
    undoes: int = 0


def switch_text(switch: str, name: str, why: str) -> str:
    """Returns the text of a rule file that turns one thing on or off. `switch` is `enable` or `disable`."""
    return as_comment(why) + to_yaml({switch: [name]})


def with_rule_text(rulebook: Rulebook, rule_text: str) -> Rulebook:
    """Returns the rulebook with one more file in it. Previews and approvals both use this."""
    return Rulebook([*rulebook.files, parse_rule_file(rule_text, "the proposed rule", "user")])


def approve(name: str, rule_text: str, project: str = "", for_project: bool = False) -> Decision:
    """Puts a rule file in force, unless that would lose a pinned line."""
    decision = _save("approve", f"Approved {name}", name, rule_text, project, for_project)
    stores_more = decision.number and TOOLS in parse_rule_file(rule_text, name, "user").enable
    return decision._replace(message=f"{decision.message}\n{TOOLS_STORED}") if stores_more else decision


def approve_builtin(project: str = "", for_project: bool = False) -> Decision:
    rule_text = as_comment(EVERY_BUILTIN) + to_yaml({"enable": [BUILTIN, TOOLS]})
    return approve(BUILTIN, rule_text, project, for_project)


def danger_of_turning_off(name: str) -> str:
    """Returns what a person must be told first, if this id protects rather than prunes."""
    dangers = {
        SECRETS: "Secrets that it masks would be stored in the log as they are.",
        CORE: "Errors that it recognises could be pruned away.",
    }
    return dangers.get(name.partition("/")[0], "")


def turn_off(name: str, project: str = "", for_project: bool = False, why: str = "") -> Decision:
    if name not in known_ids(load_rulebook(project)):
        raise TermpruneError(f"no rule, pack or feature has the id {name!r}; see `termprune rules list`")
    rule_text = switch_text("disable", name, why or "Delete this file to turn it on again.")
    return _save("disable", f"Turned off {name}", name, rule_text, project, for_project)


def reject(name: str, rule_text: str) -> Decision:
    return _record("reject", name, f"Rejected {name}", rule_text=rule_text)


def _save(action: str, done: str, name: str, rule_text: str, project: str, for_project: bool) -> Decision:
    folder = folder_for_project(project) if for_project else user_folder()
    if for_project and not _may_keep_trust(folder):
        raise TermpruneError(f"{folder} holds rules that you have not trusted; read them, then `termprune rules trust`")
    if same := next((path for path in rule_paths(folder) if _holds(path, rule_text)), None):
        return Decision(0, time.time(), action, name, f"Nothing to change: {same} says so already", same)
    before = load_rulebook(project)
    after = with_rule_text(before, rule_text)
    off = _file_disabling(name, project) if action == "approve" and not after.is_on(name) else None
    if off:
        raise TermpruneError(f"{off} turns {name} off, which beats an approval; edit or delete that file")
    refuse_new_losses(before, after, project)
    with _trust_kept(folder):
        path = write_new(folder, ("off-" if action == "disable" else "") + slug(name), rule_text)
    return _record(action, name, f"{done}: {path}", path, rule_text)


def _file_disabling(name: str, project: str) -> str | None:
    for path in rule_paths(user_folder()) + rule_paths(folder_for_project(project)):
        if {name, name.partition("/")[0]} & {*parse_rule_file(read_text(path), path, "user").disable}:
            return path
    return None


def undo() -> Decision:
    """Takes back the last decision that stands. A file that was edited since is set aside, not deleted."""
    decisions = standing()
    if not decisions:
        raise TermpruneError("there is no decision to undo")
    last = decisions[-1]
    message = f"Undid: {last.action} {last.id}"
    if os.path.exists(last.path):
        with _trust_kept(os.path.dirname(last.path)):
            if _holds(last.path, last.rule_text):
                os.remove(last.path)
            else:
                aside = unused_path(last.path, ".undone")
                os.rename(last.path, aside)
                message += f"; the file had been edited, and is kept as {aside}"
    elif last.path:
        message += f"; {last.path} was gone already"
    return _record("undo", last.id, message, last.path, undoes=last.number)


def _holds(path: str, rule_text: str) -> bool:
    try:
        return read_text(path).splitlines() == rule_text.splitlines()
    except RuleError:
        return False


def _may_keep_trust(folder: str) -> bool:
    return not rule_paths(folder) or is_trusted(folder)


@contextmanager
def _trust_kept(folder: str) -> Iterator[None]:
    """Our own change to a project's rules does not end their trust, nor does it give any."""
    keep = folder != user_folder() and _may_keep_trust(folder)
    yield
    if keep:
        trust(folder)


def history() -> list[Decision]:
    """Returns every decision, oldest first. A decision's number is its line in the file."""
    decisions = []
    for number, line in enumerate(_history_bytes().splitlines(), 1):
        with suppress(ValueError, TypeError):  # a line that a crash cut short
            decisions.append(Decision(number, **json.loads(line)))
    return decisions


def standing() -> list[Decision]:
    """Returns the decisions that have not been undone."""
    decisions = history()
    undone = {decision.undoes for decision in decisions}
    return [decision for decision in decisions if decision.action != "undo" and decision.number not in undone]


def _history_bytes() -> bytes:
    path = Path(in_home("decisions.jsonl"))
    return path.read_bytes() if path.exists() else b""


def _record(action: str, name: str, message: str, path: str = "", rule_text: str = "", undoes: int = 0) -> Decision:
    earlier = _history_bytes()
    decision = Decision(len(earlier.splitlines()) + 1, time.time(), action, name, message, path, rule_text, undoes)
    fields = {key: value for key, value in decision._asdict().items() if key != "number"}
    with open(in_home("decisions.jsonl"), "ab", opener=private_opener) as file:
        file.write(b"\n" * (earlier[-1:] not in b"\n") + json.dumps(fields).encode() + b"\n")
    return decision
