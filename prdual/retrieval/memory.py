"""A corpus in memory, for where there is no database: `apply`, the spaCy component and the trainer."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from zlib import crc32

from prdual.model.corpus import Hit, Weighed
from prdual.model.documents import Passage
from prdual.nlp.folding import index_terms

_TOKEN = re.compile(r'"[^"]*"(?:~\d)?|[()]|[^\s()]+')


class MemoryCorpus:
    """Understands the queries that prdual makes: phrases, AND, OR and brackets. Fuzzy words match only themselves."""

    def __init__(self, documents: Iterable[Passage]) -> None:
        self._documents = {document.key: document for document in documents}
        hits = [
            Hit(key, position, crc32(document.text[start:end].encode()))
            for key, document in self._documents.items()
            for position, (start, end) in enumerate(document.spans)
        ]
        self._hits = sorted(hits, key=lambda hit: (hit.lot, hit.document, hit.position))

    @cached_property
    def _sentences(self) -> "_Index":
        return _Index(self.texts(self._hits))

    @cached_property
    def _titles(self) -> "_Index":
        return _Index([document.title for document in self._documents.values()])

    def size(self) -> int:
        return len(self._hits)

    def search(self, queries: Sequence[str]) -> list[list[Hit]]:
        return [[self._hits[at] for at in sorted(self._sentences.find(query))] for query in queries]

    def heaviest(self, queries: Sequence[str], weights: Sequence[float], limit: int) -> Iterator[Weighed]:
        matching = defaultdict(list)
        for place, query in enumerate(queries):
            for at in self._sentences.find(query):
                matching[at].append(place)
        sums = {at: round(sum(weights[place] for place in places), 6) for at, places in matching.items()}
        for at in sorted(sums, key=lambda at: (-sums[at], at))[:limit]:
            yield Weighed(self._hits[at], sums[at], matching[at])

    def count(self, queries: Sequence[str]) -> list[int]:
        return [len(self._sentences.find(query)) for query in queries]

    def titled(self, queries: Sequence[str]) -> list[list[str]]:
        keys = list(self._documents)
        return [sorted(keys[at] for at in self._titles.find(query)) for query in queries]

    def sample(self, share: float) -> list[Hit]:
        return [hit for hit in self._hits if hit.lot < share * 2**32]

    def texts(self, hits: Sequence[Hit]) -> list[str]:
        documents = self._documents
        return [documents[hit.document].text[slice(*documents[hit.document].spans[hit.position])] for hit in hits]

    def passages(self, wanted: Mapping[str, Iterable[int]]) -> Iterator[Passage]:
        for key, positions in wanted.items():
            yield replace(self._documents[key], wanted=tuple(sorted(set(positions))))


class _Index:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = [f" {index_terms(text)} " for text in texts]
        self._places: dict[str, list[int]] = defaultdict(list)
        for at, text in enumerate(self._texts):
            for word in set(text.split()):
                self._places[word].append(at)

    def find(self, query: str) -> set[int]:
        return self._group(iter(_TOKEN.findall(query)))

    def _group(self, tokens: Iterator[str]) -> set[int]:
        found: set[int] = set()
        both = False
        for token in tokens:
            if token == ")":
                break
            if token in ("AND", "OR"):
                both = token == "AND"
            else:
                own = self._group(tokens) if token == "(" else self._phrase(token)
                found = found & own if both else found | own
        return found

    def _phrase(self, token: str) -> set[int]:
        text, _, slop = token.partition("~")
        words = text.strip('"').split()
        form = re.compile(" " + (r" (?:\S+ )?" if slop else " ").join(map(re.escape, words)) + " ")
        rarest = min((self._places.get(word, []) for word in words), key=len, default=[])
        return set(rarest) if len(words) == 1 else {at for at in rarest if form.search(self._texts[at])}
