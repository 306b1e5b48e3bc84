"""Names files so that neither the working directory nor a move of the project folder changes their documents."""

import os
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath

from prdual.ingest.entries import storable
from prdual.store.database import Database
from prdual.store.documents import origins
from prdual.store.schema import read_store, update_store


class FileNames:
    """A file inside the project folder is named by its path from there, and any other by its full path.

    The project folder is the one that holds the workspace. On the user's own server, where the workspace is only a
    cache that follows the working directory, it is the last one used, for as long as that exists.
    """

    def __init__(self, database: Database, folder: Path, *, remote: bool) -> None:
        self._database = database
        self._roots = [Path(root) for root in read_store(database).roots]
        self._root = self._roots[-1] if remote and self._roots and self._roots[-1].is_dir() else folder
        self._earlier = [root for root in reversed(self._roots) if root != self._root]
        self._real = lru_cache(maxsize=1024)(Path.resolve)
        self.name = lru_cache(maxsize=1024)(self._name)

    def remember(self) -> None:
        """Records where the project folder is now, if that is news."""
        if self._roots[-1:] != [self._root]:
            roots = [*reversed(self._earlier), self._root]
            update_store(self._database, roots=[storable(str(root)) for root in roots])

    def files_under(self, path: Path) -> set[str]:
        """The stored files that are this path or lie in it."""
        names = self._names_of(path) | ({"."} if self._root.is_relative_to(path.resolve()) else set())
        return {file for name in names for file in self._files_by_ancestor.get(name, ())}

    def is_gone(self, file: str) -> bool:
        return not os.path.lexists(self._root / file)

    def gone_files(self, read: set[str]) -> set[str]:
        """The stored files that were not just read, and are not there from any place that the project has had."""
        unseen = filter(self.is_gone, self.files - read)
        return {file for file in unseen if not any(os.path.lexists(root / file) for root in self._earlier)}

    def is_under(self, file: str, path: Path) -> bool:
        return (self._root / file).is_relative_to(path.resolve())

    @property
    def files(self) -> set[str]:
        return self._origins[0]

    def sources_at(self, path: Path) -> set[str]:
        """The stored sources with this path, such as a member of an archive."""
        return self._names_of(path) & self.sources

    @property
    def sources(self) -> set[str]:
        return self._origins[1]

    def _name(self, file: Path) -> str:
        usual, *former = self._spellings(self._real(file.parent) / file.name)
        if not former or usual in self._origins[0]:
            return usual
        return next((name for name in former if name in self._origins[0]), usual)

    def _names_of(self, path: Path) -> set[str]:
        """A link to a file is named where it stands, and a link to a folder where it leads."""
        places = {path.resolve(), Path(os.path.normpath(self._real(path.parent) / path.name))}
        return {name for place in places for name in self._spellings(place)}

    def _spellings(self, path: Path) -> Iterator[str]:
        """The name that the path has now, and those that it had if the workspace has moved, with or without it."""
        yield _relative(path, self._root)
        for root in self._earlier:
            moved = Path(os.path.normpath(root / os.path.relpath(path, self._root)))
            for name in (_relative(path, root), _relative(moved, root)):
                place = self._root / name
                if place == path or not place.exists():
                    yield name

    @cached_property
    def _origins(self) -> tuple[set[str], set[str]]:
        return origins(self._database)

    @cached_property
    def _files_by_ancestor(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for file in self._origins[0]:
            for ancestor in (file, *map(str, PurePosixPath(file).parents)):
                found.setdefault(ancestor, []).append(file)
        return found


def _relative(path: Path, root: Path) -> str:
    return storable((path.relative_to(root) if path.is_relative_to(root) else path).as_posix())
