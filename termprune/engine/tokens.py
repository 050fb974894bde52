"""Estimates o200k tokens without a vocabulary: each pair of neighbouring bytes costs a fitted share of a token."""

import re

# Sixteen classes, so that a pair of them fits one byte. Bytes not named here are in the first class.
CLASSES = {
    "control": b"",
    "vowel": b"aeiouy",
    "consonant": b"bcdfghlmnprst",
    "rare letter": b"jkqvwxz",
    "capital": b"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "digit": b"0123456789",
    "space": b" \t",
    "newline": b"\r\n",
    "ruler": b"-=*#~",
    "joiner": b"._/",
    "bracket": b"()[]{}\"'",
    "punctuation": b"!$%&+,:;<>?@\\^`|",
    "continuation": bytes(range(0x80, 0xC0)),
    "alphabet": bytes(range(0xC0, 0xE2)),
    "symbol": b"\xe2" + bytes(range(0xF0, 0x100)),
    "ideograph": bytes(range(0xE3, 0xF0)),
}

# Hundredths of a token for a byte (column) after another (row). Printed by benchmarks/tokens.py --fit.
_COSTS = """
  98  50  99  50  56 145   8  51  74 129 118 198  50  50  50  50
   8   8   8   8  38 107  69 154  98 131  16  83  50 146  56  31
  66   8   8  17  51  88  46 162  48  58  57  74  50  95   8 202
  66   8   8 179  37 166 114 176  37 110  93 108  50  74  72  37
 105  37  19   8  20 161  48 156 188  26  90  58  50 255 225 122
  50  78  81 122  43  38  55 113  71  57  70  60  50  76 102   8
 198  15   8  30  14 166   4  96  76 116  88  58  50  67  66   8
  78  38   8 114  34  83  76   8 105  62  51  32  50  99 218  74
   8  53  71  44  76  78  36  13   2   8  63   8  50 224  44 255
 143  65  43  28  38 155  26  44   8   8  31  57  50 163 103   8
  41  87  89 100  30 105  62  27  97  20   8   8  50 154 255  37
  65 103  83 137  33  95  70  57  65 108  30  14  50   8 136 132
 212  52 165  19  44  83   8 158   8   8 176  75   8   8  11  26
  50  50  50  50  50  50  50  50  50  50  50  50   8  50  50  50
  50  50  50  50  50  50  50  50  50  50  50  50   8  50  50  50
  50  50  50  50  50  50  50  50  50  50  50  50  35  50  50  50
"""

_PAIR_COSTS = bytes(map(int, _COSTS.split()))
_NAMED = {byte: number for number, own in enumerate(CLASSES.values()) for byte in own}
_CLASS_OF = bytes([_NAMED.get(byte, 0) for byte in range(256)])
_CHEAP_BYTES = b"abcdefghijklmnopqrstuvwxyz =" + bytes(range(0x80, 0xE3))
_TRADITIONAL_COST = 60
_MIN_GAIN_TOKENS = 12
_MIN_GAIN_SHARE = 0.03
_SAMPLES = 64
_SAMPLE_SIZE = 384


def estimate(text: str | bytes) -> int:
    """Returns the tokens in a text. Large text is judged by evenly spaced samples, so the time is bounded."""
    if len(text) <= _SAMPLES * _SAMPLE_SIZE:
        return (_hundredths(text) + 99) // 100
    starts = ((len(text) - _SAMPLE_SIZE) * n // (_SAMPLES - 1) for n in range(_SAMPLES))
    sampled = sum(_hundredths(text[start : start + _SAMPLE_SIZE]) for start in starts)
    return sampled * len(text) // (_SAMPLES * _SAMPLE_SIZE * 100)


def estimate_line(line: str) -> int:
    """Returns the tokens in one line and its newline. It is rougher than `estimate`, and several times quicker."""
    data = line.lstrip().encode("utf-8", "replace")
    return (len(data) * 15 + len(data.translate(None, _CHEAP_BYTES)) * 53 + 200) // 100


def is_gain(before: int, after: int) -> bool:
    """Returns whether a view of content is enough shorter than the original to be worth giving in its place."""
    return before - after >= max(_MIN_GAIN_TOKENS, before * _MIN_GAIN_SHARE)


def class_pairs(data: bytes) -> bytes:
    """Returns a byte for each neighbouring pair: the first one's class in the high four bits, the second's below."""
    classes = int.from_bytes(data.translate(_CLASS_OF), "little")
    return (classes << 12 | classes).to_bytes(len(data) + 1, "little")[1:-1]


def _hundredths(text: str | bytes) -> int:
    data = text.encode("utf-8", "replace") if isinstance(text, str) else text
    return sum(class_pairs(b"\n" + data).translate(_PAIR_COSTS)) + traditional_surcharge(data)


def traditional_surcharge(data: bytes) -> int:
    """Returns the hundredths of a token by which traditional Chinese costs more than simplified."""
    if data.isascii() or not any(lead in data for lead in range(0xE4, 0xEA)):
        return 0
    text = data.decode("utf-8", "ignore")
    if re.search("[\u3040-\u30ff]", text):  # Japanese
        return 0
    return _TRADITIONAL_COST * "".join(re.findall("[\u4e00-\u9fff]+", text)).encode("gb2312", "replace").count(b"?")
