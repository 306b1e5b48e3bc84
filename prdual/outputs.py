"""Writes the files that users name: whole or not at all, and never over their own work.

A file is replaced only if it is empty, or is still just what prdual last wrote there. A small table in the user's
state folder holds the hash of each file that was written. Losing the table makes prdual refuse more, never less.
"""

import hashlib
import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from prdual.errors import UsageError
from prdual.settings import state_folder

File = str | os.PathLike[str]

_DEVICE_FOLDERS = (Path("/dev"), Path("/dev/fd"))


def destination(out: File, inputs: Iterable[File | None] = ()) -> Path:
    """The path to write, if that is safe. Call it before the work starts. `inputs` are what that work reads."""
    path = Path(out).expanduser()
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Name a file.")
    if not path.parent.is_dir():
        raise UsageError(f"{path}: there is no folder {path.parent}.")
    if _is_stream(path):
        return path
    if path.resolve() in {Path(given).expanduser().resolve() for given in inputs if given}:
        raise UsageError(f"Writing {path} would overwrite an input of this command. Name another file.")
    if path.exists() and path.stat().st_size and not is_own(path):
        raise UsageError(
            f"{path} exists, and prdual did not write it or it has been edited since. "
            "It was left alone: name another file, or delete this one first."
        )
    if path.exists() and not os.access(path, os.W_OK):
        raise UsageError(f"{path} is read-only, so it was left alone. Name another file.")
    return path


@contextmanager
def replacing(out: File) -> Iterator[Path]:
    """Yields a draft to write, with the same name. It takes the place of `out` if the block ends well."""
    path = destination(out)
    if _is_stream(path):
        yield path
        return
    target = path.resolve()
    with TemporaryDirectory(dir=target.parent, prefix=".prdual-") as scratch:
        draft = Path(scratch) / path.name
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        digest = _digest(draft)
        # The user may have saved an edit in the meantime.
        destination(path)
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    with _records() as records:
        records.execute("INSERT OR REPLACE INTO written VALUES (?, ?)", (bytes(target), digest))


def is_own(path: Path) -> bool:
    """Whether the file is just what prdual last wrote there."""
    with _records() as records:
        row = records.execute("SELECT digest FROM written WHERE path = ?", (bytes(path.resolve()),)).fetchone()
        return row is not None and row[0] == _digest(path)
    return False


def own_files_in(folders: Iterable[Path]) -> list[Path]:
    """The files below these folders that are just what prdual wrote."""
    places, written = {folder.resolve() for folder in folders}, []
    with _records() as records:
        written = [Path(os.fsdecode(path)) for (path,) in records.execute("SELECT path FROM written")]
    return [path for path in written if not places.isdisjoint(path.parents) and is_own(path)]


def _is_stream(path: Path) -> bool:
    """A pipe or a device has no content to lose, and cannot be replaced."""
    return path.exists() and (not path.is_file() or path.parent in _DEVICE_FOLDERS)


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


@contextmanager
def _records() -> Iterator[sqlite3.Connection]:
    try:
        state_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        records = _open(state_folder() / "outputs.sqlite")
    except (OSError, sqlite3.Error):
        # With no home folder to write in, files are still written, but none is known as prdual's own.
        records = _open(":memory:")
    with closing(records), suppress(OSError, sqlite3.Error):
        yield records


def _open(file: File) -> sqlite3.Connection:
    records = sqlite3.connect(file, isolation_level=None)
    records.execute("CREATE TABLE IF NOT EXISTS written (path BLOB PRIMARY KEY, digest BLOB)")
    return records
