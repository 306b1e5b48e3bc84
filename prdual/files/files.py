"""Finds the files under the user's paths, and reads them one after another."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from prdual.errors import InputError
from prdual.files.source import Fields, Items, Source, printable
from prdual.files.streams import counted
from prdual.files.unpacking import Meter, is_hidden, read_source
from prdual.model.documents import Unreadable

STANDARD_INPUT = "-"


def read_documents(
    paths: Iterable[str | Path],
    *,
    text_fields: Sequence[str] = (),
    id_field: str | None = None,
    advance: Callable[[float], None] = lambda amount: None,
) -> Items:
    """Streams the documents in files and folders, and names what cannot be read. `-` is standard input.

    A missing path is an InputError at once. `advance` hears of each further stretch of `total_bytes` that was read.
    """
    files, fields = _find(paths), Fields(tuple(text_fields), id_field)
    return (item for file in files for item in _read_file(file, fields, advance))


def total_bytes(paths: Iterable[str | Path]) -> int | None:
    """The size on disk of all that `read_documents` would read; None if some of it comes through a pipe."""
    sizes = [_size(file) for file in _find(paths)]
    return None if None in sizes else sum(filter(None, sizes))


def _size(file: Path | None) -> int | None:
    try:
        status = file.stat() if file else None
    except OSError:
        return 0
    return status.st_size if status and stat.S_ISREG(status.st_mode) else None


def _find(paths: Iterable[str | Path]) -> list[Path | None]:
    """Each file once, however many of the paths lead to it."""
    found: dict[str, Path | None] = {}
    for path in paths:
        if str(path) == STANDARD_INPUT:
            found[STANDARD_INPUT] = None
            continue
        if not os.path.exists(path):  # noqa: PTH110 - Path.exists takes "" for ".", and raises for a name too long
            raise InputError(f"{path}: there is no such file or folder. Check the path.")
        files = list(_walk(Path(path), set()))
        if not files:
            raise InputError(f"{path}: the folder has no files to read. Hidden files and folders are skipped.")
        for file in files:
            found.setdefault(str(file.absolute()), file)
    return list(found.values())


def _walk(path: Path, seen: set[Path]) -> Iterator[Path]:
    try:
        entries = sorted(os.scandir(path), key=lambda entry: entry.name)
    except OSError:
        # A file, or a folder that is closed to us, which is named when it fails to open.
        yield path
        return
    if path.resolve() in seen:
        return
    seen.add(path.resolve())
    for entry in entries:
        if is_hidden(entry.name):
            continue
        if entry.is_dir():
            yield from _walk(path / entry.name, seen)
        elif entry.is_file() or entry.is_symlink():
            yield path / entry.name


def _read_file(file: Path | None, fields: Fields, advance: Callable[[float], None]) -> Items:
    size = _size(file)
    meter = Meter(size, advance)
    try:
        opened = file.open("rb") if file else nullcontext(sys.stdin.buffer)
    except OSError as error:
        yield Unreadable(printable(str(file)), f"it cannot be opened: {error.strerror}", file)
    else:
        with opened as raw:
            stream = counted(raw, meter.read, seekable=size is not None)
            on_disk = file if size is not None else None
            yield from read_source(
                Source(stream, printable(on_disk.name) if on_disk else "", on_disk, "", fields), meter
            )
    meter.read(size or 0)
