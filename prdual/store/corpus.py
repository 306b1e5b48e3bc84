"""The stored documents, as methods ask for them."""

import math
import sys
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple, TypeVar

from prdual.model.corpus import Hit, Weighed
from prdual.model.documents import Passage
from prdual.store.database import Database, Row
from prdual.store.keys import batches
from prdual.store.lucene import among, within_limit
from prdual.store.marks import marks_of

LOTS = 2**32
QUERIES_AT_ONCE = 2_000
DOCUMENTS_AT_ONCE = 500
HITS_AT_ONCE = 10_000
SENTENCES_AT_ONCE = 500_000
"""Larger requests make fewer round trips and scans, and hold more in memory on both sides."""

Item = TypeVar("Item")
_BY_LOT = itemgetter(2, 0, 1)


class _Scope(NamedTuple):
    sentences: int
    whole: bool
    """Whether every stored sentence is shown."""
    serials: Sequence[int] = ()


class StoredCorpus:
    """The live documents, or those whose text came after the ingest with serial `after`.

    It is meant for one job under the writers' lock: it does not notice later changes.
    """

    def __init__(self, database: Database, after: int = 0) -> None:
        self._database = database
        self._after = after
        self.marks = array("I")
        """The sentences that were handed out for reading."""

    def size(self) -> int:
        return self._scope.sentences

    def search(self, queries: Sequence[str]) -> list[list[Hit]]:
        parts = [self._parts(query) for query in queries]
        found = {row["query"]: _hits(row) for row in self._ask("learn/corpus_search", parts)}
        return [sorted(_union([found[part] for part in own]), key=_BY_LOT) for own in parts]

    def heaviest(self, queries: Sequence[str], weights: Sequence[float], limit: int) -> Iterator[Weighed]:
        if not self.size():
            return
        scope = {"queries": [among(query, self._scope.serials) for query in queries], "all": self._scope.whole}
        sizes = {"limit": limit, "page": HITS_AT_ONCE}
        pages = self._database.stream("learn/corpus_heaviest", **scope, **sizes, after=self._after, weights=weights)
        found = chain.from_iterable(map(Weighed, _hits(row), row["weights"], row["places"]) for row in pages)
        for _, ties in groupby(found, lambda item: (item.weight, item.hit.lot)):
            copies = sorted(ties)
            limit -= len(copies)
            # The limit may have fallen among copies of one sentence, of which the index's order would then have chosen.
            if limit:
                yield from copies

    def count(self, queries: Sequence[str]) -> list[int]:
        parts = [self._parts(query) for query in queries]
        counts: dict[str, int] = {}
        for row in self._ask("learn/corpus_count", [own for own in parts if len(own) == 1]):
            counts.update(zip(row["queries"], row["counts"], strict=True))
        return [
            counts[own[0]] if len(own) == 1 else len(self.search([query])[0])
            for query, own in zip(queries, parts, strict=True)
        ]

    def titled(self, queries: Sequence[str]) -> list[list[str]]:
        parts = [self._parts(query) for query in queries]
        found = {row["query"]: row["documents"] for row in self._ask("learn/corpus_titled", parts)}
        return [sorted(_union([found[part] for part in own])) for own in parts]

    def sample(self, share: float) -> list[Hit]:
        share = min(share, 1.0)
        name = "learn/corpus_new_sample" if self._after else "learn/corpus_sample"
        pages, limit = math.ceil(self.size() * share / SENTENCES_AT_ONCE), math.ceil(share * LOTS)
        hits: list[Hit] = []
        for page in range(pages):
            low, high = limit * page // pages, limit * (page + 1) // pages
            hits += sorted(_hits(self._database.read(name, after=self._after, low=low, high=high)[0]), key=_BY_LOT)
        return hits

    def texts(self, hits: Sequence[Hit]) -> list[str]:
        wanted = defaultdict(list)
        for hit in hits:
            wanted[hit.document].append(hit.position)
        texts: dict[tuple[str, int], str] = {}
        for some in batches(wanted.items(), size=DOCUMENTS_AT_ONCE * 10):
            (row,) = self._database.read("learn/corpus_texts", wanted=some)
            texts.update(zip(zip(row["documents"], row["positions"], strict=True), row["texts"], strict=True))
        return [texts[hit.document, hit.position] for hit in hits]

    def passages(self, wanted: Mapping[str, Iterable[int]]) -> Iterator[Passage]:
        for keys in batches(wanted, size=DOCUMENTS_AT_ONCE):
            for row in self._database.stream("learn/corpus_passages", keys=keys):
                spans = tuple(zip(row["spans"][::2], row["spans"][1::2], strict=True))
                positions = tuple(sorted(set(wanted[row["key"]])))
                self.marks.extend(marks_of(row["key"], positions))
                yield Passage(row["key"], row["title"], row["text"], spans, positions)

    @cached_property
    def _scope(self) -> _Scope:
        if self._after:
            (row,) = self._database.read("learn/corpus_new_size", after=self._after)
            return _Scope(row["sentences"], False, row["serials"])
        (row,) = self._database.read("learn/corpus_size")
        return _Scope(row["stored"] - row["retired"], not row["retired"])

    def _parts(self, query: str) -> list[str]:
        return [among(part, self._scope.serials) for part in within_limit(query)] if self.size() else []

    def _ask(self, name: str, parts: Iterable[list[str]]) -> Iterator[Row]:
        for queries in batches(dict.fromkeys(chain.from_iterable(parts)), size=QUERIES_AT_ONCE):
            yield from self._database.stream(name, queries=queries, after=self._after, all=self._scope.whole)


def _hits(row: Row) -> list[Hit]:
    return list(map(Hit, map(sys.intern, row["documents"]), row["positions"], row["lots"]))


def _union(lists: Sequence[list[Item]]) -> Iterable[Item]:
    return lists[0] if len(lists) == 1 else set(chain.from_iterable(lists))
