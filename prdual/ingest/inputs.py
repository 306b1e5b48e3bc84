"""What `ingest` was given: files and folders, or documents made in memory."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from prdual.errors import InputError, UsageError
from prdual.files import read_documents, total_bytes
from prdual.files.source import Item
from prdual.ingest.batches import Batches
from prdual.ingest.entries import checked
from prdual.ingest.sources import FileNames
from prdual.model.documents import Document, Unreadable, Withdrawn
from prdual.model.entries import Listing
from prdual.model.progress import Progress
from prdual.outputs import own_files_in
from prdual.store.database import Database
from prdual.store.documents import find_documents

Advance = Callable[[float], None]
_KINDS = "ingest takes either paths or prdual.Document objects"


@dataclass(slots=True)
class Input:
    reader: Callable[..., Iterable[Item]]
    total: int | None
    progress: Progress
    paths: Sequence[Path] = ()
    """The files and folders, without standard input."""
    unreadable: list[Unreadable] = field(default_factory=list)
    withdrawn: dict[str, str] = field(default_factory=dict)
    """The id of each record that a file withdrew and no later one brought back, by its address."""
    _files: set[Path] = field(default_factory=set)

    @classmethod
    def of(cls, given: Any, text_fields: Sequence[str], id_field: str | None, progress: Progress) -> Input:
        given = [given] if isinstance(given, str | os.PathLike | Document) else given
        rest = iter(given)
        first = list(islice(rest, 1))
        if not first or isinstance(first[0], Document):
            return cls(
                partial(_from_memory, chain(first, rest)), len(given) if isinstance(given, Sized) else None, progress
            )
        paths = [_path(item) for item in chain(first, rest)]
        fields = (text_fields,) if isinstance(text_fields, str) else tuple(text_fields)
        reader = partial(read_documents, paths, text_fields=fields, id_field=id_field)
        return cls(reader, total_bytes(paths), progress, [Path(path) for path in paths if path != "-"])

    @contextmanager
    def read(self, skipping: Sequence[Path]) -> Iterator[Batches]:
        """Fails if there is not one document. What lies in the folders to skip counts as absent."""
        # Read as documents, last run's facts would be their own evidence.
        outputs = [file for file in own_files_in(self.paths) if file not in map(Path.resolve, self.paths)]
        for file in outputs:
            self.progress.notice(f"Skipping {file}, which prdual wrote. To read it, name the file itself.")
        skipping = [*skipping, *outputs]
        with self.progress.step("Reading documents", self.total) as advance:
            batches = Batches(self._readable(_outside(skipping, self.reader(advance=advance))))
            if not batches.any() and not self.withdrawn:
                raise InputError("No document could be read, so nothing was changed.")
            yield batches

    def covered(self, database: Database, names: FileNames, source: str | None) -> Iterable[Listing]:
        """The stored documents that this input should have held. What could not be read is not known to be gone."""
        doubtful = {problem.file for problem in self.unreadable}
        if not self.paths:
            return find_documents(database, sources=[source] if source and not doubtful else [])
        read = set(map(names.name, self._files))
        files = {file for path in self.paths for file in names.files_under(path) if file in read or names.is_gone(file)}
        spared = files & {file for path in doubtful if path for file in names.files_under(path)}
        if spared:
            self.progress.notice("Nothing was removed from the files that could not be read in full.")
        return find_documents(database, files=files - spared)

    def _readable(self, items: Iterable[Item]) -> Iterator[Document]:
        for item in items:
            if isinstance(item, Document):
                if item.file:
                    self._files.add(item.file)
                self.withdrawn.pop(item.url, None)
                yield item
            elif isinstance(item, Withdrawn):
                self.withdrawn[item.url] = item.id
            else:
                self.unreadable.append(item)
                self.progress.notice(f"{item.place}: {item.reason}")


def _outside(folders: Sequence[Path], items: Iterable[Item]) -> Iterator[Item]:
    @lru_cache(maxsize=16)
    def is_inside(file: Path) -> bool:
        return any(map(file.resolve().is_relative_to, folders))

    return (item for item in items if not (item.file and is_inside(item.file)))


def _path(item: object) -> str:
    if not isinstance(item, str | os.PathLike):
        raise UsageError(f"{_KINDS}, and got a {type(item).__name__} where a path should be.")
    return str(os.fspath(item))


def _from_memory(items: Iterable[object], advance: Advance) -> Iterator[Document | Unreadable]:
    for number, item in enumerate(items, 1):
        if not isinstance(item, Document):
            raise UsageError(f"{_KINDS}, and got a {type(item).__name__} among documents.")
        yield checked(item, number)
        advance(1)
