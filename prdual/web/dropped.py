"""Keeps the files that were dropped on the page. A browser gives a file's content, and never its place on disk."""

import filecmp
import itertools
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from werkzeug.security import safe_join

from prdual.errors import InputError


class DroppedFiles:
    def __init__(self, workspace: Path) -> None:
        self.folder = workspace / "dropped"

    def save(self, name: str, content: IO[bytes]) -> str:
        """Gives the name that the copy got. Another file of the same name is never overwritten."""
        self.path(name)
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.folder, prefix=".") as scratch:
            draft = Path(scratch) / "draft"
            with draft.open("wb") as file:
                shutil.copyfileobj(content, file)
            names = itertools.chain([name], (f"({number})/{name}" for number in itertools.count(2)))
            free = next(each for each in names if _is_free_for(self.path(each), draft))
            self.path(free).parent.mkdir(parents=True, exist_ok=True)
            draft.replace(self.path(free))
        return free

    def path(self, name: str) -> Path:
        if "\0" in name or {"", ".", ".."} & set(name.split("/")) or not (joined := safe_join(str(self.folder), name)):
            raise InputError(f'"{name}" is no name for a file. Rename the file and drop it again.')
        return Path(joined)

    def discard(self, file: Path) -> None:
        """Deletes the file if it is one of these copies."""
        if file.resolve().is_relative_to(self.folder.resolve()):
            file.unlink(missing_ok=True)


def _is_free_for(path: Path, draft: Path) -> bool:
    return not path.exists() or filecmp.cmp(path, draft, shallow=False)
