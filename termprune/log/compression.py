"""Compression for stored text: Zstandard, but zlib for small text, since loading Zstandard costs a hook 2 ms."""

import sys
import zlib
from typing import Any

from termprune.errors import TermpruneError

SMALL_BYTES = 32_000
ZSTANDARD_MAGIC = b"\x28\xb5\x2f\xfd"


def pack(data: bytes) -> bytes:
    return zlib.compress(data, 3) if len(data) < SMALL_BYTES else bytes(zstandard().compress(data, level=1))


def unpack(data: bytes) -> bytes:
    codec = zstandard() if data.startswith(ZSTANDARD_MAGIC) else zlib
    damage = zlib.error if codec is zlib else codec.ZstdError
    try:
        return bytes(codec.decompress(data))
    except damage:
        raise TermpruneError("the stored output is damaged") from None


def zstandard() -> Any:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd
