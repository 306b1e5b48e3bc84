"""How much the readers take. Each limit lies above real use and below what would exhaust memory or the disk."""

import io
import zipfile
from typing import IO

from prdual.errors import InputError

MEGABYTE = 1_000_000

LONGEST_DOCUMENT = 50 * MEGABYTE
"""In characters. Neo4j holds a document as one property, which has to fit its heap several times over."""

LARGEST_WHOLE_FILE = 1000 * MEGABYTE
"""For the formats that cannot be streamed: PDF, DOCX, JSON and xlsx."""

MOST_PARAGRAPHS = 200_000
"""In a Word file, where they pack to almost nothing. That is some ten thousand pages."""

DEEPEST_RECORD = 200
"""Lists and objects inside one another. Python's stack has to hold them, whoever calls."""

UNPACKED_FREELY = 100 * MEGABYTE
GREATEST_RATIO = 200
"""Past UNPACKED_FREELY, how many times its own size a file may unpack to. Prose packs 3 to 1, and XML 20 to 1."""

DEEPEST_NESTING = 5
"""Layers of archives and compression around a document. An archive can hold itself."""


class UnpacksTooFar(InputError):
    """Ends the reading of a whole archive, where other errors cost one member."""


def too_large(limit: int) -> str:
    return f"it is larger than the limit of {limit // MEGABYTE:,} MB. Split it into smaller parts"


def check_unpacked(packed: int, unpacked: int) -> None:
    if unpacked > max(UNPACKED_FREELY, GREATEST_RATIO * packed):
        raise UnpacksTooFar(
            f"it unpacks past the limit of {UNPACKED_FREELY // MEGABYTE} MB and {GREATEST_RATIO} times its own size. "
            "If you trust it, unpack it first"
        )


def checked_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    """Opens a zip file, as DOCX and xlsx files are too, unless the sizes that it declares are past the limit."""
    archive = zipfile.ZipFile(stream)
    check_unpacked(stream.seek(0, io.SEEK_END), sum(member.file_size for member in archive.infolist()))
    stream.seek(0)
    return archive
