"""Documents on their way into the store."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from prdual.model.documents import Document

SentenceRow = tuple[int, int, int, int, str, str]
"""A sentence's position, lot, start, end, text and index terms. A plain tuple, because there are millions."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A document under its identity."""

    identity: str
    """A hash of source and id."""
    key: str
    """A hash of title and text."""
    stamp: str
    """The key, followed by a hash of all else that is stored."""
    source: str
    id: str
    file: str | None
    metadata: str | None
    """As JSON."""
    document: Document


@dataclass(frozen=True, slots=True)
class Split:
    """A text cut into sentences and folded for the index."""

    sentences: Sequence[SentenceRow]
    title_terms: str | None


class Listing(NamedTuple):
    """Where a stored document came from."""

    identity: str
    source: str
    id: str
    file: str | None
    key: str


class Record(NamedTuple):
    """What a stored document says."""

    identity: str
    text: str
    """With its title."""
    details: Sequence[str | None]
    """Its URL and metadata."""
