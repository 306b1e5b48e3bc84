"""Byte streams that count what passes through them."""

import io
from collections.abc import Callable
from typing import Any

HEAD = 1 << 20
"""How much of a stream can be seen without consuming it: enough to tell its format, encoding and separator."""


def counted(stream: Any, count: Callable[[int], None], *, seekable: bool = False) -> io.BufferedReader:
    """`stream` with a `peek` that shows HEAD bytes. `count` hears the size of each read."""
    return io.BufferedReader(_Tap(stream, count, seekable), HEAD)


def in_memory(data: bytes) -> io.BufferedReader:
    return counted(io.BytesIO(data), lambda amount: None)


class _Tap(io.RawIOBase):
    def __init__(self, stream: Any, count: Callable[[int], None], seekable: bool) -> None:
        self._stream, self._count, self._seekable = stream, count, seekable
        self._failure: Exception | None = None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._seekable

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return int(self._stream.seek(offset, whence))

    def readinto(self, buffer: Any) -> int:
        filled = 0
        try:
            while not self._failure and filled < len(buffer) and (data := self._stream.read1(len(buffer) - filled)):
                buffer[filled : filled + len(data)] = data
                filled += len(data)
        except Exception as failure:
            # The records before the break in a damaged file are still good, so they go out first.
            self._failure = failure
        if self._failure and not filled:
            raise self._failure
        self._count(filled)
        return filled
