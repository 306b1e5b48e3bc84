"""What `search`, `status` and `query` give."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Match:
    """A sentence that `search` found. `start` and `end` count in the document's text."""

    sentence: str
    document: str
    title: str
    url: str
    source: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class RelationStatus:
    name: str
    slots: tuple[str, ...]
    method: str
    """The method in force."""
    seeds: int
    judgments: int
    facts: int
    tuples: int
    patterns: int
    added: int
    """Texts that came since the last `learn`."""
    removed: int
    """Texts that went since the last `learn`."""


@dataclass(frozen=True, slots=True)
class Status:
    documents: int = 0
    sentences: int = 0
    relations: tuple[RelationStatus, ...] = ()
    unfinished: bool = False
    """Whether an ingest or a removal is running, or was killed."""
    problems: tuple[str, ...] = ()
    """What a check found wrong."""


@dataclass(frozen=True, slots=True)
class Rows:
    """The result of a query. Iterating and indexing give each row as a dict."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> dict[str, Any]:
        return dict(zip(self.columns, self.rows[index], strict=True))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (self[index] for index in range(len(self)))
