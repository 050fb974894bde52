"""Turns a line into its shape: the same text, with one control character in place of each obvious value."""

import re
from collections.abc import Sequence

from profiler.clustering.vocabulary import DATE_WORDS

TIME, EPOCH, NUMBER, VERSION, ADDRESS, URL, PATH, NAME, HEX, ID, WORD = "\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18"
SLOT_NAMES = {
    TIME: "time",
    EPOCH: "num",
    NUMBER: "num",
    VERSION: "version",
    ADDRESS: "ip",
    URL: "url",
    PATH: "path",
    NAME: "name",
    HEX: "hex",
    ID: "id",
    WORD: "word",
}
SLOTS = "".join(SLOT_NAMES)
LONGEST_LINE = 2000  # characters; the rest has no say in a line's type

# With every digit a zero, far fewer distinct tokens need a look. The patterns below rely on it.
_ZEROED = bytes.maketrans(b"123456789" + SLOTS.encode(), b"0" * 9 + b"?" * len(SLOTS))
_CLOCK = r"00?:00:00(?:[.,:]0+)?(?:Z|[+-]00:?00)?"
_PART = r"[\w$@~/\\+%\#-]++"
_PIECE = re.compile(
    rf"""(?P<url>[a-z][a-z0+]{{1,15}}://[^"'<>),\]]*)
    |(?P<address>(?:/?0+\.0+\.0+\.0+(?::0+)?|(?!{_CLOCK}$)[0a-fA-F]{{1,4}}(?::[0a-fA-F]{{0,4}}){{3,}})(?![\w/-]|\.\w))
    |(?P<time>(?:0000(?:-00-|/00/|\.00\.)00(?:[T_]{_CLOCK})?|(?:0{{8}}-|00/[A-Z][a-z]{{2}}/0000:)?{_CLOCK}
        |0{{8}}-00?:00?:00?:0+|00/00/00(?:00)?)(?![\w-]))
    |(?:[A-Z]:(?=\\)|\.\.?(?=/))?{_PART}(?:\.{_PART})*""",
    re.VERBOSE | re.ASCII,
)
_WHOLE = {"url": URL, "time": TIME, "address": ADDRESS}
_WITH_DIGITS = re.compile(
    r"""(0{10}|0{13})
    |(v0+(?:\.0+)+\S*|0+\.0+\.0+(?:[-+.]\S+)?)
    |([-+\#~]?0[0./-]*(?:e[-+]0+)?(?:%|[kKMGT]i?B?|B|[mun]?s|m0[0.]*s|[mhx])?)
    |(0x[0a-fA-F]+|[0a-f]{6,}|[0A-F]{6,})""",
    re.VERBOSE,
)
_LONG_HEX = re.compile(r"[0a-f]{8}(?:-[0a-f]{4}-[0a-f-]{22}|[0a-f]{4}(?<!0{12})[0a-f]*)")
_VERDICT = re.compile(r"(?<![A-Za-z_])(?:PASS|FAIL|ERROR)(?:ED)?(?![\w.])")


def shapes_of(lines: Sequence[str]) -> list[str]:
    """Returns each line's shape, which has one token for each of the line's own, one space apart."""
    if not lines:
        return []
    zeroed = "\n".join(lines).encode("utf-8", "replace").translate(_ZEROED).decode().split("\n")
    shape_of = _TokenShapes().__getitem__
    shapes = {line: " ".join(map(shape_of, line[:LONGEST_LINE].split())) for line in dict.fromkeys(zeroed)}
    return list(map(shapes.__getitem__, zeroed))


class _TokenShapes(dict[str, str]):
    def __missing__(self, token: str) -> str:
        if token.isalnum() and token.isascii():
            shape = _piece_shape(token)
        elif len(token) > 12 and (plain := _LONG_HEX.sub("a0a0a0", token)) != token:
            return self[plain]  # hashes seldom come twice, but what stands around them does
        else:
            shape = _PIECE.sub(_match_shape, token)
        self[token] = shape
        return shape


def _match_shape(match: re.Match[str]) -> str:
    return _WHOLE[match.lastgroup] if match.lastgroup else _piece_shape(match[0])


def _piece_shape(piece: str) -> str:
    if piece.isalpha():
        return TIME if piece in DATE_WORDS else HEX if len(piece) > 5 and not piece.strip("abcdef") else piece
    if "0" in piece:
        if known := _WITH_DIGITS.fullmatch(piece):
            return (EPOCH, VERSION, NUMBER, HEX)[(known.lastindex or 0) - 1]
        if _VERDICT.search(piece):
            return re.sub("0+", NUMBER, piece)
        return PATH if "/" in piece or "\\" in piece else ID
    if "\\" in piece or ("/" in piece and (piece[0] in "/~" or "." in piece or piece.count("/") > 1)):
        return PATH
    # A file, a host or a package ends in small letters; a class, a method or a constant does not.
    return NAME if "." in piece and piece.rpartition(".")[2].islower() else piece
