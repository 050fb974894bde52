"""From terminal bytes to lines. A line keeps the number that the original's newlines give it."""

import re
from collections import Counter

# Cursor movement (A, B, F, G) stays in plain text: it says which lines were drawn over.
_DECORATION = rb"\x1b(?:\[[0-9;:?<=>]*+[ -/]*[@CDEH-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-9A-B]|[78=>])"
_RETURN_AND_ERASE, _ERASE_AND_RETURN = rb"\r\x1b\[[02]?K", b"\x1b[2K\r"  # apart, they are found twice as fast
_NO_COLOUR = r"\x1b(?!\[[\d;]*m)"
_TO_LINE_START = r"\x1b\[[01]?G|\x1b\[\d*[AF]"
_CONTROL = _DECORATION.decode() + r"|\x1b\[[0-9;:?<=>]*[ -/]*[@-~]|[\x07\x1b]"
_VERTICAL_MOVE = r"\x1b\[(\d{0,6})([ABF])"
_MESSAGE = r"[A-Za-z]{4}: +[A-Za-z]+ [A-Za-z]"  # a label and a sentence, which progress lacks or repeats
_PROGRESS = r"\d ?%|\d ?/ ?[\d?]|\d ?[kKMG]i?B\b|[\d-]:[\d-]{2}|[=#█━─.]{3}|^\W*$|^\s*[⠀-⣿]"
_MAX_FRAMES = 2000
_WORDING_CHARS = 20
_NO_DIGITS = dict.fromkeys(b"0123456789")


def to_bytes(output: bytes | str) -> bytes:
    return output.encode("utf-8", "replace") if isinstance(output, str) else output


def to_text(output: bytes | str) -> str:
    return output if isinstance(output, str) else output.decode("utf-8", "replace")


def plain_bytes(data: bytes) -> bytes:
    if b"\x1b" in data:
        data = re.sub(_RETURN_AND_ERASE, b"\x1b[G", data).replace(_ERASE_AND_RETURN, b"\x1b[G")
        data = re.sub(_DECORATION, b"", data)
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def plain(output: bytes | str) -> str:
    """Returns the output without colours, titles, links and CRLF."""
    return to_text(plain_bytes(to_bytes(output)))


def with_line_ends(data: bytes) -> bytes:
    """Puts newlines in place of the carriage returns of an output whose lines end in those alone."""
    frames = data.rstrip(b"\r\n")
    if b"\n" in frames or frames.count(b"\r") < 2 or re.search(_PROGRESS, to_text(frames.rpartition(b"\r")[2])):
        return data
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def has_controls(text: str) -> bool:
    return any(control in text for control in "\r\x1b\x08\x07")


def written_lines(text: str) -> list[str]:
    """Returns each line as it was written."""
    return text.removesuffix("\n").split("\n") if text else []


def split_lines(text: str) -> list[str]:
    """Returns each line as a terminal leaves it."""
    if has_controls(text):
        return [line if line.isprintable() else displayed(line) for line in written_lines(text.replace("\r\n", "\n"))]
    return written_lines(text)


def without_progress(line: str) -> str:
    """Returns a line of content as it was written, unless it was drawn over to show progress."""
    frames = [frame for frame in line.split("\r") if frame.strip()] if "\r" in line else []
    is_redrawn = "\x08" in line or ("\x1b" in line and re.search(_NO_COLOUR, line))
    return displayed(line) if is_redrawn or (len(frames) > 1 and _lasting(frames, False) != frames) else line


def displayed(line: str) -> str:
    moves = 0
    if "\x1b" in line:
        line, moves = re.subn(_TO_LINE_START, "\r", line)
    if "\x08" in line:
        line = _without_backspaces(line)
    if "\r" in line:
        line = " … ".join(_lasting([frame for frame in line.split("\r") if frame.strip()], moves > 0))
    return line if line.isprintable() else re.sub(_CONTROL, "", line)


def _without_backspaces(line: str) -> str:
    kept: list[str] = []
    for piece in line.split("\x08"):
        del kept[-1:]
        kept += piece
    return "".join(kept)


def _lasting(frames: list[str], is_redrawn: bool) -> list[str]:
    """Returns the last frame, after those that are not progress. Moving the cursor back `is_redrawn` for certain."""
    frames = frames[-_MAX_FRAMES:]
    labels = [found and found[0] for found in map(re.compile(_MESSAGE).search, frames)]
    wordings = [frame.translate(_NO_DIGITS).strip()[:_WORDING_CHARS] for frame in frames]
    counts = Counter(labels) + Counter(wordings)
    lasting = []
    for frame, label, wording, following in zip(frames, labels, wordings, frames[1:], strict=False):
        is_progress = is_redrawn or counts[wording] > 1 or re.search(_PROGRESS, frame)
        if frame.strip() not in following and ((label and counts[label] == 1) or not is_progress):
            lasting.append(frame)
    return lasting + frames[-1:]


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
