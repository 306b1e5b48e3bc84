"""Takes off compression, opens archives, and hands each file inside to the reader of its format."""

import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import PurePosixPath
from typing import Any

from prdual.errors import InputError
from prdual.files.formats import format_of
from prdual.files.limits import DEEPEST_NESTING, UnpacksTooFar, check_unpacked, checked_zip
from prdual.files.source import Items, Source, guarded, printable
from prdual.files.streams import counted

_COMPRESSIONS = {
    "gzip": re.compile(rb"\x1f\x8b"),
    "bz2": re.compile(rb"BZh\d1AY&SY"),
    "lzma": re.compile(rb"\xfd7zXZ\0"),
    "pyzstd": re.compile(rb"\x28\xb5\x2f\xfd"),
}
_COMPRESSED = re.compile(r"\.(gz|gzip|bz2|xz|zst|zstd)$", re.IGNORECASE)
_LITTER = {"__macosx", "thumbs.db", "desktop.ini", "__pycache__"}

Members = Iterator[tuple[str, Callable[[], Any]]]
"""The path of each file in an archive, and what opens it."""


def is_hidden(name: str) -> bool:
    """Whether a file or folder is one that programs leave behind, such as the workspace or Word's lock file."""
    return name.startswith((".", "~$")) and name not in (".", "..") or name.lower() in _LITTER


class Meter:
    """Weighs what one file on disk has unpacked to against how much of it has been read."""

    def __init__(self, size: int | None, advance: Callable[[float], None]) -> None:
        self._size, self._advance = size, advance
        self._packed = self._unpacked = 0

    def read(self, amount: int) -> None:
        if self._size is not None:
            amount = min(amount, self._size - self._packed)
        self._packed += amount
        self._advance(amount)

    def unpacked(self, amount: int) -> None:
        self._unpacked += amount
        check_unpacked(self._packed, self._unpacked)


def read_source(source: Source, meter: Meter) -> Items:
    """All that a file holds. Whatever goes wrong costs no more than the rest of that file."""
    try:
        yield from guarded(source, _read(source, meter, 0))
    except UnpacksTooFar as error:
        yield source.unreadable(str(error))


def _read(source: Source, meter: Meter, depth: int) -> Items:
    head = source.head()
    if not head:
        raise InputError("it is empty")
    if depth > DEEPEST_NESTING:
        raise UnpacksTooFar(f"it holds archives nested past the limit of {DEEPEST_NESTING} layers. Unpack it first")
    if codec := next((name for name, magic in _COMPRESSIONS.items() if magic.match(head)), None):
        with import_module(codec).open(source.stream, "rb") as stream:
            inner = replace(source, stream=counted(stream, meter.unpacked), name=_COMPRESSED.sub("", source.name))
            yield from _read(inner, meter, depth + 1)
    elif (format := format_of(source.name, head)) in ("zip", "tar"):
        yield from _read_archive(source, (_zip_members if format == "zip" else _tar_members)(source), meter, depth)
    else:
        yield from import_module(f"prdual.files.formats.{format}").read(source)


def _read_archive(archive: Source, members: Members, meter: Meter, depth: int) -> Items:
    def read_member(source: Source, open_member: Callable[[], Any]) -> Items:
        with open_member() as stream:
            yield from _read(replace(source, stream=counted(stream, meter.unpacked)), meter, depth + 1)

    empty = True
    for name, open_member in members:
        path = PurePosixPath(printable(name).replace("\\", "/"))
        if not any(map(is_hidden, path.parts)):
            empty = False
            source = replace(archive, name=path.name, member=f"{archive.member}/{path}".lstrip("/"))
            yield from guarded(source, read_member(source, open_member))
    if empty:
        raise InputError("the archive has no files to read")


def _zip_members(source: Source) -> Members:
    def open_member(member: zipfile.ZipInfo) -> Any:
        if member.flag_bits & 1:
            raise InputError("it is encrypted. Unpack it with its password first")
        return archive.open(member)

    with source.seekable() as stream, checked_zip(stream) as archive:
        yield from ((each.filename, partial(open_member, each)) for each in archive.infolist() if not each.is_dir())


def _tar_members(source: Source) -> Members:
    import tarfile

    with tarfile.open(fileobj=source.stream, mode="r|") as archive:
        yield from ((member.name, partial(archive.extractfile, member)) for member in archive if member.isfile())
