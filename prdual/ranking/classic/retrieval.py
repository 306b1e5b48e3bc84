"""Reads a part of a large corpus: the seeds' sentences, a random sample, and then what learned queries retrieve."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from prdual.candidates.pairs import MentionPairs
from prdual.candidates.plan import Plan
from prdual.candidates.presumed import hint_sentences
from prdual.candidates.seeds import seed_sentences
from prdual.model.arrays import Array
from prdual.model.corpus import Corpus, Hit
from prdual.model.graph import DraftPattern
from prdual.nlp.folding import words
from prdual.patterns.views import View
from prdual.ranking.classic.pool import Pool
from prdual.ranking.classic.queries import learn_queries, lucene, retrieving
from prdual.ranking.method import Job

STAGES = (0.4, 1.0)
"""The share of the budget that is spent after each round of learning queries."""
RANDOM_SHARE = 0.1
BACKGROUND = 4_000
"""The sentences, not parsed, that stand for useless text."""
USEFUL_TUPLES, SENTENCES_PER_TUPLE = 200, 8
"""The most that queries are learned from."""

Queries = Mapping[str, float]
"""Each with its relevance weight, best first."""


def in_turn(results: list[list[Hit]], weights: Iterable[float]) -> list[Hit]:
    """One result of each query after the other."""
    return list(dict.fromkeys(hit for turn in zip_longest(*results) for hit in turn if hit))


def by_weight(results: list[list[Hit]], weights: Iterable[float]) -> list[Hit]:
    """By the summed weights of the queries that retrieve a sentence."""
    sums: dict[Hit, float] = defaultdict(float)
    for hits, weight in zip(results, weights, strict=True):
        for hit in hits:
            sums[hit] += weight
    return sorted(sums, key=lambda hit: (-sums[hit], hit.lot, hit))


@dataclass(frozen=True, slots=True)
class Retrieval:
    """How a method searches."""

    useful: Callable[[Pool], Array]
    """The statements that it takes to state the relation, those of its best tuples first."""
    order: Callable[[list[list[Hit]], Iterable[float]], list[Hit]]
    longest_phrase: int
    most_queries: int

    def read(self, plan: Plan, reading: MentionPairs, budget: int) -> Queries:
        """Reads up to so many sentences, and returns the last queries that it asked."""
        corpus = reading.context.corpus
        if budget >= corpus.size():
            reading.add(corpus.sample(1.0))
            return {}

        def take(hits: list[Hit], limit: float, title: str) -> None:
            unread = [hit for hit in dict.fromkeys(hits) if hit not in reading.read]
            reading.add(unread[: max(int(limit) - len(reading.read), 0)], title)

        sample = background(corpus)
        hinted = [hit for hits in hint_sentences(reading.context, plan.hints) for hit in hits[: budget // 10]]
        pairs = [*plan.pairs, *((j.x, j.y) for j in plan.relation.judgments if not j.verdict)]
        first = [*seed_sentences(corpus, pairs), *hinted, *sample[: int(RANDOM_SHARE * budget)]]
        take(first, budget, "Reading the seeds' sentences")
        queries: Queries = {}
        for stage in STAGES:
            queries = self.queries(Pool.of(plan, reading, plan.renames()), sample)
            take(self._results(corpus, queries), stage * budget, "Reading what the queries found")
        if len(reading.read) < budget:
            take(corpus.sample(budget / corpus.size()), budget, "Reading other sentences")
        return queries

    def queries(self, pool: Pool, sample: list[Hit]) -> Queries:
        by_tuple: dict[int, list[int]] = defaultdict(list)
        statements = self.useful(pool) if len(pool.believed) else pool.tuple[:0]
        for number, sentence in zip(pool.tuple[statements].tolist(), pool.sentence[statements].tolist(), strict=True):
            if number in by_tuple or len(by_tuple) < USEFUL_TUPLES:
                by_tuple[number].append(sentence)
        chosen = {number: sorted(set(sentences))[:SENTENCES_PER_TUPLE] for number, sentences in by_tuple.items()}
        texts = iter(pool.texts(np.array([sentence for sentences in chosen.values() for sentence in sentences])))
        useful = [([next(texts) for _ in sentences], _name_words(pool, n)) for n, sentences in chosen.items()]
        others = pool.candidates.reading.context.corpus.texts(sample)
        return learn_queries(useful, others, self.longest_phrase, self.most_queries)

    def _results(self, corpus: Corpus, queries: Queries) -> list[Hit]:
        return self.order(corpus.search(list(map(lucene, queries))), queries.values())

    def read_new(self, job: Job, state: Mapping[str, Any], views: tuple[View, ...]) -> Pool:
        """Reads new documents as the relation read the old: whole, or the same share of them by the same queries."""
        plan, context, size = Plan.restored(job.relation, state), job.context(), job.corpus.size()
        hits = job.corpus.sample(1.0)
        if state["share"] < 1 and not plan.reads_all(state["sentences"] + size):
            hits = self._results(job.corpus, state["queries"])[: max(int(state["share"] * size), BACKGROUND)]
        reading = plan.reading(context, views)
        reading.add(hits, "Reading the new text")
        return Pool.of(plan, reading, state["renames"], state["ratios"])


def background(corpus: Corpus) -> list[Hit]:
    return corpus.sample(min(BACKGROUND / corpus.size(), 1.0))


def reading_state(reading: MentionPairs, queries: Queries) -> dict[str, Any]:
    """What `read_new` needs."""
    return {"queries": dict(queries), "share": len(reading.read) / reading.context.corpus.size()}


def search_matches(pool: Pool, statements: Array, queries: list[str]) -> csr_matrix:
    """Ones where a query retrieves the sentence of one of these statements."""
    if not queries:
        return csr_matrix((len(statements), 0))
    sentences, places = np.unique(pool.sentence[statements], return_inverse=True)
    return retrieving(pool.texts(sentences), queries)[places]


def search_patterns(queries: Queries) -> list[DraftPattern]:
    return [DraftPattern(query, query, "search", "search", {"place": at}) for at, query in enumerate(queries)]


def _name_words(pool: Pool, number: int) -> set[str]:
    """Those that are capitalised, where some are: the "of" in a name is no part of what makes it that name."""
    pieces = [piece for name in pool.candidates.names(int(pool.members[number])) for piece in name.text.split()]
    return set(words(" ".join([piece for piece in pieces if not piece.islower()] or pieces)))
