"""From terminal bytes to lines. Line breaks are never added or removed, so numbers stay true to the original."""

import re
from collections import Counter

# Cursor movement (A, B, F, G) stays in plain text: it says which lines were drawn over.
_DECORATION = rb"\x1b(?:\[[0-9;:?<=>]*+[ -/]*[@CDEH-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-9A-B]|[78=>])"
_TO_LINE_START = r"\x1b\[[01]?G|\x1b\[\d*[AF]"
_CONTROL = r"\x1b\[[0-9;:?<=>]*[ -/]*[@-~]|[\x07\x1b]"
_VERTICAL_MOVE = r"\x1b\[(\d{0,6})([ABF])"
_MESSAGE = r"[A-Za-z]{4}: +[A-Za-z]+ [A-Za-z]"  # a label and a sentence, which progress lacks or repeats
_MAX_FRAMES_SEARCHED = 2000


def to_bytes(output: bytes | str) -> bytes:
    return output.encode("utf-8", "replace") if isinstance(output, str) else output


def to_text(output: bytes | str) -> str:
    return output if isinstance(output, str) else output.decode("utf-8", "replace")


def plain_bytes(data: bytes) -> bytes:
    if b"\x1b" in data:
        data = re.sub(_DECORATION, b"", data)
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def plain(output: bytes | str) -> str:
    """Returns the output without colours, titles, links and CRLF: what the log stores."""
    return to_text(plain_bytes(to_bytes(output)))


def written_lines(text: str) -> list[str]:
    """Returns each line as it was written."""
    return text.removesuffix("\n").split("\n") if text else []


def split_lines(text: str) -> list[str]:
    """Returns each line as a terminal leaves it."""
    if any(control in text for control in "\r\x1b\x08\x07"):
        return [line if line.isprintable() else displayed(line) for line in written_lines(text)]
    return written_lines(text)


def displayed(line: str) -> str:
    if "\x1b" in line:
        line = re.sub(_TO_LINE_START, "\r", line)
    if "\x08" in line:
        line = _without_backspaces(line)
    if "\r" in line:
        line = _last_frame(line)
    return line if line.isprintable() else re.sub(_CONTROL, "", line)


def _without_backspaces(line: str) -> str:
    kept: list[str] = []
    for piece in line.split("\x08"):
        del kept[-1:]
        kept += piece
    return "".join(kept)


def _last_frame(line: str) -> str:
    """Returns the frame drawn last, after any message that it drew over."""
    frames = [frame for frame in line.split("\r")[-_MAX_FRAMES_SEARCHED:] if frame.strip()]
    labels = [found and found[0] for found in map(re.compile(_MESSAGE).search, frames)]
    counts = Counter(labels)
    messages = [frame for frame, label in zip(frames[:-1], labels, strict=False) if label and counts[label] == 1]
    return " … ".join(messages[:1] + frames[-1:])


def redrawn_lines(text: str) -> set[int]:
    """Returns the numbers of the lines that the program moved back up to and drew over."""
    redrawn: set[int] = set()
    if "\x1b" not in text:
        return redrawn
    on_screen: list[int] = []
    for number, line in enumerate(text.split("\n"), 1):
        if "\x1b" in line:
            moves = re.findall(_VERTICAL_MOVE, line)
            up = sum(int(count or 1) * (-1 if direction == "B" else 1) for count, direction in moves)
            if up > 0:
                redrawn.update(on_screen[-up:])
                del on_screen[-up:]
        on_screen.append(number)
    return redrawn
