"""Records which sentences a graph has read, in four bytes each, so that `explain` can tell of one that was not."""

import struct
from collections.abc import Collection, Iterable
from zlib import crc32


def marks_of(document: str, positions: Iterable[int]) -> list[int]:
    first = crc32(document.encode())
    return [(first + position) % 2**32 for position in positions]


def packed(marks: Collection[int]) -> bytes:
    import numpy as np

    return np.unique(np.array(marks, dtype="<u4")).tobytes()


def unpacked(data: bytes) -> frozenset[int]:
    return frozenset(struct.unpack(f"<{len(data) // 4}I", data))
