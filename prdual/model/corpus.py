"""What a method may ask of the stored documents."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from prdual.model.documents import Passage


class Hit(NamedTuple):
    """A stored sentence."""

    document: str
    position: int
    """Its number in the document, from 0."""
    lot: int
    """The CRC-32 of its text, which decides samples, caps and ties."""


class Weighed(NamedTuple):
    hit: Hit
    weight: float
    queries: list[int]
    """The places of those that match."""


class Corpus(Protocol):
    """The documents of a workspace, or only its newest. Of several with the same text, it shows one.

    Lists of hits come sorted by lot and then by content, never in the index's order.
    """

    def size(self) -> int:
        """The number of sentences."""

    def search(self, queries: Sequence[str]) -> list[list[Hit]]:
        """For each Lucene query over `folding.index_terms`, the sentences that match."""

    def heaviest(self, queries: Sequence[str], weights: Sequence[float], limit: int) -> Iterator[Weighed]:
        """Up to so many sentences, by the summed weights of the short queries that match them, and then by lot."""

    def count(self, queries: Sequence[str]) -> list[int]:
        """The lengths of what `search` would give."""

    def titled(self, queries: Sequence[str]) -> list[list[str]]:
        """For each Lucene query, the keys of the documents whose title matches."""

    def sample(self, share: float) -> list[Hit]:
        """The sentences whose lot is below `share * 2**32`. A share of 1 gives all."""

    def texts(self, hits: Sequence[Hit]) -> list[str]:
        """The text of each sentence."""

    def passages(self, wanted: Mapping[str, Iterable[int]]) -> Iterator[Passage]:
        """Streams the documents with these keys, each with these positions as wanted."""
