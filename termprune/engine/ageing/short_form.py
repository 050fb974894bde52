"""What an old result becomes: its outline, the names that stand nowhere else, and the way to fetch the rest."""

import re
from collections import Counter
from collections.abc import Container

from termprune.engine.patterns import either
from termprune.engine.programs import NOISY
from termprune.engine.prune import causes_of
from termprune.engine.result import Request
from termprune.engine.rulebook import Rulebook
from termprune.engine.terminal import split_lines
from termprune.engine.tools import SHELL

MAX_CAUSES = 5
LAST_LINES = 2
MAX_DEFINITIONS = 40
MAX_PATHS = 30
MAX_LINE_CHARS = 160
MAX_NAME_CHARS = 120
MAX_NAMES_SHARE = 0.25  # of the result's size
MAX_SHARE = 0.6  # a short form that is longer than this share of its result risks a miss for too little
_WORD = r"[A-Za-z_][\w./-]{4,}\w"
_GUTTER = r" *\d+(?:\t|→|: )"
_HIT = r"((?:[A-Za-z]:)?[^\s:]*[./][^\s:]*):\d+[:-]"


def names_in(text: str) -> list[str]:
    """Returns the paths and identifiers in a text, once each. An agent can guess a plain word, but not these."""
    words = dict.fromkeys(re.findall(_WORD, text))
    is_name = re.compile(r"[_./]|[a-z][A-Z]").search
    return [word for word in words if is_name(word) and len(word) <= MAX_NAME_CHARS]


def short_form(
    original: str, shown: str, request: Request, call_id: str, elsewhere: Container[str], rulebook: Rulebook
) -> str:
    """`shown` is what the agent was given of the `original`, and `elsewhere` holds the rest of the context's names."""
    lines = split_lines(original)
    is_log = request.tool == SHELL and rulebook.classify(request.command).family in NOISY
    is_log |= bool(request.exit_code)
    outline = _outcome(original, lines, request, rulebook) if is_log else []
    outline += _definitions(lines, rulebook) + _paths(lines)
    outlined = set(names_in("\n".join(outline)))
    stored = set(names_in(original)) - outlined  # a secret can look like a name, and only the original is masked
    names = [name for name in names_in(shown) if name in stored and name not in elsewhere]
    status = "" if request.exit_code is None else f"exit {request.exit_code}; "
    footer = f"[{status}old result of {len(lines)} lines, shrunk: termprune show {call_id} FROM-TO]"
    return "\n".join([*outline, *_listed(names, int(len(shown) * MAX_NAMES_SHARE)), footer]) + "\n"


def is_worth_it(short: str, shown: str) -> bool:
    return len(short) <= len(shown) * MAX_SHARE


def _outcome(original: str, lines: list[str], request: Request, rulebook: Rulebook) -> list[str]:
    """Returns one line for each cause of a log's errors, and the log's last lines."""
    causes = causes_of(original, request, rulebook)
    kept = {number: _numbered(number, lines[number - 1]) for number in _last_numbers(lines)}
    for cause in causes[:MAX_CAUSES]:
        finding = cause.findings[0]
        block = range(finding.number, finding.last + 1)
        number = next((number for number in block if cause.message in lines[number - 1]), finding.number)
        more = f"\n[{cause.count - 1} like line {number}]" if cause.count > 1 else ""
        kept[number] = _numbered(number, lines[number - 1]) + more
    others = [f"[{len(causes) - MAX_CAUSES} more causes]"] if len(causes) > MAX_CAUSES else []
    return [kept[number] for number in sorted(kept)] + others


def _last_numbers(lines: list[str]) -> list[int]:
    return [number for number, line in enumerate(lines, 1) if line.strip()][-LAST_LINES:]


def _definitions(lines: list[str], rulebook: Rulebook) -> list[str]:
    """Returns the start of each definition. A line that has its file's number already gets none of ours."""
    is_definition, gutter = either(rulebook.programs.definitions).search, re.compile(_GUTTER).match
    found = []
    for number, line in enumerate(lines, 1):
        own_number = gutter(line)
        code = line[own_number.end() if own_number else 0 :]
        if is_definition(code[:MAX_LINE_CHARS]):
            head = re.split(r"(?<=\w)\(|\s*[{=]", code.strip(), maxsplit=1)[0][:MAX_LINE_CHARS]
            head += "…" * (head != code.strip())
            found.append((code[0].isspace(), number, (own_number[0].lstrip() if own_number else f"{number}| ") + head))
    outermost = sorted(found)[:MAX_DEFINITIONS]
    return [text for _, _, text in sorted(outermost, key=lambda definition: definition[1])]


def _paths(lines: list[str]) -> list[str]:
    """Returns the files that a search found hits in."""
    hits = Counter(found[1] for found in map(re.compile(_HIT).match, lines) if found)
    if hits.total() * 2 < len(lines):
        return []
    listed = [f"{path} {count}" for path, count in hits.most_common(MAX_PATHS)]
    return [f"[hits: {', '.join(listed + ['...'] * (len(hits) > MAX_PATHS))}]"]


def _listed(names: list[str], room: int) -> list[str]:
    fitting = []
    for name in names:
        room -= len(name) + 1
        if room < 0:
            break
        fitting.append(name)
    return [f"[names: {' '.join(fitting + ['...'] * (room < 0))}]"] if fitting else []


def _numbered(number: int, line: str) -> str:
    return f"{number}| {line[:MAX_LINE_CHARS]}{'…' * (len(line) > MAX_LINE_CHARS)}"
