"""Documents, as readers give them and as the store gives them back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Document:
    """One text. Each newline in `text` ends a paragraph, and so a sentence."""

    text: str
    id: str | None = None
    """None for a record without one, which is then known by its text."""
    title: str = ""
    url: str = ""
    metadata: Mapping[str, object] = field(default_factory=dict)
    pages: tuple[int, ...] = ()
    """The offset in `text` at which each page starts."""
    file: Path | None = None
    """The file on disk that held it; None for standard input and for documents made in memory."""
    member: str = ""
    """Its file's path inside `file`, when that is an archive."""


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A file or record that could not be read."""

    place: str
    reason: str
    file: Path | None = None


@dataclass(frozen=True, slots=True)
class Withdrawn:
    """A file's notice that a record is no longer valid, as in PubMed's updates."""

    id: str
    url: str
    """Tells the record from others that have the same id."""
    file: Path | None = None


@dataclass(frozen=True, slots=True)
class Passage:
    """A stored document, with the sentences of it that are to be read."""

    key: str
    title: str
    text: str
    spans: tuple[tuple[int, int], ...]
    """The start and end of every sentence, in order."""
    wanted: tuple[int, ...]
    """Positions in `spans`."""
    offset: int = 0
    """Where `text` starts in the document, if it is a later section of a long one."""
