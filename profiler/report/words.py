"""Numbers, times and captured text as a person reads them."""

import os
from datetime import datetime

from rich.text import Text

UNKNOWN = "–"

# Control characters would be obeyed by the terminal, and direction marks would reorder what is around them.
_VISIBLE = {
    **{code: 0x2400 + code for code in range(0x20) if code != ord("\t")},
    ord("\n"): ord("↵"),
    0x7F: 0x2421,
    **dict.fromkeys([*range(0x80, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A)], 0xFFFD),
}


def printable(text: str) -> str:
    """One line that only ever draws itself."""
    return text.translate(_VISIBLE).expandtabs(4)


def literal(text: str, tone: str = "") -> Text:
    """Text from the log or a rule file. `tone` is one of the style names in `columns.TONES`."""
    return Text.assemble((printable(text), tone))


def amount(count: float | None) -> str:
    """Three figures at most: 980, 12.3k, 4.56M."""
    if count is None:
        return UNKNOWN
    if abs(count) < 1000:
        return f"{count:.0f}"
    for unit in "kMBT":  # noqa: B007
        count /= 1000
        if abs(count) < 999.5:
            break
    decimals = 2 if abs(count) < 9.995 else 1 if abs(count) < 99.95 else 0
    return f"{count:.{decimals}f}{unit}"


def money(dollars: float | None) -> str:
    if dollars is None:
        return UNKNOWN
    if dollars < 0:
        return f"−{money(-dollars)}" if dollars <= -0.005 else "$0.00"
    if 0 < dollars < 0.005:
        return "<$0.01"
    return f"${dollars:.2f}" if dollars < 999.995 else f"${amount(dollars)}"


def percent(share: float | None) -> str:
    if share is None:
        return UNKNOWN
    if 0 < share < 0.001:
        return "<0.1%"
    return f"{min(share, 0.999):.1%}" if 0 < abs(share) < 0.0995 or 0.995 <= share < 1 else f"{share:.0%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def moment(time: float | None) -> str:
    return UNKNOWN if time is None else datetime.fromtimestamp(time).strftime("%b %d %H:%M")


def short_path(path: str, project: str = "") -> str:
    """Relative to the project if inside it, or else to the home folder."""
    if project and path.startswith((project + "/", project + "\\")):
        return path[len(project) + 1 :]
    home = os.path.expanduser("~")
    return "~" + path[len(home) :] if path.startswith(home + os.sep) else path


def folder_name(path: str) -> str:
    """The last part of a path, which may come from another system's history."""
    return path.replace("\\", "/").rstrip("/").rpartition("/")[2] or path


def parent_folder(path: str) -> str:
    """Tells projects of one name apart, which a whole path cannot once a narrow column has cut off its end."""
    *parents, _ = short_path(path).replace("\\", "/").rstrip("/").split("/")
    return f"in {parents[-1]}" if parents and parents[-1] else ""
