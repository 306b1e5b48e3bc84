"""Search patterns: the words that find sentences worth reading."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from math import log, sqrt

from prdual.candidates.sentences import Sentences
from prdual.model.corpus import Corpus, Hit, Weighed
from prdual.nlp.folding import ANY_YEAR, index_terms

PATTERNS_PER_ROUND = 60
WIDENINGS = 3
"""How many times as many patterns a round may use, where the best retrieve too little to choose from."""
BACKGROUND = 8_000
"""The sentences, not parsed, that tell how common a word is before the index is asked."""
READ_OUT = 0.98
"""A pattern makes room for another once this share of its sentences is read."""
SPARE_HITS = 100
LEAST_LIFT = 2.0
COMMONEST = 0.12
"""A pattern that retrieves more than this share of the corpus costs more to ask for than it tells."""


@lru_cache(maxsize=20_000)
def search_terms(sentence: str) -> frozenset[str]:
    """The search patterns that retrieve a sentence: its words and word pairs, with every year as one word."""
    words = index_terms(sentence).split()
    words = [word for before, word in zip(["", *words], words, strict=False) if before != ANY_YEAR and len(word) < 40]
    return frozenset([*words, *map(" ".join, zip(words, words[1:], strict=False))])


def query_of(term: str) -> str:
    """The year itself follows its stand-in in the index."""
    return f'"{term}"~1' if term.startswith(f"{ANY_YEAR} ") else f'"{term}"'


def key_of(term: str) -> str:
    return '"' + term.replace(ANY_YEAR, "<year>") + '"'


def coverage(sentences: list[tuple[str, float]], patterns: Container[str]) -> float:
    """The share of these weighted sentences that the patterns retrieve."""
    found = sum(weight for text, weight in sentences if any(term in patterns for term in search_terms(text)))
    return round(found / (sum(weight for _, weight in sentences) + 1e-9), 3)


class Search:
    def __init__(self, corpus: Corpus, sample: list[Hit]) -> None:
        self.corpus, self.size = corpus, corpus.size()
        texts = corpus.texts(sample[:BACKGROUND])
        self._background = Counter(term for text in texts for term in search_terms.__wrapped__(text))
        self._sampled = len(texts)
        self.counts: dict[str, int] = {}
        """How many sentences each pattern that was considered retrieves."""
        self.rounds = 0
        self.used: dict[str, float] = {}
        self.threshold = 0.0
        """The least summed weight of the used patterns that was still worth reading."""
        self._spent: set[str] = set()

    def best(self, sentences: Iterable[tuple[str, float]], without: Container[str] = ()) -> dict[str, float]:
        """The patterns with the highest lift and coverage among sentences of these weights, each with its log lift."""
        covered: dict[str, float] = defaultdict(float)
        witnesses: Counter[str] = Counter()
        total = 1e-9
        for text, weight in sentences:
            total += weight
            witnesses.update(terms := search_terms(text))
            for term in terms:
                covered[term] += weight
        shares = {
            term: covered[term] * (1 - 1 / count) / total
            for term, count in witnesses.items()
            if count > 1 and term not in without
        }
        guessed = self._ranked(shares, {term: (self._background[term] + 0.5) / self._sampled for term in shares})
        unknown = [term for term in list(guessed)[: 3 * PATTERNS_PER_ROUND] if term not in self.counts]
        self.counts |= zip(unknown, self.corpus.count(list(map(query_of, unknown))), strict=True)
        ranked = self._ranked(
            shares, {term: (self.counts[term] + 1) / self.size for term in shares if term in self.counts}
        )
        return dict(list(ranked.items())[:PATTERNS_PER_ROUND])

    def _ranked(self, shares: Mapping[str, float], usual: Mapping[str, float]) -> dict[str, float]:
        commonest = max(COMMONEST, 1_000 / self.size)
        lifts = {
            term: log(shares[term] / share)
            for term, share in usual.items()
            if LEAST_LIFT * share < shares[term] and share < commonest
        }
        order = sorted(lifts, key=lambda term: (-round(lifts[term] * sqrt(shares[term]), 6), term))
        return {term: round(lifts[term], 3) for term in order}

    def next_round(self, sentences: list[tuple[str, float]], read: Sentences, size: int) -> list[Hit]:
        """The unread sentences that the best patterns retrieve. A pattern that is read out makes room for another."""
        self.rounds += 1
        patterns: dict[str, float] = {}
        for _ in range(WIDENINGS):
            patterns |= self.best(sentences, self._spent | set(patterns))
            unread: list[Weighed] = []
            seen: Counter[int] = Counter()
            for item in retrieve(self.corpus, patterns, len(read) + 2 * size + SPARE_HITS):
                if item.hit in read:
                    seen.update(item.queries)
                elif len(unread) < 2 * size:
                    unread.append(item)
            if len(unread) == 2 * size:
                break
        found = unread[:size]
        if found:
            self.used |= patterns
            self.threshold = found[-1].weight
        seen.update(place for item in found for place in item.queries)
        self._spent |= {term for place, term in enumerate(patterns) if seen[place] >= READ_OUT * self.counts[term]}
        return [item.hit for item in found]


def retrieve(corpus: Corpus, patterns: Mapping[str, float], limit: int) -> Iterator[Weighed]:
    """The sentences with the highest summed weights of the patterns that retrieve them."""
    return corpus.heaviest(list(map(query_of, patterns)), list(patterns.values()), limit)
