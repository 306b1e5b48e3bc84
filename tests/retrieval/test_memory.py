"""The corpus in memory answers as the one in Neo4j does, or `apply` would read other sentences than `ingest`."""

import random

from prdual import Document
from prdual.candidates.seeds import name_query
from prdual.nlp.folding import phrase
from prdual.retrieval.memory import MemoryCorpus
from prdual.retrieval.search import query_of, search_terms
from prdual.store.corpus import StoredCorpus

TEXT = "the port of Oslo Bogotá sold AC/DC O'Brien's C++ co-author 1987 2004 $52m 3.5% 12,000 OR and (new) 東京"
WORDS = TEXT.split()


def test_it_answers_like_the_stored_corpus(workspace):
    chance = random.Random(0)

    def words(most):
        return " ".join(chance.choices(WORDS, k=chance.randint(1, most)))

    workspace.ingest(Document("\n\n".join(words(9) for _ in range(4)), str(at), words(3)) for at in range(30))
    stored = StoredCorpus(workspace.database)
    hits = stored.sample(1.0)
    wanted = {hit.document: [0] for hit in hits}
    memory = MemoryCorpus(stored.passages(wanted))
    assert (memory.size(), memory.texts(hits)) == (stored.size(), stored.texts(hits))
    assert (memory.sample(1.0), memory.sample(0.3)) == (hits, stored.sample(0.3))
    assert sorted(memory.passages(wanted), key=str) == sorted(stored.passages(wanted), key=str)

    terms = sorted(set().union(*map(search_terms, stored.texts(hits[:25]))))
    queries = [*map(query_of, terms), *map(name_query, WORDS), *(phrase(words(3)) for _ in range(30))]
    queries += [f"{name_query(words(1))} AND {name_query(words(1))}" for _ in range(40)]
    queries += [f"({phrase(words(2))} OR {phrase(words(1))}) AND {phrase(words(1))}" for _ in range(20)]
    queries += [phrase("?!"), phrase("nowhere")]
    for ask in ("search", "count", "titled"):
        ours, theirs = (dict(zip(queries, getattr(own, ask)(queries), strict=True)) for own in (memory, stored))
        assert ours == theirs and any(ours.values())

    asked, weights = list(map(query_of, terms)), [chance.randint(1, 8) / 4 for _ in terms]
    for limit in (10, 1_000):
        ours, theirs = (
            [(item.hit, item.weight, sorted(item[2])) for item in own.heaviest(asked, weights, limit)]
            for own in (memory, stored)
        )
        # The stored corpus leaves out the sentence at the limit, since it may be one of several copies.
        assert ours[: limit - 1] == theirs


def test_an_empty_corpus_finds_nothing():
    empty = MemoryCorpus([])
    assert (empty.size(), empty.sample(1.0), empty.search(['"a b"']), empty.titled(['"a"'])) == (0, [], [[]], [[]])
    assert not list(empty.heaviest(['"a"'], [1.0], 5))
