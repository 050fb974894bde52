"""Tells a command that is waiting for an answer from one that is merely slow."""

import re

from termprune.engine.terminal import plain, split_lines

LONGEST_PROMPT = 300
MENU_LINES = 12

# These ask for an answer wherever the cursor is.
_ASKS = (
    r"[\[(]y(?:es)?/no?(?:/[^\])]*)?[\])]\s*(?:[\[(]\w+[\])])?\s*[?:>]?\s*$"
    r"|\bpress (?:any key|<?enter>?|\[enter\]|return) to (?:continue|proceed|exit|close|confirm)\W*$"
)
# These ask only while the cursor rests behind them.
_ASKS_ON_OPEN_LINE = (
    r"\?\s*(?:[\[(][^\])]*[\])])?\s*[:>›»]?\s*$"  # Overwrite a.txt?   Is this OK? (yes)
    r"|: ?(?:\([^)]*\)|\[[^\]]*\]) $|[\])]: ?$"  # package name: (app)   Author [me]:
    r"|\b(?:pass(?:word|phrase)|user ?name|login|e-?mail|name|token|code|enter|choose|choice|select\w*)\b.*(?<!:): ?$"
    r"|^[a-z][\w ]{0,40}: $"
    r"|^(?:>>>|\([a-z]db\+*\)|[\w:.()\[\]-]*(?:=#|=>|>)) $"  # interpreters, debuggers, database shells
    r"|^\? \S"
)
_MENU_QUESTION = r"^[?◆]\s+\S"
_MENU_CURSOR = r"^[\s│]*[❯›●>] +\S"


def waiting_prompt(tail: str) -> str | None:
    """Returns the prompt at the end of a silent command's output, if any. `tail` may hold terminal escapes."""
    text = plain(tail)
    lines = [line for line in split_lines(text)[-MENU_LINES:] if line.strip()]
    if not lines or len(lines[-1]) > LONGEST_PROMPT:
        return None
    last = lines[-1]
    is_open = bool(text.rpartition("\n")[2].strip())
    if re.search(_ASKS, last, re.IGNORECASE) or (is_open and re.search(_ASKS_ON_OPEN_LINE, last, re.IGNORECASE)):
        return last.strip()
    return _menu_question(lines)


def _menu_question(lines: list[str]) -> str | None:
    for index in reversed(range(len(lines))):
        if re.match(_MENU_QUESTION, lines[index]):
            choices = lines[index + 1 :]
            has_cursor = any(re.match(_MENU_CURSOR, choice) for choice in choices)
            all_choices = all(choice[0] in " ❯›●>│└(" for choice in choices)
            return lines[index].strip()[:LONGEST_PROMPT] if has_cursor and all_choices else None
    return None
