"""What an empty pane says: why it is empty, and what to do next."""

from profiler.tui.state import State

IMPORTING = "Importing. Escape stops it, and keeps what was read."
REPEATS = "No file was read again unchanged here, and no command was run again with the same output."
RULES = "No rules are in force, so termprune only measures. Press 3 to review the suggestions."
DECISIONS = "Nothing has been approved or rejected yet."
WARNINGS = "No warnings: no command's pruning rate has fallen, and no rule's lines keep being fetched back."
TRIAL = "No trial is running. To leave a fifth of sessions unpruned and compare, put `holdout: 0.2` in config.yaml."


def calls(state: State) -> str:
    if state.importing:
        return IMPORTING
    if state.filters.narrow:
        return "No calls match the filter. Press f to change it."
    return "No calls yet. Press i to import your agents' histories, or log new ones with: termprune init HOST"


def bill(state: State) -> str:
    if state.importing or state.filters.narrow:
        return calls(state)
    return "The bill needs the providers' usage, which is in your agents' histories. Press i to import them."


def advice(state: State) -> str:
    if state.importing or state.problem or state.suggestions is None:
        return suggestions(state)
    return "Nothing was found that would lower the bill."


def commands(state: State) -> str:
    return "" if state.importing else "No terminal calls. Try one: termprune run -- COMMAND"


def line_types(state: State) -> str:
    kept = "Output is kept for as long as retention allows."
    return "" if state.importing else f"No stored terminal output here. {kept}"


def suggestions(state: State) -> str:
    if state.importing:
        return "Suggestions come when the import has ended."
    if state.problem:
        return "Suggestions need rules that load. Mend the file named above; it is read again when you save it."
    if state.suggestions is None:
        return "Replaying the history to see what each rule would save…"
    return "Nothing to suggest. Suggestions come as more terminal calls are logged."
