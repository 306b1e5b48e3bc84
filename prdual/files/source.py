"""What a format's reader is given: one open file, on disk or inside an archive."""

import io
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from prdual.errors import InputError
from prdual.files.limits import LONGEST_DOCUMENT, UnpacksTooFar, too_large
from prdual.model.documents import Document, Unreadable, Withdrawn

Item = Document | Unreadable | Withdrawn
Items = Iterator[Item]


@dataclass(frozen=True, slots=True)
class Fields:
    """The fields of a record that the user named."""

    text: tuple[str, ...] = ()
    id: str | None = None


@dataclass(frozen=True, slots=True)
class Source:
    stream: io.BufferedReader
    name: str
    """The file's name less any suffix of compression; empty for standard input."""
    file: Path | None
    member: str = ""
    fields: Fields = Fields()

    def head(self) -> bytes:
        return self.stream.peek()

    def whole(self, limit: int = LONGEST_DOCUMENT) -> bytes:
        parts, size = [], 0
        while part := self.stream.read1():
            parts.append(part)
            if (size := size + len(part)) > limit:
                raise InputError(too_large(limit))
        return b"".join(parts)

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """For the formats that keep their index at the end."""
        if self.stream.seekable():
            yield self.stream
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(self.stream, copy)
            copy.seek(0)
            yield copy

    def document(
        self,
        text: str,
        *,
        id: str | None = None,
        title: str = "",
        url: str = "",
        metadata: Mapping[str, object] | None = None,
        pages: tuple[int, ...] = (),
        at: str = "",
    ) -> Item:
        """The record `at` some place in this file, or else the whole file, which has its name as its id."""
        if not text or text.isspace():
            return self.unreadable("it has no text", at)
        if len(text) > LONGEST_DOCUMENT:
            return self.unreadable(too_large(LONGEST_DOCUMENT), at)
        id = id if at else self.name or None
        return Document(text, id, title, url, metadata or {}, pages, self.file, self.member)

    def unreadable(self, reason: str, at: str = "") -> Unreadable:
        path = "/".join(filter(None, (printable(str(self.file or "standard input")), self.member)))
        return Unreadable(f"{path}, {at}" if at else path, reason, self.file)


def guarded(source: Source, items: Items, place: str = "") -> Items:
    """Names whatever goes wrong while `items` are read from a file, or from one `place` in it."""
    at = place
    try:
        for item in items:
            yield item
            at = place or "the rest"
    except UnpacksTooFar:
        raise
    except InputError as error:
        yield source.unreadable(str(error), at)
    except EOFError:
        yield source.unreadable("the file is cut short. Copy or download it again", at)
    except BaseException as error:  # Each library has its own errors for a damaged file, and Rust's are no Exception.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        yield source.unreadable(f"it is damaged, or not what its name says ({printable(str(error))[:200]})", at)


def printable(text: str) -> str:
    """Without lone surrogates, which file names and JSON can hold and UTF-8 cannot. The length stays the same."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode()
