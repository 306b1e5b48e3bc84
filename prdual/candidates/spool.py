"""Holds what is bulky and seldom needed, in a temporary file once it outgrows a little memory."""

import os
import pickle
import weakref
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Generic, TypeVar

IN_MEMORY = 8 << 20

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """A list that only grows. Its file has no name, so even a killed process leaves nothing behind."""

    def __init__(self, folder: Path | None) -> None:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        self._file = SpooledTemporaryFile(IN_MEMORY, dir=str(folder) if folder else None)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._starts: list[int] = []

    def append(self, item: Item) -> None:
        self._starts.append(self._file.seek(0, os.SEEK_END))
        pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, number: int) -> Item:
        self._file.seek(self._starts[number])
        item: Item = pickle.load(self._file)
        return item
